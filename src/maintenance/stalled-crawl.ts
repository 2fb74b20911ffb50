import { DAY, isoDate } from "../platform/time.js";
import { runningCrawl } from "../store/crawls.js";
import type { Database } from "../store/database.js";
import { firstAddedAt, lastCrawlEndedAt } from "../store/maintenance/activity.js";

/** A laptop that is shut for a weekend misses two nights. */
const PATIENCE_MS = 3 * DAY;

/** A warning if the nightly crawl has stopped running, or null. It is light enough for any page. */
export function stalledCrawlWarning(db: Database, now = Date.now()): string | null {
  const addedAt = firstAddedAt(db);
  if (addedAt === null || runningCrawl(db)) return null;
  const endedAt = lastCrawlEndedAt(db);
  if (endedAt !== null && endedAt > now + DAY) {
    return `The last crawl is dated ${isoDate(endedAt)}, so the clock was wrong then or is now.`;
  }
  if (now - Math.max(addedAt > now ? 0 : addedAt, endedAt ?? 0) < PATIENCE_MS) return null;
  return endedAt === null
    ? "No crawl has finished yet, so nothing is being kept fresh."
    : `The nightly crawl has stopped running: the last one ended on ${isoDate(endedAt)}, ${Math.floor((now - endedAt) / DAY)} days ago.`;
}

export const STALLED_CRAWL_REMEDY =
  "Run `byway schedule --install`, or keep `byway start` running.";
