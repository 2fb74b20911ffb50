import { combine, type WordHashes } from "../wording/word-hashes.js";

/**
 * MinHash in bands. Pages that share 95% of their three-word runs share a band 99.7 times in 100;
 * pages that share a third, once in ten. A shared band only makes two pages worth comparing.
 */
const BAND_SEEDS = [
  [0x9e3779b1, 0x85ebca6b, 0xc2b2ae35],
  [0x27d4eb2f, 0x165667b1, 0xd3a2646d],
  [0xfd7046c5, 0xb55a4f09, 0x7feb352d],
];

/** Keys that copies of a page are likely to share. The first is shared only by an exact copy. */
export function fingerprintsOf({ all, steady }: WordHashes): number[] {
  const exact = all.reduce(combine, 0);
  // The bands leave out numbers and dates, so that a short page with a timestamp finds its copy.
  if (steady.length < 3) return [exact];

  const runs = new Int32Array(steady.length - 2);
  for (let at = 0; at < runs.length; at++) {
    runs[at] = combine(combine(steady[at] ?? 0, steady[at + 1] ?? 0), steady[at + 2] ?? 0);
  }
  const bands = BAND_SEEDS.map((seeds) => seeds.map((seed) => least(runs, seed)).reduce(combine));
  return [exact, ...bands];
}

function least(runs: Int32Array, seed: number): number {
  let lowest = 0x7fffffff;
  for (let at = 0; at < runs.length; at++) {
    const shuffled = Math.imul(runs[at] ?? 0, seed);
    if (shuffled < lowest) lowest = shuffled;
  }
  return lowest;
}
