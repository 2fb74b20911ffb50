// The two small indexes point to pages that a scan of the page index would miss or not reach.
import * as fts from "../../store/search/expression.js";
import { bestMatches, type Scored } from "../../store/search/matches.js";
import { pairTerm } from "../../text/frequent-terms.js";
import type { Concept } from "../query/concepts.js";
import { hasConstraints, type Plan } from "../query/plan.js";
import { isVerified, type Searching, wordsMatch } from "./scan.js";

const LIMITS = { scan: 1000, keep: 40 };
const PAIR_LIMITS = { scan: 500, keep: 10 };
/** A longer query is about more than any pair of its words. */
const MAX_PAIRED_WORDS = 3;
/** Each costs a query of its own. */
const MAX_VERIFIED = 12;

/** Pages that other pages call by these words, whether or not they use them themselves. */
export function namedByLinks(searching: Searching, plan: Plan, known: Set<number>): Scored[] {
  const isVague = plan.concepts.every((concept) => concept.isCommon);
  if (plan.relaxed || plan.isPhrased || isVague) return [];
  const match = fts.allOf([...wordsMatch(plan), ...plan.sites]);
  const found = bestMatches(searching.db, "anchorIndex", match, LIMITS);
  return hasConstraints(plan) ? verified(searching, plan, [], found, known) : found;
}

/** Pages with the words in their titles, headings or definitions, or that dwell on them. */
export function aboutTheWords(searching: Searching, plan: Plan, known: Set<number>): Scored[] {
  const loose = plan.groups.flat();
  const firm = plan.certain.filter((concept) => !loose.includes(concept));
  const groups = [...plan.groups, ...firm.map((concept) => [concept])];
  if (groups.length === 0) return [];

  const search = (some: Concept[][]): Scored[] => {
    const hints = some.map((group) => fts.anyOf(group.map((concept) => concept.hint)));
    return bestMatches(searching.db, "subjectIndex", fts.allOf([...hints, ...plan.sites]), LIMITS);
  };
  const check = (found: Scored[]) => verified(searching, plan, wordsMatch(plan), found, known);

  // Whatever is in the small index is on the page too, though perhaps not in that order.
  const isSure = !hasConstraints(plan) && loose.every(({ words }) => words.length === 1);
  const withAll = isSure ? search(groups) : check(search(groups));
  const telling = groups.filter((group) => group.some((concept) => !concept.isCommon));
  const canDropCommon = telling.length > 0 && telling.length < groups.length;
  const needsMore = canDropCommon && withAll.length < MAX_VERIFIED;
  const scores = new Map(needsMore ? [...check(search(telling)), ...withAll] : withAll);

  const pairs = pairTerms(plan);
  const match = fts.allOf([fts.anyTerm(pairs), ...plan.sites]);
  const paired =
    pairs.length > 0 ? bestMatches(searching.db, "subjectIndex", match, PAIR_LIMITS) : [];
  const isWholeQuery = isSure && groups.length === 2 && plan.concepts.length === 2;
  for (const [id, score] of isWholeQuery ? paired : check(paired)) {
    scores.set(id, (scores.get(id) ?? 0) + score);
  }
  return [...scores];
}

/** The terms for each two neighbouring words of a short query. */
function pairTerms({ concepts }: Plan): string[] {
  const words = concepts.flatMap((concept) => concept.words);
  if (words.length > MAX_PAIRED_WORDS || words.some((word) => word.wildcard)) return [];
  return words
    .slice(1)
    .flatMap((second, index) =>
      (words[index]?.terms ?? []).flatMap((first) =>
        second.terms.map((term) => pairTerm(first, term)),
      ),
    );
}

/** Keeps the pages known to match, and those of the best few others that turn out to. */
function verified(
  searching: Searching,
  plan: Plan,
  wanted: fts.Expression[],
  found: Scored[],
  known: Set<number>,
): Scored[] {
  let left = MAX_VERIFIED;
  return found.filter(
    ([id]) => known.has(id) || (left-- > 0 && isVerified(searching, plan, wanted, id)),
  );
}
