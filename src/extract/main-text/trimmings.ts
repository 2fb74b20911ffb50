import { wordSet } from "../../platform/strings.js";
import type { Box, Run } from "../html/layout.js";
import { endsSentence } from "../plain-words.js";
import { boxTotals, isLinkRun, isProse, proseLength } from "./runs.js";

const GROUPS = wordSet("table dl ul ol");
/** A link among this many entries, most of them text, is an entry like the others. */
const FEWEST_ENTRIES = 4;
const LONGEST_ENTRY = 120;
const LONGEST_LABEL = 80;
/** "See also:" and the like; anything longer says something itself. */
const LONGEST_LEAD_IN = 45;
const LONGEST_NOTICE = 160;
/** The share of the prose that may be teasers at its end. */
const LONGEST_TAIL = 0.3;

/** The openings of lines that are about the page rather than part of it. */
const NOTICE =
  /^[^\p{L}\d©]{0,3}(?:(?:©|copyright (?:©|\(c\)|\d))|(?:(?:photo|image|picture|foto|bild|beitragsbild|titelbild|crédit)s?(?: (?:credit|source|photo)s?)? ?:)|(?:read (?:more|also|next)|related(?: \w+)?|lesen sie auch|(?:à )?lire aussi|tags|categor(?:y|ies)|filed under) ?:|(?:advertisement|anzeige|werbung|publicité|publicidad|share this(?: \w+)?)\P{L}*$)/iu;

/** Headings after which an article has only other articles to offer. */
const FURTHER_READING =
  /^(?:(?:related|recommended|similar|popular|more) (?:posts?|articles?|stories|news)|you (?:may|might) also (?:like|enjoy|be interested)|(?:ähnliche|verwandte|weitere|empfohlene) (?:beiträge|artikel)|mehr zum thema|das könnte \S+ auch|articles (?:similaires|liés)|sur le même sujet|(?:artículos|noticias) relacionad)/i;

/** Gives a test for the runs inside the content that only lead elsewhere or credit someone. */
export function trimmingTest(runs: Run[]): (run: Run) => boolean {
  const textIn = boxTotals(runs, (run) => run.text.length);
  const linksIn = boxTotals(runs, (run) => run.linkLength);

  function isEntry(run: Run): boolean {
    const group = groupOf(run.box);
    if (group === null || run.text.length > LONGEST_ENTRY) return false;
    return group.endRun - group.firstRun >= FEWEST_ENTRIES && linksIn(group) * 2 < textIn(group);
  }

  return (run) => {
    const { text, linkLength, box } = run;
    if (box.kind === "code") return false;
    if (!isLinkRun(run)) return text.length <= LONGEST_NOTICE && NOTICE.test(text);
    if (box.kind === "heading") return box.parent?.kind === "item";
    const isSentence = linkLength < text.length * 0.85 && endsSentence(text);
    return !isSentence && text.length - linkLength < LONGEST_LABEL && !isEntry(run);
  };
}

/** The list or table that a box is an entry of. */
function groupOf(entry: Box): Box | null {
  let box = entry.parent;
  for (let steps = 0; box && steps < 4; steps++, box = box.parent) {
    if (GROUPS.has(box.tag.name)) return box;
  }
  return null;
}

/** Takes out of `isMain` the teasers for other pages that follow the bulk of the content. */
export function dropFurtherReading(runs: Run[], isMain: boolean[]): void {
  const lengths = runs.map((run, index) => (isMain[index] ? proseLength(run) : 0));
  let left = lengths.reduce((sum, length) => sum + length, 0);
  const tail = left * LONGEST_TAIL;
  for (const [index, { text }] of runs.entries()) {
    if (
      isMain[index] &&
      left <= tail &&
      text.length <= LONGEST_LABEL &&
      FURTHER_READING.test(text)
    ) {
      const section = runs[index]?.box.parent;
      isMain.fill(false, index, section?.endRun);
    }
    left -= lengths[index] ?? 0;
  }
}

/** Takes out of `isMain` the headings and labels whose matter was left out: "Related posts". */
export function dropEmptyHeadings(runs: Run[], isMain: boolean[], headline: number): void {
  let isTextNext = false;
  let isAnyTextLeft = false;
  for (let index = runs.length - 1; index >= 0; index--) {
    const run = runs[index];
    if (!run) continue;
    const isHeading = run.box.kind === "heading" && run.text.length <= LONGEST_NOTICE;
    if (!isMain[index]) {
      if (isLinkRun(run)) isTextNext = false;
    } else if (isHeading || (run.text.length <= LONGEST_LEAD_IN && run.text.endsWith(":"))) {
      const isKept =
        index === headline || run.box.tag.headingRank === 1 ? isAnyTextLeft : isTextNext;
      isMain[index] = isKept;
    } else {
      isTextNext = true;
      isAnyTextLeft ||= isProse(run);
    }
  }
}
