import type { ImportReport, Skipped } from "../../src/contract/imports.js";
import { counted } from "../../src/platform/wording.js";
import { CountTable } from "../parts/figures.js";
import { figure } from "../parts/formats.js";
import { Checkbox, Field, LinkButton, Problem } from "../parts/forms.js";
import { Layout } from "../parts/layout.js";
import { at } from "../visit.js";

export const MAX_UPLOAD_MB = 200;

const EXPORTS = [
  { format: "jsonl", name: "JSON Lines", holds: "The text of every page, a line for each." },
  {
    format: "warc",
    name: "WARC",
    holds: "The pages as they were fetched. Another Byway can import it.",
  },
  { format: "opml", name: "OPML", holds: "Your list of sites, for a feed reader." },
];

export function TransferPage({ problem }: { problem?: string }) {
  return (
    <Layout title="Import and export">
      <h1>Import</h1>
      <p>
        Byway reads the bookmarks of any browser or a copy of its history; exports from Pocket,
        Instapaper, Pinboard, Raindrop and the like; lists of addresses in text, Markdown or CSV;
        OPML from a feed reader; and WARC. Importing a file twice adds nothing.
      </p>
      <Problem>{problem}</Problem>
      <form method="post" action={at("/import")} enctype="multipart/form-data" class="card">
        <input type="hidden" name="crawl" value="true" />
        <div class="row">
          <Field label={`File, of up to ${MAX_UPLOAD_MB} MB`} name="file" type="file" required />
        </div>
        <Checkbox name="sites" label="Add each address as a whole site" />
        <Checkbox name="private" label="Fetch addresses on my own network too" />
        <p>
          <button type="submit" class="go">
            Import
          </button>
        </p>
      </form>
      <p>
        <small>
          A browser saves its bookmarks from its bookmark manager's menu, under “Export”.
        </small>
      </p>
      <h2>Export</h2>
      <ul class="list">
        {EXPORTS.map(({ format, name, holds }) => (
          <li class="split">
            <span>{holds}</span>
            <a class="button" href={at("/api/export", { format })}>
              {name}
            </a>
          </li>
        ))}
      </ul>
    </Layout>
  );
}

export function ImportedPage({ report, crawling }: { report: ImportReport; crawling: boolean }) {
  const { kind, urls, added, heldPrivate, skipped, collection } = report;
  const heading = added > 0 ? `Added ${counted(added, kind)}` : "Nothing new";
  return (
    <Layout title={heading}>
      <h1>{heading}</h1>
      <p>
        The file has {counted(urls.length, "address", "addresses")}.
        {added > 0 && kind !== "site" && " You can search for them now."}
        {heldPrivate > 0 &&
          ` Byway will not fetch the ${figure(heldPrivate)} on a private network unless you import the file again and allow that.`}
      </p>
      <p class="row">
        {crawling && <LinkButton route="/crawl" label="Follow the crawl" class="go" />}
        {collection && <LinkButton route={`/sites/${collection.id}`} label="See the collection" />}
      </p>
      <CountTable
        heading="Skipped"
        rows={skipped.map((each) => [<SkipCause {...each} />, each.count])}
      />
    </Layout>
  );
}

function SkipCause({ description, examples }: Skipped) {
  return (
    <>
      {description.replace(/^./, (letter) => letter.toUpperCase())}
      <br />
      <small>{examples[0]}</small>
    </>
  );
}
