import { HOUR, MINUTE } from "../../platform/time.js";

/** The waits after a crawl that found no network. A waking laptop mostly has one within minutes. */
export const RETRY_WAITS_MS: readonly number[] = [
  ...[2, 5, 15, 30].map((minutes) => minutes * MINUTE),
  ...Array<number>(11).fill(HOUR),
];
