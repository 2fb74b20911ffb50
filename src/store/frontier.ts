import type { Address } from "./addresses.js";
import type { Database } from "./database.js";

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
export function hostsInFrontier(db: Database): { id: number; name: string; priority: number }[] {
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
