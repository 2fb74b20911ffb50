import type { Validators } from "../fetch/retrieval.js";
import { DUE_WINDOW_MS, MAX_INTERVAL_DAYS, nextIntervalDays } from "../frontier/revisits.js";
import { DAY } from "../platform/time.js";
import { type Address, updateAddress } from "../store/addresses.js";
import type { Database } from "../store/database.js";
import type { Site } from "../store/sites.js";

const IN_GOOD_HEALTH = {
  priority: null,
  failures: 0,
  failingSince: null,
  missingSince: null,
} as const;

/** Plans the next visit to each address on the way to a page. They share one history. */
export function planNextVisit(
  db: Database,
  chain: readonly Address[],
  { site, changed, validators }: { site: Site; changed: boolean; validators: Validators },
): void {
  const now = Date.now();
  const previousDays = Math.max(0, ...chain.map((address) => address.intervalDays));
  const lastSeen = Math.max(0, ...chain.map((address) => address.fetchedAt ?? 0));
  // Coming early, through an alias or `--all`, does not show that a page keeps still for longer.
  const isEarly = now + DUE_WINDOW_MS < lastSeen + previousDays * DAY;
  const intervalDays = isEarly && !changed ? previousDays : nextIntervalDays(previousDays, changed);

  for (const address of chain) {
    const dueAt = now + daysUntilVisit(address, site, intervalDays) * DAY;
    updateAddress(db, address, {
      ...IN_GOOD_HEALTH,
      ...validators,
      intervalDays,
      fetchedAt: now,
      dueAt,
    });
  }
}

function daysUntilVisit(address: Address, site: Site, intervalDays: number): number {
  // A site's start is where its new posts appear.
  if (address.via === "seed" && site.kind !== "page") return 1;
  return address.status === "alias" ? MAX_INTERVAL_DAYS : intervalDays;
}
