import type { Difference } from "../../urls/difference.js";
import { parametersOf, partsOf, resourceOf, withoutParameters } from "../../urls/parts.js";
import {
  applyRule,
  EVERY_PATH,
  pathFamilies,
  type Rule,
  repeatedSegments,
} from "../../urls/rules.js";
import { looksRandom } from "../../urls/shape.js";

/** An address that was fetched, and the document that it gave. */
export interface Observation {
  url: string;
  documentId: number;
}

export interface Finding {
  rule: Rule;
  /** Pairs of addresses that gave the same page. */
  evidence: [string, string][];
}

const MIN_AGREEMENTS = 3;
/** Plain values (`?page=7`, `?lang=de`) can agree by chance, so they must on this many pages. */
const MIN_PAGES_FOR_PLAIN_VALUES = 3;
/** A rule covers a folder once it holds for this many paths in it, and a host likewise for folders. */
const MIN_PLACES_TO_WIDEN = 3;
/** With fewer values a segment is a language or a version, whose pages may differ anywhere. */
const MIN_SEGMENT_VALUES = 4;
/** A page can change between two sessions, so random values may disagree once in this many. */
const AGREEMENTS_PER_EXCUSED_CONFLICT = 4;
const EVIDENCE_KEPT = 5;

interface Tally {
  pairs: [string, string][];
  /** How many different pages the pairs show. */
  pages: number;
  conflicts: number;
}

/**
 * The widest rule that the observations bear out, given that `url` and a copy of it differ in one
 * part. Null if there is too little evidence, or some against.
 */
export function inferRule(
  url: string,
  difference: Exclude<Difference, { kind: "origin" }>,
  observations: readonly Observation[],
): Finding | null {
  return difference.kind === "parameters"
    ? inferParameterRule(url, difference.names, observations)
    : inferSegmentRule(difference.prefix, observations);
}

/** Two origins are one when several paths give the same page on both, and none differs. */
export function inferMirror(
  origin: string,
  main: string,
  observations: readonly Observation[],
): Finding | null {
  const { pairs, pages, conflicts } = tally(observations, resourceOf);
  if (pages < MIN_AGREEMENTS || conflicts > 0) return null;
  return { rule: { kind: "mirror", origin, main }, evidence: pairs.slice(0, EVIDENCE_KEPT) };
}

/** A repeated segment is a trap when every address that repeats it was a copy of one that does not. */
export function inferRepeat(segment: string, observations: readonly Observation[]): Finding | null {
  const repeats = ({ url }: Observation): boolean => repeatedSegments(url).includes(segment);
  const originals = new Map(
    observations.filter((seen) => !repeats(seen)).map((seen) => [seen.documentId, seen.url]),
  );
  const pairs = observations
    .filter(repeats)
    .map((seen): [string, string] => [originals.get(seen.documentId) ?? "", seen.url]);
  if (pairs.length < MIN_AGREEMENTS || pairs.some(([original]) => original === "")) return null;
  return { rule: { kind: "repeat", segment }, evidence: pairs.slice(0, EVIDENCE_KEPT) };
}

function inferParameterRule(
  url: string,
  names: string[],
  observations: readonly Observation[],
): Finding | null {
  const families = pathFamilies(partsOf(url).path);
  const valuesIn = (address: string): string[] =>
    parametersOf(partsOf(address).query).flatMap(([name, value]) =>
      names.includes(name) ? [value] : [],
    );

  for (const level of [2, 1, 0] as const) {
    const paths = families[level];
    const familyOf = (address: string, at: number): string | undefined =>
      pathFamilies(partsOf(address).path)[at];
    const within = observations.filter((seen) => familyOf(seen.url, level) === paths);
    const found = tally(within, (address) => withoutParameters(address, names));
    const randomOnly = found.pairs.every((pair) => pair.flatMap(valuesIn).some(looksRandom));
    const places = new Set(found.pairs.map(([address]) => familyOf(address, level - 1)));

    if (level > 0 && places.size < MIN_PLACES_TO_WIDEN) continue;
    if (paths === EVERY_PATH && !randomOnly) continue;
    if (!isConvincing(found, randomOnly, randomOnly ? 1 : MIN_PAGES_FOR_PLAIN_VALUES)) continue;
    return {
      rule: { kind: "parameters", names, paths, removable: true, randomOnly },
      evidence: found.pairs.slice(0, EVIDENCE_KEPT),
    };
  }
  return null;
}

function inferSegmentRule(prefix: string, observations: readonly Observation[]): Finding | null {
  const index = prefix.split("/").length - 1;
  for (const randomOnly of [true, false]) {
    const rule: Rule = { kind: "segment", prefix, randomOnly };
    const found = tally(observations, (address) => {
      const effect = applyRule(rule, address);
      return effect?.kind === "group" ? effect.key : null;
    });
    const values = new Set(found.pairs.flat().map((url) => partsOf(url).path.split("/")[index]));
    if (values.size >= MIN_SEGMENT_VALUES && isConvincing(found, randomOnly, 2)) {
      return { rule, evidence: found.pairs.slice(0, EVIDENCE_KEPT) };
    }
  }
  return null;
}

function isConvincing(
  { pairs, pages, conflicts }: Tally,
  isRandom: boolean,
  minPages: number,
): boolean {
  const excused = isRandom ? pairs.length / AGREEMENTS_PER_EXCUSED_CONFLICT : 0;
  return pairs.length >= MIN_AGREEMENTS && pages >= minPages && conflicts <= excused;
}

/** Counts how addresses that a rule would give one key agree and conflict. */
function tally(observations: readonly Observation[], keyOf: (url: string) => string | null): Tally {
  const groups = new Map<string, Map<number, string>>();
  const pairs: [string, string][] = [];
  const pages = new Set<number>();
  let conflicts = 0;
  for (const { url, documentId } of observations) {
    const key = keyOf(url);
    if (key === null) continue;
    const group = groups.get(key) ?? new Map<number, string>();
    groups.set(key, group);
    const twin = group.get(documentId);
    if (twin !== undefined) {
      pairs.push([twin, url]);
      pages.add(documentId);
    } else {
      if (group.size > 0) conflicts++;
      group.set(documentId, url);
    }
  }
  return { pairs, pages: pages.size, conflicts };
}
