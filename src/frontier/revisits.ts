import { DAY, HOUR } from "../platform/time.js";
import type { Address } from "../store/addresses.js";
import type { Site } from "../store/sites.js";

export const MAX_INTERVAL_DAYS = 30;
/** Nightly crawls drift, so what falls due before the next one is taken now. */
export const DUE_WINDOW_MS = 12 * HOUR;
/** A page is dead when it is missing twice, this far apart. */
const CONFIRM_MISSING_MS = 3 * DAY;
/** A host or page that fails for this long is gone. */
export const GIVE_UP_MS = 30 * DAY;
const FAILURES_TO_GIVE_UP = 5;
const MAX_RETRY_DAYS = 7;
/** A link is often published just before its page, so a dead one is first tried again this soon. */
export const FIRST_RECHECK_DAYS = 2;
const MAX_RECHECK_DAYS = 180;
/** For this long a page that has left the results is asked for, whether or not anything links to it. */
export const LOST_PAGE_GRACE_DAYS = 90;
/** While its loss may still be an accident, it is asked for at least this often. */
const LOST_PAGE_RECHECK_DAYS = 8;
/** A feed's, a sitemap's or an unindexed page's mention of an address counts as a link for this long. */
const MENTION_LIFE_DAYS = 45;

/** Days to the next visit: 1, 2, 4, 8... while a page keeps still, and 1 again when it changes. */
export function nextIntervalDays(previousDays: number, changed: boolean): number {
  return changed ? 1 : Math.min(Math.max(1, previousDays * 2), MAX_INTERVAL_DAYS);
}

/** The same for an address that keeps giving no page. */
export function nextRecheckDays(previousDays: number): number {
  return Math.min(Math.max(1, previousDays * 2), MAX_RECHECK_DAYS);
}

/** Whether an address that holds no page is worth asking for though no stored page links to it. */
export function isStillOfInterest({ lostAt, namedAt }: Address, now: number): boolean {
  const isWithin = (time: number | null, days: number): boolean =>
    time !== null && now - time < days * DAY;
  return isWithin(lostAt, LOST_PAGE_GRACE_DAYS) || isWithin(namedAt, MENTION_LIFE_DAYS);
}

/** Caps a wait for an address that has lost its page: after 1, 2, 4, 8, 16, 24... days, then ever later. */
export function soonerIfLost({ lostAt }: Address, days: number, now: number): number {
  if (lostAt === null) return days;
  const age = Math.round((now - lostAt) / DAY);
  return Math.min(days, Math.max(1, age), Math.max(LOST_PAGE_RECHECK_DAYS, Math.floor(age / 5)));
}

/** The first failures are tried again by the very next crawl, and later ones ever more rarely. */
export function retryDays(failures: number): number {
  return failures <= 2 ? 0 : Math.min(2 ** (failures - 3), MAX_RETRY_DAYS);
}

export function confirmationTime(missingSince: number): number {
  return missingSince + CONFIRM_MISSING_MS;
}

export function isConfirmedMissing(missingSince: number, now: number): boolean {
  return now + DUE_WINDOW_MS >= confirmationTime(missingSince);
}

/** Whether one more failure of its own makes an address hopeless. */
export function hasFailedTooLong({ failures, failingSince }: Address, now: number): boolean {
  return failures + 1 >= FAILURES_TO_GIVE_UP && now - (failingSince ?? now) >= GIVE_UP_MS;
}

export function sharedIntervalDays(
  chain: readonly Address[],
  changed: boolean,
  now: number,
): number {
  const previousDays = Math.max(0, ...chain.map((address) => address.intervalDays));
  const lastSeen = Math.max(0, ...chain.map((address) => address.fetchedAt ?? 0));
  // Coming early, through an alias or `--all`, does not show that a page keeps still for longer.
  const isEarly = now + DUE_WINDOW_MS < lastSeen + previousDays * DAY;
  return isEarly && !changed ? previousDays : nextIntervalDays(previousDays, changed);
}

export function daysUntilRevisit(address: Address, site: Site, intervalDays: number): number {
  // A site's start is where its new posts appear.
  if (address.via === "seed" && site.kind !== "page") return 1;
  return address.status === "alias" ? MAX_INTERVAL_DAYS : intervalDays;
}

export function daysUntilRecheck(address: Address, intervalDays: number): number {
  if (address.via === "seed") return 0;
  if (address.status === "dead") return intervalDays;
  // Asking robots.txt again costs the site nothing more.
  if (address.reason === "robots" && address.redirects === null) return 1;
  return Math.max(MAX_INTERVAL_DAYS, intervalDays);
}
