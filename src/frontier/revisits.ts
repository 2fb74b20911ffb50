import { DAY, HOUR } from "../platform/time.js";

export const MAX_INTERVAL_DAYS = 30;
/** Nightly crawls drift, so what falls due before the next one is taken now. */
export const DUE_WINDOW_MS = 12 * HOUR;
/** A page is dead when it is missing twice, this far apart. */
const CONFIRM_MISSING_MS = 3 * DAY;
/** A host or page that fails for this long is gone. */
export const GIVE_UP_MS = 30 * DAY;
const MAX_RETRY_DAYS = 7;

/** Days to the next visit: 1, 2, 4, 8... while a page keeps still, and 1 again when it changes. */
export function nextIntervalDays(previousDays: number, changed: boolean): number {
  return changed ? 1 : Math.min(Math.max(1, previousDays * 2), MAX_INTERVAL_DAYS);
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
