import { DAY, HOUR, MINUTE, SECOND } from "./time.js";

/** "1 page", "1,200 pages". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  // Grouped by hand: loading the locale data would slow every command's start.
  const digits = String(count).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${digits} ${count === 1 ? singular : plural}`;
}

export function duration(ms: number): string {
  if (ms < SECOND) return "under a second";
  if (ms < 2 * MINUTE) return counted(Math.floor(ms / SECOND), "second");
  if (ms < 2 * HOUR) return counted(Math.floor(ms / MINUTE), "minute");
  if (ms < 2 * DAY) return counted(Math.floor(ms / HOUR), "hour");
  return counted(Math.floor(ms / DAY), "day");
}
