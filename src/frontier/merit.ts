/** Below this, more scripts say nothing more about where a page's links lead. */
const WORST_LOG_QUALITY = -8;
const SOURCE_QUALITY_WEIGHT = 0.4;
const BARREN_SOURCE_PENALTY = 2;
const FURTHER_LINK_BONUS = 0.15;
/** Further links lift an address no higher than this, a little above a front page's links. */
const MAX_MERIT = 0;
/** A page of this many words is worth as much as any longer one. */
const FULL_PAGE_WORDS = 150;

/** What one link promises: more from a plain page, near the site's start, that said something. */
export function linkMerit(link: {
  sourceLogQuality: number;
  depth: number;
  fromBarrenPage: boolean;
}): number {
  const quality = SOURCE_QUALITY_WEIGHT * Math.max(link.sourceLogQuality, WORST_LOG_QUALITY);
  return quality - Math.log2(1 + link.depth) - (link.fromBarrenPage ? BARREN_SOURCE_PENALTY : 0);
}

export function meritWithFurtherLink(merit: number, link: number): number {
  return Math.max(merit, Math.min(Math.max(merit, link) + FURTHER_LINK_BONUS, MAX_MERIT));
}

/** A listed page's merit: like a link two steps from the start, and better the newer it is. */
export function listedMerit(ageDays: number | null): number {
  return -1 - Math.log10(1 + Math.max(0, ageDays ?? 365)) / 2;
}

/** What a fetched page was worth, from 0 to 1. */
export function pageWorth(wordCount: number, logQuality: number): number {
  const substance = Math.min(1, wordCount / FULL_PAGE_WORDS);
  const plainness = 1 - Math.max(logQuality, WORST_LOG_QUALITY) / WORST_LOG_QUALITY;
  return (0.2 + 0.8 * substance) * (0.5 + 0.5 * plainness);
}
