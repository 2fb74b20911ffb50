import type { Box, Layout } from "../html/layout.js";
import { isElse, type Naming } from "./part-names.js";
import { boxTotals, holds, proseLength } from "./runs.js";

/** No real menu or sidebar has this much prose, this share of the page's, and so few links. */
const MIN_PROSE = 1500;
const MIN_PROSE_SHARE = 0.6;
const MAX_LINK_SHARE = 0.2;
/** A part with the headline and this much prose wraps the content, whatever it is called. */
const MIN_WRAPPED_PROSE = 500;

/**
 * Forgets the names that the page's own text belies: a layout called `left-sidebar` for what
 * stands beside it, a page builder whose every paragraph is a `widget`, a `<nav>` left open.
 */
export function withoutMistakenNames(
  { boxes, runs }: Layout,
  purposes: (Naming | null)[],
  headline: number,
): (Naming | null)[] {
  const proseIn = boxTotals(runs, proseLength);
  const linksIn = boxTotals(runs, (run) => run.linkLength);
  const pageProse = boxes[0] ? proseIn(boxes[0]) : 0;

  const byWord = new Map<string, { prose: number; links: number; endRun: number }>();
  for (const box of boxes) {
    const naming = purposes[box.index];
    if (!isElse(naming) || naming.purpose === "comments") continue;
    const total = byWord.get(naming.word) ?? { prose: 0, links: 0, endRun: 0 };
    if (box.firstRun < total.endRun) continue;
    const [prose, links] = [total.prose + proseIn(box), total.links + linksIn(box)];
    byWord.set(naming.word, { prose, links, endRun: box.endRun });
  }

  function isMistaken(box: Box, { word, isPlain, purpose }: Naming): boolean {
    if (holds(box, headline) && proseIn(box) >= MIN_WRAPPED_PROSE) return true;
    const total = byWord.get(word);
    if (!total || (isPlain && purpose !== "furniture")) return false;
    const isBulk = total.prose >= Math.max(MIN_PROSE, pageProse * MIN_PROSE_SHARE);
    return isBulk && total.links < total.prose * MAX_LINK_SHARE;
  }

  return purposes.map((naming, index) => {
    const box = boxes[index];
    return box && isElse(naming) && isMistaken(box, naming) ? null : naming;
  });
}
