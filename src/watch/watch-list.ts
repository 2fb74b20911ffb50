import type { WatchSummary } from "../contract/watches.js";
import { isoTime } from "../platform/time.js";
import type { Database } from "../store/database.js";
import { allWatches, type Watch, watchNamed } from "../store/watches.js";

export function listWatches(db: Database): WatchSummary[] {
  return allWatches(db).map(summariseWatch);
}

export function summariseWatch(watch: Watch): WatchSummary {
  const { id, url, name, state, target, reason, detail, expect, reject } = watch;
  return {
    id,
    url,
    name,
    state,
    target,
    reason,
    detail,
    expect,
    reject,
    checkedAt: watch.checkedAt === null ? null : isoTime(watch.checkedAt),
    diedAt: watch.diedAt === null ? null : isoTime(watch.diedAt),
  };
}

/** Where `/go/NAME` leads: the last address at which the link was sound. Null for an unknown name. */
export function destinationOf(db: Database, name: string): string | null {
  const watch = watchNamed(db, name.normalize("NFC"));
  if (!watch) return null;
  // As a browser does, this carries the fragment over a redirect.
  return watch.target === null ? watch.url : watch.target + new URL(watch.url).hash;
}
