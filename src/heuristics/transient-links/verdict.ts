import type { LookedLink, RegionVerdict } from "../../store/regions.js";
import { type Difference, soleDifference } from "../../urls/difference.js";
import { partsOf, segmentsOf } from "../../urls/parts.js";
import { generaliseNumbers } from "../../urls/shape.js";
import { skipped } from "../../urls/standing.js";

/** A link that vanished, and the one that stands in its place and differs in one part. */
export interface Replacement {
  before: string;
  after: string;
  difference: Difference;
}

export const TRANSIENT = skipped(
  "transient",
  "It stands where links change from one look to the next, as adverts and tracking links do.",
);

/** A host is an advertiser's when this many links to it vanished, and they are most of all. */
const MIN_TRANSIENT_LINKS = 3;
const TRANSIENT_SHARE = 0.7;

/** Pairs vanished links with their stand-ins by region, anchor text and order. */
export function findReplacements(first: LookedLink[], second: LookedLink[]): Replacement[] {
  const placeOf = (link: LookedLink): string => `${link.regions[0]} ${link.text}`;
  const newcomers = new Map<string, string[]>();
  for (const link of onlyIn(second, first)) {
    const fellows = newcomers.get(placeOf(link)) ?? [];
    fellows.push(link.url);
    newcomers.set(placeOf(link), fellows);
  }
  return onlyIn(first, second).flatMap((link) => {
    const after = newcomers.get(placeOf(link))?.shift();
    const difference = after === undefined ? null : soleDifference(link.url, after);
    return after && difference ? [{ before: link.url, after, difference }] : [];
  });
}

/** The links of one look that the other lacks. */
export function onlyIn(look: LookedLink[], other: LookedLink[]): LookedLink[] {
  const others = new Set(other.map((link) => link.url));
  return look.filter((link) => !others.has(link.url));
}

/** Judges a region by its links at the first look, and which of them had vanished by the second. */
export function judgeRegion(urls: string[], vanished: ReadonlySet<string>): RegionVerdict {
  const stayed = urls.filter((url) => !vanished.has(url));
  // A story that has scrolled off a list leaves others like it behind.
  const steady = new Set(stayed.map(destinationOf));
  const destinations = [...new Set(urls.map(destinationOf))].filter((place) => !steady.has(place));
  if (destinations.length === 0) return { kind: "steady" };
  return { kind: stayed.length === 0 ? "transient" : "mixed", destinations };
}

/**
 * Whether a region that proved transient on one page is the same thing on another. Plain markup
 * repeats: a much longer list, or one that leads elsewhere in the site, deserves its own look.
 */
export function verdictCarriesOver(
  judged: { verdict: RegionVerdict; linkCount: number },
  here: { pageUrl: string; linkUrl: string; linkCount: number },
): boolean {
  if (judged.verdict.kind !== "transient") return true;
  if (here.linkCount > 2 * judged.linkCount) return false;
  const leavesHost = partsOf(here.linkUrl).host !== partsOf(here.pageUrl).host;
  return leavesHost || judged.verdict.destinations.includes(destinationOf(here.linkUrl));
}

export function isTransientIn(verdict: RegionVerdict, url: string): boolean {
  if (verdict.kind === "mixed") return verdict.destinations.includes(destinationOf(url));
  return verdict.kind === "transient";
}

export function isMostlyTransientTarget(transientLinks: number, otherLinks: number): boolean {
  const share = transientLinks / (transientLinks + otherLinks);
  return transientLinks >= MIN_TRANSIENT_LINKS && share >= TRANSIENT_SHARE;
}

/** The host and the first folder, or the script that takes a query. */
function destinationOf(url: string): string {
  const { host, path, query } = partsOf(url);
  const segments = segmentsOf(path);
  const first = segments.length > 1 || query !== "" ? (segments[0] ?? "") : "";
  return `${host}/${generaliseNumbers(first)}`;
}
