import { DAY } from "../platform/time.js";
import type { Rejection, SkipReason } from "../urls/standing.js";
import { type Address, updateAddress } from "./addresses.js";
import type { Database } from "./database.js";

/** Bands of priority. Merit orders the addresses inside one. */
export const PRIORITY = {
  seed: 4000,
  /** A feed's newest entries and a site's new links, which go before any host's other work. */
  recent: 2000,
  ordinary: 0,
  /** Less the day on which it fell due, so that the longest overdue goes first. */
  revisit: -1000,
} as const;

export function isUrgent(priority: number | null): boolean {
  return priority !== null && priority >= PRIORITY.recent / 2;
}

/** Where an address belongs in the frontier, by how it was found and what it promises. */
export function priorityOf({ via, merit }: Pick<Address, "via" | "merit">): number {
  if (via === "seed") return PRIORITY.seed;
  return merit + (via === "feed" || via === "fresh-link" ? PRIORITY.recent : PRIORITY.ordinary);
}

/** The best address waiting at a host, other than those whose ids are in `except`. */
export function nextAddress(db: Database, hostId: number, except: number[]): Address | undefined {
  return db.get(
    `SELECT * FROM addresses WHERE hostId = ? AND priority IS NOT NULL AND id NOT IN (${except.map(() => "?")})
     ORDER BY priority DESC, id LIMIT 1`,
    hostId,
    ...except,
  );
}

/** Hosts with addresses waiting, those that have waited longest for a turn first. */
export function hostsWithWork(db: Database): { id: number; name: string; priority: number }[] {
  return db.all(
    `SELECT * FROM (
       SELECT id, name, visitedAt,
         (SELECT max(priority) FROM addresses WHERE hostId = hosts.id AND priority IS NOT NULL)
           AS priority
       FROM hosts)
     WHERE priority IS NOT NULL ORDER BY visitedAt, id`,
  );
}

export function countWaiting(db: Database): number {
  return db.value("SELECT count(*) FROM addresses WHERE priority IS NOT NULL") ?? 0;
}

/** Puts an address in the frontier. One that holds no page becomes `queued` again. */
export function enqueue(db: Database, address: Address, priority = priorityOf(address)): void {
  const keepsStanding = address.documentId !== null && address.fetchedAt !== null;
  updateAddress(db, address, {
    priority: Math.max(priority, address.priority ?? priority),
    dueAt: null,
    ...(!keepsStanding && { status: "queued", reason: null, detail: null }),
  });
}

/** Moves every address of these sites that is due by `time` into the frontier. */
export function enqueueDue(db: Database, siteIds: number[], time: number): void {
  db.run(
    `UPDATE addresses INDEXED BY addressesDue SET dueAt = NULL, priority = CASE
       WHEN via = 'seed' THEN ${PRIORITY.seed}
       WHEN fetchedAt IS NULL AND failures = 0 THEN merit
       ELSE ${PRIORITY.revisit} - dueAt / ${DAY} END
     WHERE dueAt IS NOT NULL AND dueAt <= ? AND siteId IN (SELECT value FROM json_each(?))`,
    time,
    JSON.stringify(siteIds),
  );
}

const REOPEN =
  "SET status = 'queued', reason = NULL, detail = NULL, priority = merit, dueAt = NULL";

/** Gives another chance to the addresses that a site's budget shut out. */
export function reopenOverBudget(db: Database, siteId: number): void {
  const sql = `UPDATE addresses INDEXED BY addressesOverBudget ${REOPEN} WHERE siteId = ? AND reason = 'budget'`;
  db.run(sql, siteId);
}

/** Gives another chance to addresses skipped for these reasons, if `wanted` says so. */
export function reopenSkipped(
  db: Database,
  reasons: readonly SkipReason[],
  wanted: (url: string) => boolean = () => true,
): void {
  const rows = db.all<{ id: number; url: string }>(
    "SELECT id, url FROM addresses WHERE reason IN (SELECT value FROM json_each(?))",
    JSON.stringify(reasons),
  );
  for (const { id, url } of rows) {
    if (wanted(url)) db.run(`UPDATE addresses ${REOPEN} WHERE id = ?`, id);
  }
}

/** Makes a site's pages due, and forgets their validators, so that their links are read afresh. */
export function rereadSite(db: Database, siteId: number): void {
  db.run(
    `UPDATE addresses SET etag = NULL, lastModified = NULL, dueAt = iif(priority IS NULL, 0, NULL)
     WHERE siteId = ? AND status = 'indexed'`,
    siteId,
  );
  db.run(
    "UPDATE listings SET etag = NULL, lastModified = NULL, dueAt = 0 WHERE siteId = ?",
    siteId,
  );
}

/** Leaves all that waits at a failing host for the next crawl. Its pages stay in the results. */
export function postponeHost(
  db: Database,
  hostId: number,
  rejection: Rejection,
  now: number,
): void {
  db.run(
    `UPDATE addresses SET priority = NULL, dueAt = @now,
       status = iif(status IN ('queued', 'indexed'), @status, status),
       reason = iif(status IN ('queued', 'indexed', 'failed'), @reason, reason),
       detail = iif(status IN ('queued', 'indexed', 'failed'), @detail, detail)
     WHERE hostId = @hostId AND priority IS NOT NULL`,
    { ...rejection, hostId, now },
  );
}
