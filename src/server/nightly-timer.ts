import { RETRY_WAITS_MS } from "../maintenance/schedule/retries.js";
import { HOUR, MINUTE } from "../platform/time.js";

export interface LastCrawl {
  startedAt: number;
  /** False if it found no network. */
  isWhole: boolean;
}

export interface NightlyTimerOptions {
  /** "HH:MM", in local time. */
  at: string;
  /** The last crawl that ran to its end, in whichever process. */
  lastCrawl(): LastCrawl | undefined;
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
 * still while a laptop sleeps. A crawl that leaves no record is asked for again an hour later,
 * and one that found no network sooner at first.
 */
export function startNightlyTimer({ at, lastCrawl, crawl }: NightlyTimerOptions): () => void {
  let askedAt = Number.NEGATIVE_INFINITY;

  let tries = 0;

  function check(): void {
    const now = Date.now();
    const due = lastDueTime(at, now);
    const last = lastCrawl();
    // A start in the future was written by a wrong clock.
    const isTonights = last !== undefined && last.startedAt >= due && last.startedAt <= now + HOUR;
    if (isTonights && last.isWhole) return;

    if (askedAt < due || askedAt > now) tries = 0;
    const waitMs = (isTonights && RETRY_WAITS_MS[tries - 1]) || HOUR;
    if (tries > 0 && now - askedAt < waitMs) return;
    tries++;
    askedAt = now;
    crawl();
  }

  const timer = setInterval(check, MINUTE);
  check();
  return () => clearInterval(timer);
}
