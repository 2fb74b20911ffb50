import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/platform/time.js";
import { startNightlyTimer } from "../../src/server/nightly-timer.js";

beforeEach(() => void vi.useFakeTimers({ now: new Date(2026, 0, 10, 22, 0) }));
afterEach(() => void vi.useRealTimers());

/** Gives the local day and time of each crawl asked for. */
function startAtThree(lastCrawl, { recorded = true, onlineFrom = 0 } = {}) {
  const crawls = [];
  startNightlyTimer({
    at: "03:00",
    lastCrawl: () => lastCrawl && { startedAt: lastCrawl, isWhole: lastCrawl >= onlineFrom },
    crawl() {
      crawls.push(`${new Date().getDate()} ${new Date().toTimeString().slice(0, 5)}`);
      if (recorded) lastCrawl = Date.now();
    },
  });
  return crawls;
}

test("it crawls once a night, at the time set", () => {
  const crawls = startAtThree(Date.now() - HOUR);
  vi.advanceTimersByTime(2 * DAY);
  expect(crawls).toEqual(["11 03:00", "12 03:00"]);
});

test("it catches up once after sleeping through several nights", () => {
  const crawls = startAtThree(Date.now() - HOUR);
  vi.setSystemTime(new Date(2026, 0, 14, 9, 30));
  vi.advanceTimersByTime(5 * HOUR);
  expect(crawls).toEqual(["14 09:31"]);
});

test("it catches up at once on a night missed while Byway was not running", () => {
  expect(startAtThree(Date.now() - DAY)).toEqual(["10 22:00"]);
});

test("a crawl that could not begin is tried again every hour", () => {
  const crawls = startAtThree(undefined, { recorded: false });
  vi.advanceTimersByTime(HOUR + 30 * MINUTE);
  expect(crawls).toEqual(["10 22:00", "10 23:00"]);
});

test("a crawl that found no network is tried again, soon at first, until one has it", () => {
  const crawls = startAtThree(Date.now() - DAY, { onlineFrom: Date.now() + 100 * MINUTE });
  vi.advanceTimersByTime(4 * HOUR);
  expect(crawls).toEqual(["10 22:00", "10 22:02", "10 22:07", "10 22:22", "10 22:52", "10 23:52"]);
});

test("a crawl dated years ahead does not count as tonight's", () => {
  expect(startAtThree(Date.now() + 3650 * DAY)).toEqual(["10 22:00"]);
});
