import type { Explanation } from "../../src/contract/sites.js";
import { readableAddress, shortened } from "../parts/formats.js";
import { AddressField, Problem } from "../parts/forms.js";
import { Layout } from "../parts/layout.js";
import { pageLink } from "../parts/page-link.js";
import { at, useVisit } from "../visit.js";

const VERDICTS: Record<Explanation["status"], string> = {
  indexed: "It is in the index",
  queued: "It is waiting its turn",
  unknown: "Byway has never seen it",
  alias: "It is another address of a page",
  skipped: "It was skipped",
  dead: "It is dead",
  failed: "It could not be fetched",
};

export function WhyPage({
  typed,
  answer,
  problem,
}: {
  typed?: string;
  answer?: Explanation;
  problem?: string;
}) {
  return (
    <Layout title="Why is this address missing?">
      <h1>Why is this address missing?</h1>
      <p>Byway remembers what became of every address that it has seen. Any spelling will do.</p>
      <Problem>{problem}</Problem>
      <form action={at("/why")} class="row">
        <AddressField label="Address of the page" value={typed} />
        <button type="submit" class="go">
          Explain
        </button>
      </form>
      {answer && <Answer {...answer} />}
    </Layout>
  );
}

function Answer({ url, status, reason, detail, canonical, linkedFrom }: Explanation) {
  const isAddable = status === "unknown" || reason === "out-of-scope" || reason === "budget";
  return (
    <section class="card">
      <h2>{VERDICTS[status]}</h2>
      <p>{detail}</p>
      {linkedFrom.map((source) => (
        <p>
          <small>
            Linked from <a href={pageLink(source)}>{shortened(readableAddress(source), 120)}</a>
          </small>
        </p>
      ))}
      {canonical && (
        <p>
          <a href={at("/search", { q: canonical })}>Show it as a result</a>
        </p>
      )}
      {isAddable && useVisit().mayChange && (
        <p>
          <a class="button" href={at("/add", { url })}>
            Add it…
          </a>
        </p>
      )}
    </section>
  );
}
