import { expect, test } from "vitest";
import { isConfirmedMissing, nextIntervalDays, retryDays } from "../../src/frontier/revisits.js";
import { DAY, HOUR } from "../../src/platform/time.js";

test("visits to a still page double their interval, up to a month", () => {
  const intervals = [0, 1, 2, 4, 8, 16, 30].map((days) => nextIntervalDays(days, false));
  expect(intervals).toEqual([1, 2, 4, 8, 16, 30, 30]);
});

test("a page that changes is visited the next day", () => {
  expect(nextIntervalDays(30, true)).toBe(1);
});

test("a failing page is tried at once, and then ever more rarely, but at least weekly", () => {
  expect([1, 2, 3, 4, 5, 6, 2000].map(retryDays)).toEqual([0, 0, 1, 2, 4, 7, 7]);
});

test("a missing page is confirmed on the third night, even if that crawl starts early", () => {
  expect(isConfirmedMissing(0, 2 * DAY + HOUR)).toBe(false);
  expect(isConfirmedMissing(0, 3 * DAY - HOUR)).toBe(true);
});
