import { HOUR, MINUTE } from "../platform/time.js";

export interface NightlyTimerOptions {
  /** "HH:MM", in local time. */
  at: string;
  /** When the last whole crawl began, whichever process ran it. */
  lastCrawlAt(): number | undefined;
  crawl(): void;
}

/** The latest moment, up to `now`, at which the local clock showed `at`. */
function lastDueTime(at: string, now: number): number {
  const [hours = 0, minutes = 0] = at.split(":").map(Number);
  const today = new Date(now);
  const daysAgo = (days: number): number =>
    new Date(
      today.getFullYear(),
      today.getMonth(),
      today.getDate() - days,
      hours,
      minutes,
    ).getTime();
  return daysAgo(0) <= now ? daysAgo(0) : daysAgo(1);
}

/**
 * Asks for a crawl whenever there has been none since the time last came round, and gives the
 * function that stops asking. It reads the clock every minute, because one long timer would stand
 * still while a laptop sleeps. A crawl that leaves no record is asked for again an hour later.
 */
export function startNightlyTimer({ at, lastCrawlAt, crawl }: NightlyTimerOptions): () => void {
  let askedAt = Number.NEGATIVE_INFINITY;

  function check(): void {
    const now = Date.now();
    const due = lastDueTime(at, now);
    const askedLately = askedAt >= due && now - askedAt < HOUR;
    if (askedLately || (lastCrawlAt() ?? 0) >= due) return;
    askedAt = now;
    crawl();
  }

  const timer = setInterval(check, MINUTE);
  check();
  return () => clearInterval(timer);
}
