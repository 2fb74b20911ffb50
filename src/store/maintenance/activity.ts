import type { Database } from "../database.js";

/** When the oldest thing that needs a nightly crawl was added. Null if there is none. */
export function firstAddedAt(db: Database): number | null {
  const sql = `SELECT min(addedAt) FROM (
    SELECT addedAt FROM sites WHERE kind != 'sample' AND NOT paused
    UNION ALL SELECT addedAt FROM watches)`;
  return db.value<number | null>(sql) ?? null;
}

export function lastCrawlEndedAt(db: Database): number | null {
  const sql = "SELECT endedAt FROM crawls WHERE endedAt IS NOT NULL ORDER BY id DESC LIMIT 1";
  return db.value<number>(sql) ?? null;
}
