import type { Preferences, SiteSummary } from "../../src/contract/sites.js";
import { counted } from "../../src/platform/wording.js";
import { AddSiteForm } from "../parts/add-site-form.js";
import { ActionButton, ChangeForm, Field } from "../parts/forms.js";
import { Layout } from "../parts/layout.js";
import { SiteList } from "../parts/site-list.js";
import { at, useVisit } from "../visit.js";

export function SitesPage({
  sites,
  preferences,
}: {
  sites: SiteSummary[];
  preferences: Preferences;
}) {
  const explored = sites.filter(({ kind }) => kind === "explored");
  const own = sites.filter(
    ({ kind, collectionId }) => kind !== "explored" && collectionId === null,
  );
  return (
    <Layout title="Sites">
      <h1>Sites</h1>
      <AddSiteForm>
        <nav class="meta" aria-label="Other ways to add">
          <a href={at("/add")}>More options and the bookmarklet</a>
          <a href={at("/transfer")}>Import a file</a>
        </nav>
      </AddSiteForm>
      {sites.length === 0 && <p>There are none yet.</p>}
      <SiteList sites={own} members={sites} />
      {explored.length > 0 && (
        <details>
          <summary>{counted(explored.length, "neighbour")} that your sites link to</summary>
          <SiteList sites={explored} />
        </details>
      )}
      <PreferenceList {...preferences} />
    </Layout>
  );
}

function PreferenceList({ blocked, preferred }: Preferences) {
  const marks = [
    ...preferred.map((pattern) => ({ pattern, preference: "prefer" })),
    ...blocked.map((pattern) => ({ pattern, preference: "block" })),
  ];
  if (marks.length === 0 && !useVisit().mayChange) return null;
  return (
    <section class="card">
      <h2>Preferred and blocked</h2>
      <p>
        Preferred pages rank higher. Blocked ones leave the results and are not fetched, but are not
        deleted.
      </p>
      {marks.length > 0 && (
        <ul class="list">
          {marks.map((mark) => (
            <li class="split">
              <span>
                {mark.pattern}{" "}
                {mark.preference === "block" ? (
                  <span class="tag bad">Blocked</span>
                ) : (
                  <span class="tag">Preferred</span>
                )}
              </span>
              <ActionButton
                route="/preferences/clear"
                fields={mark}
                class="link"
                label={mark.preference === "block" ? "Unblock" : "Stop preferring"}
              />
            </li>
          ))}
        </ul>
      )}
      <ChangeForm route="/preferences" class="row">
        <Field
          label="Host or start of an address"
          name="pattern"
          placeholder="example.org/shop/"
          autocapitalize="off"
          required
        />
        <button type="submit" name="preference" value="block">
          Block
        </button>
        <button type="submit" name="preference" value="prefer">
          Prefer
        </button>
      </ChangeForm>
    </section>
  );
}
