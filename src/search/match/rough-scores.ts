import * as fts from "../../store/search/expression.js";
import type { IndexName } from "../../store/search/index-writer.js";
import { type Scored, scoreMatches } from "../../store/search/matches.js";
import type { Concept } from "../query/concepts.js";
import type { Searching } from "./scan.js";

/** The matches that a small index has already given, with their scores there. */
export type Hints = Partial<Record<IndexName, Scored[]>>;

/** Each index's weight, and about how many pages have a word for each that has it in this index. */
const INDEXES: Record<IndexName, { weight: number; sparseness: number }> = {
  pageIndex: { weight: 1, sparseness: 1 },
  subjectIndex: { weight: 0.8, sparseness: 6 },
  anchorIndex: { weight: 0.4, sparseness: 6 },
};

/** The rarest of the concepts, as many as fit in a budget of index entries. */
export function affordable(concepts: Concept[], budget: number): Concept[] {
  let spent = 0;
  return [...new Set(concepts)]
    .filter((concept) => concept.pages > 0)
    .sort((a, b) => a.cost - b.cost)
    .filter((concept) => {
      spent += concept.cost;
      return spent <= budget;
    });
}

/** Whether some words are too dear for the rough scores to notice even in a title. */
export function overlooksTitles({ effort }: Searching, concepts: Concept[]): boolean {
  const telling = concepts.filter((concept) => !concept.isCommon && concept.pages > 0);
  return (
    affordable(telling, effort.scored * INDEXES.subjectIndex.sparseness).length <
    new Set(telling).size
  );
}

/** BM25 in the three indexes: enough to choose the pages that deserve a close reading. */
export function roughScores(
  { db, effort }: Searching,
  concepts: Concept[],
  ids: number[],
  hints: Hints,
): Map<number, number> {
  const telling = concepts.filter((concept) => !concept.isCommon);
  const totals = new Map<number, number>();
  for (const index of Object.keys(INDEXES) as IndexName[]) {
    const { weight, sparseness } = INDEXES[index];
    const cheap = affordable(telling.length > 0 ? telling : concepts, effort.scored * sparseness);
    const match = fts.anyOf(cheap.map((concept) => concept.hint));
    const scored = cheap.length > 0 ? scoreMatches(db, index, match, ids) : [];
    // A hint's score is for all the words, the unaffordable ones too, so it takes precedence.
    for (const [id, score] of new Map([...scored, ...(hints[index] ?? [])])) {
      totals.set(id, (totals.get(id) ?? 0) + weight * score);
    }
  }
  return totals;
}
