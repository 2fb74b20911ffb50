// What a visit found, and when the next is due.

import type { Validators } from "../../fetch/fetcher.js";
import { DAY, isoDate } from "../../platform/time.js";
import { updateAddress } from "../../store/address-writes.js";
import type { Address } from "../../store/addresses.js";
import type { Database } from "../../store/database.js";
import type { Site } from "../../store/sites.js";
import type { Rejection } from "../../urls/standing.js";
import {
  confirmationTime,
  daysUntilRecheck,
  daysUntilRevisit,
  FIRST_RECHECK_DAYS,
  MAX_INTERVAL_DAYS,
  nextIntervalDays,
  retryDays,
  sharedIntervalDays,
} from "../revisits.js";

const IN_GOOD_HEALTH = {
  priority: null,
  failures: 0,
  failingSince: null,
  missingSince: null,
} as const;

/** The address gives no page: it is skipped, dead or given up on. */
export function markRejected(db: Database, address: Address, rejection: Rejection): void {
  updateAddress(db, address, { ...rejection, etag: null, lastModified: null, missingSince: null });
}

/** A fault that may pass. The address keeps its page, and is tried again. */
export function markFailed(
  db: Database,
  address: Address,
  rejection: Rejection,
  { isHostFault, isGivenUp }: { isHostFault: boolean; isGivenUp: boolean },
): void {
  const now = Date.now();
  // A host's bad nights are counted for the host, so that its pages are all tried when it is back.
  const failures = address.failures + Number(!isHostFault);
  const days = address.via === "seed" ? 0 : isGivenUp ? MAX_INTERVAL_DAYS : retryDays(failures);
  // What an alias or a dead address is known to be outlasts a bad night.
  const keepsStatus = address.status === "alias" || address.status === "dead";
  updateAddress(db, address, {
    ...(!keepsStatus && rejection),
    failures,
    failingSince: address.failingSince ?? (isHostFault ? null : now),
    priority: null,
    dueAt: now + days * DAY,
  });
}

/** A good page is not there. It stays in the results until a later visit confirms that. */
export function markMissing(db: Database, address: Address, rejection: Rejection): void {
  const missingSince = address.missingSince ?? Date.now();
  const dueAt = confirmationTime(missingSince);
  updateAddress(db, address, {
    ...(address.status === "failed" && { status: "indexed", reason: null }),
    detail: `${rejection.detail} It stays in the results unless that is still so on ${isoDate(dueAt)}.`,
    missingSince,
    dueAt,
    priority: null,
  });
}

/** Plans when to ask again for an address that was just rejected. `isRepeat`: as it was last time. */
export function scheduleRecheck(db: Database, address: Address, isRepeat: boolean): void {
  const now = Date.now();
  const intervalDays = isRepeat
    ? nextIntervalDays(address.intervalDays, false)
    : FIRST_RECHECK_DAYS;
  const dueAt = now + daysUntilRecheck(address, intervalDays) * DAY;
  updateAddress(db, address, { intervalDays, priority: null, fetchedAt: now, dueAt });
}

/** Plans the next visit to each address on the way to a page. They share one history. */
export function scheduleRevisit(
  db: Database,
  chain: readonly Address[],
  { site, changed, validators }: { site: Site; changed: boolean; validators: Validators },
): void {
  const now = Date.now();
  const intervalDays = sharedIntervalDays(chain, changed, now);
  for (const address of chain) {
    updateAddress(db, address, {
      ...IN_GOOD_HEALTH,
      ...validators,
      intervalDays,
      fetchedAt: now,
      dueAt: now + daysUntilRevisit(address, site, intervalDays) * DAY,
    });
  }
}
