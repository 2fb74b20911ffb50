import type { Child } from "hono/jsx";
import type { CopyBlock, SavedCopy } from "../../src/contract/search.js";
import { day, readableAddress, waybackUrl } from "../parts/formats.js";
import { Layout } from "../parts/layout.js";
import { pageLink } from "../parts/page-link.js";

const TAGS = {
  heading: "h2",
  paragraph: "p",
  code: "pre",
  quote: "blockquote",
  item: "li",
} as const;

/** Built from the page's words alone: none of its markup reaches the browser. */
export function SavedCopyPage({ copy }: { copy: SavedCopy }) {
  return (
    <Layout title={`${copy.title} (saved copy)`} search={null} inert>
      <p class="note">
        A copy of <a href={pageLink(copy.url)}>{readableAddress(copy.url)}</a>, saved on{" "}
        {day(copy.fetchedAt)}.
        {copy.gone && (
          <>
            {" "}
            The page has since gone; the <a href={waybackUrl(copy.url)}>Wayback Machine</a> may have
            it with its pictures.
          </>
        )}
      </p>
      <article class="reading" lang={copy.language ?? undefined} dir="auto">
        <h1>{copy.title}</h1>
        {elementsOf(copy.blocks)}
        {copy.otherBlocks.length > 0 && (
          <details open={copy.blocks.length === 0}>
            <summary lang="en">The rest of the page</summary>
            {elementsOf(copy.otherBlocks)}
          </details>
        )}
      </article>
    </Layout>
  );
}

/** Neighbouring items share a list. */
function elementsOf(blocks: CopyBlock[]): Child[] {
  const runs: CopyBlock[][] = [];
  for (const block of blocks) {
    const run = runs.at(-1);
    if (block.kind === "item" && run?.[0]?.kind === "item") run.push(block);
    else runs.push([block]);
  }
  return runs.map((run) => {
    const elements = run.map(({ kind, text }) => {
      const Tag = TAGS[kind];
      return <Tag>{text}</Tag>;
    });
    return run[0]?.kind === "item" ? <ul>{elements}</ul> : elements;
  });
}
