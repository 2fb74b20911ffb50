import type { Box, Run } from "../html/layout.js";
import { lettersOf } from "../plain-words.js";

const LONGEST_HEADLINE = 300;
/** A headline comes early; the rest of a long page's headings need not be compared. */
const MAX_CANDIDATES = 40;

const MASTHEAD =
  /(?:^|\s)(?:(?:site|blog)[-_]?(?:title|name|header|branding)|header|masthead|logo|brand)(?:\s|$)/i;

/** Whether a heading stands where a site puts its own name on every page. */
export function isInMasthead(heading: Run): boolean {
  let box: Box | null = heading.box;
  for (let steps = 0; box && steps < 3; steps++, box = box.parent) {
    if (box.tag.name === "article" || box.tag.name === "main") return false;
    const isTop = box.tag.name === "header" && box.parent?.index === 0;
    if (isTop || box.role === "banner" || MASTHEAD.test(`${box.id} ${box.className}`)) return true;
  }
  return false;
}

/** The index of the heading that repeats the page's title, or -1. An `<h1>` is preferred. */
export function findHeadline(runs: Run[], titles: (string | null | undefined)[]): number {
  const keys = titles.map((title) => lettersOf((title ?? "").slice(0, LONGEST_HEADLINE)));
  let found = -1;
  let candidates = 0;
  for (const [index, run] of runs.entries()) {
    const { box, text } = run;
    const rank = box.tag.headingRank;
    if (rank === 0 || rank > 2 || text.length > LONGEST_HEADLINE) continue;
    if (++candidates > MAX_CANDIDATES) break;
    const own = lettersOf(text);
    // A short heading inside the title is more often the site's name.
    const repeats = (key: string) =>
      key.startsWith(own)
        ? own.length * 4 > key.length
        : own.length * 2 > key.length && key.includes(own);
    if (!keys.some(repeats) || (isInMasthead(run) && !keys.includes(own))) continue;
    if (rank === 1) return index;
    if (found < 0) found = index;
  }
  return found;
}
