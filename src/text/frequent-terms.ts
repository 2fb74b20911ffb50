import type { Analyser } from "./analyse.js";
import type { Lexeme } from "./lexicon.js";

const MAX_TERMS = 10;
/** Longer pages have more subjects: one more term for every so many words. */
const WORDS_PER_TERM = 150;
const FEWEST_MENTIONS = 2;
const MAX_REPEATS = 8;
const FEWEST_PAIR_MENTIONS = 4;
const TERMS_PER_PAIR = 4;

/** Stands for two words side by side. */
export const pairTerm = (first: string, second: string): string => `${first}=${second}`;

/**
 * What a text dwells on: its most mentioned terms, and the pairs that they most often make. Each is
 * repeated once for every two mentions, so that BM25 can tell how much.
 */
export function frequentTerms({ lexemes, counts }: Analyser, terms: string[]): string[] {
  const mentions = new Map<string, number>();
  for (let index = 0; index < lexemes.length; index++) {
    const { term, salience } = lexemes[index] as Lexeme;
    const count = (counts[index] as number) * salience;
    if (count >= FEWEST_MENTIONS) mentions.set(term, (mentions.get(term) ?? 0) + count);
  }
  const frequent = commonest([...mentions], MAX_TERMS + terms.length / WORDS_PER_TERM);
  const pairs = pairCounts(terms, new Set(frequent.map(([term]) => term)));
  const repeated = [...pairs].filter(([, count]) => count >= FEWEST_PAIR_MENTIONS);
  return [...frequent, ...commonest(repeated, frequent.length / TERMS_PER_PAIR + 1)].flatMap(
    ([term, count]) => Array<string>(Math.min(MAX_REPEATS, Math.floor(count / 2))).fill(term),
  );
}

function commonest(counts: [string, number][], most: number): [string, number][] {
  return counts.sort((a, b) => b[1] - a[1]).slice(0, most);
}

function pairCounts(terms: string[], among: Set<string>): Map<string, number> {
  const pairs = new Map<string, number>();
  // Every pair has a word at an odd place, so only those need be tried at first.
  for (let middle = 1; middle < terms.length; middle += 2) {
    if (!among.has(terms[middle] as string)) continue;
    for (let first = middle - 1; first <= middle; first++) {
      const [a = "", b = ""] = [terms[first], terms[first + 1]];
      if (!among.has(a) || !among.has(b)) continue;
      const pair = pairTerm(a, b);
      pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
    }
  }
  return pairs;
}
