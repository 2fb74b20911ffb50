import type { Child, JSX } from "hono/jsx";
import { AddressField, ChangeForm, Field } from "./forms.js";

export function AddSiteForm({ url, children }: { url?: string | undefined; children?: Child }) {
  return (
    <ChangeForm route="/add">
      <div class="row">
        <AddressField label="Address of a site" value={url} placeholder="example.org/blog" />
        <button type="submit" class="go">
          Add site
        </button>
      </div>
      {children}
    </ChangeForm>
  );
}

export function BudgetField(input: JSX.IntrinsicElements["input"]) {
  return <Field label="Page budget" name="maxPages" type="number" min={1} {...input} />;
}
