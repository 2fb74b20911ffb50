import { wordSet } from "../../platform/strings.js";
import type { Box, Layout, Run } from "../html/layout.js";
import { isElse, type Naming } from "./part-names.js";
import { isFurniture, isLinkRun, isProse } from "./runs.js";

/** What a character of a heading or a label counts for, against one of prose. */
const SHORT_TEXT_WORTH = 0.2;
/** What a character of links, or of a part named as something else, takes from a container. */
const LINK_COST = 0.5;
const NAMED_PART_COST = 0.1;
/** What is left of a container's score inside a part that is named as something else. */
const PLAINLY_FRAME = 0.002;
const PLAINLY_ELSE = 0.05;
const VAGUELY_ELSE = 0.3;
/** The same for text outside the part that the page itself calls its main content. */
const OUTSIDE_MAIN = 0.1;
/** The same for a box that ends before the headline or starts over so many runs after it. */
const AWAY_FROM_HEADLINE = 0.5;
const NEAR_HEADLINE = 20;
const LONGEST_FOOTER = 1200;
/** A child with this much of its parent's score is the content, and the rest is trimmings. */
const DOMINANT_SHARE = 0.85;

/** These hold a piece of the content, never the whole. */
const PIECES = wordSet("p pre blockquote ul ol li dl dt dd h1 h2 h3 h4 h5 h6 tbody thead figure");

/** How much a run speaks for (above zero) or against the container that holds it. */
function runWorth(run: Run): number {
  const { text, linkLength, box } = run;
  if (isFurniture(run)) return 0;
  if (isLinkRun(run) && box.kind !== "code") return -LINK_COST * linkLength;
  return (text.length - linkLength) * (isProse(run) ? 1 : SHORT_TEXT_WORTH);
}

/** The box that holds the page's own content and little else. */
export function findContainer(
  layout: Layout,
  purposes: (Naming | null)[],
  headline: number,
): Box | null {
  const { boxes } = layout;
  const scores = scoreBoxes(layout, purposes).map((score, index) => {
    const box = boxes[index];
    const isAway = !box || box.endRun <= headline || box.firstRun > headline + NEAR_HEADLINE;
    return headline >= 0 && isAway ? score * AWAY_FROM_HEADLINE : score;
  });
  let best: Box | null = null;
  let bestScore = 0;
  for (const box of boxes) {
    const score = scores[box.index] ?? 0;
    if (score > bestScore) [best, bestScore] = [box, score];
  }
  if (best === null) return null;
  const container = widen(narrow(best, boxes, scores), layout, purposes);
  return isLoneParagraph(container, layout, purposes) ? (boxes[0] ?? container) : container;
}

/**
 * A paragraph or two that nothing marks as the content may be an unnamed footer, and the page's
 * own text shorter still. Keeping both does less harm than choosing wrongly.
 */
function isLoneParagraph(container: Box, { runs }: Layout, purposes: (Naming | null)[]): boolean {
  if (container.endRun - container.firstRun > 2) return false;
  for (let box: Box | null = container; box; box = box.parent) {
    if (purposes[box.index]) return false;
  }
  return runs
    .slice(container.firstRun, container.endRun)
    .every(({ text }) => text.length < LONGEST_FOOTER);
}

function scoreBoxes({ boxes, runs }: Layout, purposes: (Naming | null)[]): Float64Array {
  const worths = runs.map(runWorth);
  const main = declaredMain(boxes, purposes, worths);
  const sums = new Float64Array(boxes.length);
  const lengths = new Float64Array(boxes.length);
  runs.forEach((run, index) => {
    const worth = worths[index] ?? 0;
    const isOutside = main !== null && (index < main.firstRun || index >= main.endRun);
    add(sums, run.box.index, isOutside && worth > 0 ? worth * OUTSIDE_MAIN : worth);
    add(lengths, run.box.index, run.text.length);
  });
  for (const { index, parent } of boxes.toReversed()) {
    if (!parent) continue;
    const length = lengths[index] ?? 0;
    add(lengths, parent.index, length);
    add(
      sums,
      parent.index,
      isElse(purposes[index]) ? -NAMED_PART_COST * length : (sums[index] ?? 0),
    );
  }
  const trust = new Float64Array(boxes.length);
  for (const box of boxes) {
    const inherited = box.parent && box !== main ? (trust[box.parent.index] ?? 1) : 1;
    trust[box.index] = Math.min(inherited, trustIn(purposes[box.index]));
  }
  return sums.map((sum, index) => sum * (trust[index] ?? 1));
}

function add(totals: Float64Array, index: number, amount: number): void {
  totals[index] = (totals[index] ?? 0) + amount;
}

function trustIn(naming: Naming | null | undefined): number {
  if (!isElse(naming)) return 1;
  const isFirm = naming.purpose === "comments" || naming.purpose === "frame";
  if (!naming.isPlain) return isFirm ? PLAINLY_ELSE : VAGUELY_ELSE;
  return naming.purpose === "frame" ? PLAINLY_FRAME : PLAINLY_ELSE;
}

/** The first box that the page marks as its main content, if there is prose in it. */
function declaredMain(boxes: Box[], purposes: (Naming | null)[], worths: number[]): Box | null {
  const main =
    boxes.find((box) => box.tag.name === "main" || box.role === "main") ??
    boxes.find(
      (box) => /^(main|content|main[-_]?content)$/i.test(box.id) && !isElse(purposes[box.index]),
    );
  return main && worths.slice(main.firstRun, main.endRun).some((worth) => worth >= 10)
    ? main
    : null;
}

/** Descends to the deepest box that has nearly all of the score. */
function narrow(best: Box, boxes: Box[], scores: Float64Array): Box {
  const enough = (scores[best.index] ?? 0) * DOMINANT_SHARE;
  let container = best;
  for (let index = best.index + 1; index < boxes.length; index++) {
    const box = boxes[index];
    if (!box || box.firstRun >= container.endRun) break;
    if ((scores[index] ?? 0) >= enough) container = box;
  }
  return container;
}

/** Climbs from a paragraph to its container, and from a section to the document around it. */
function widen(start: Box, { runs }: Layout, purposes: (Naming | null)[]): Box {
  let container = start;
  for (let box = start; box.parent && !isElse(purposes[box.index]); box = box.parent) {
    const { parent } = box;
    const isSame = box.firstRun === container.firstRun && box.endRun === container.endRun;
    if (purposes[box.index]?.purpose === "content" && !PIECES.has(box.tag.name)) break;
    const rank = runs[box.firstRun]?.box.tag.headingRank ?? 0;
    const opensWithHeading = (runs[parent.firstRun]?.box.tag.headingRank ?? 0) > 0;
    const isPart = PIECES.has(box.tag.name) || box.tag.name === "section" || rank > 1;
    if (isPart || opensWithHeading || PIECES.has(parent.tag.name)) container = parent;
    else if (!isSame && !box.tag.isTablePart) break;
  }
  return container;
}
