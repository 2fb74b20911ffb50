import type { WatchSummary } from "../../src/contract/watches.js";
import { ago, readableAddress, shortened, waybackUrl } from "../parts/formats.js";
import { ActionButton, AddressField, ChangeForm, Field, Problem } from "../parts/forms.js";
import { Layout } from "../parts/layout.js";
import { at, useVisit } from "../visit.js";

/** In the order that they are listed. */
const STATES = {
  dead: "Dead",
  failing: "Failing",
  moved: "Moved",
  unchecked: "Not checked yet",
  ok: "Alive",
};

interface WatchesProps {
  watches: WatchSummary[];
  /** What a stable link starts with. */
  goRoot: string;
  sendsNotices: boolean;
  typed: Record<string, string | undefined>;
  problem?: string | undefined;
}

export function WatchesPage({ watches, goRoot, sendsNotices, typed, problem }: WatchesProps) {
  const sorted = Object.keys(STATES).flatMap((state) =>
    watches.filter((watch) => watch.state === state),
  );
  return (
    <Layout title="Watched links">
      <h1>Watched links</h1>
      <p>
        Byway checks these every three days, and tells you when one dies. A link with a name also
        gets a stable address, which follows it when it moves.
      </p>
      <Problem>{problem}</Problem>
      <WatchForm typed={typed} />
      {sorted.length > 0 && (
        <>
          <ul class="list">
            {sorted.map((watch) => (
              <WatchedLink watch={watch} goRoot={goRoot} />
            ))}
          </ul>
          <ActionButton route="/watches/check" label="Check them all now" />
        </>
      )}
      {sendsNotices && <ActionButton route="/watches/test-notice" label="Send a test notice" />}
    </Layout>
  );
}

function WatchForm({ typed }: Pick<WatchesProps, "typed">) {
  const { url, name, expect, reject, editing = "" } = typed;
  return (
    <ChangeForm route="/watches" fields={{ editing }} class="card">
      <div class="row">
        <AddressField label="Address to watch" value={url} placeholder="example.org/cv.pdf" />
        <Field
          label="Name (optional)"
          name="name"
          value={name}
          placeholder="cv"
          autocapitalize="off"
        />
        <button type="submit" class="go">
          {editing ? "Save" : "Watch"}
        </button>
      </div>
      <details open={Boolean(expect || reject)}>
        <summary>Phrases to look for, one a line</summary>
        <div class="row">
          <label>
            <span>It must say</span>
            <textarea name="expect">{expect}</textarea>
          </label>
          <label>
            <span>It must not say</span>
            <textarea name="reject">{reject}</textarea>
          </label>
        </div>
      </details>
    </ChangeForm>
  );
}

function WatchedLink({ watch, goRoot }: { watch: WatchSummary; goRoot: string }) {
  const { id, url, name, state, target, detail, checkedAt } = watch;
  return (
    <li>
      <h2>
        <a href={url}>{shortened(readableAddress(url), 120)}</a>
      </h2>
      {detail && <p>{detail}</p>}
      {target && (
        <p>
          Moved to <a href={target}>{shortened(readableAddress(target), 120)}</a>
        </p>
      )}
      {name && (
        <p>
          Stable link: <a href={at(`/go/${encodeURIComponent(name)}`)}>{goRoot + name}</a>
        </p>
      )}
      <div class="meta">
        <span class={state === "dead" || state === "failing" ? "tag bad" : "tag"}>
          {STATES[state]}
        </span>
        {checkedAt && <span>Checked {ago(checkedAt)}</span>}
        {state === "dead" && <a href={waybackUrl(url)}>Wayback Machine</a>}
        <ActionButton route="/watches/check" fields={{ id }} label="Check now" class="link" />
        {useVisit().mayChange && <a href={at(`/watches/${id}`)}>Edit</a>}
        <ActionButton route={`/watches/${id}/remove`} label="Remove" class="link" />
      </div>
    </li>
  );
}
