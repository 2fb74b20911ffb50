import type { CrawlReport } from "../contract/crawls.js";
import { SECOND } from "../platform/time.js";
import type { Database } from "./database.js";

export interface StoredCrawl {
  id: number;
  startedAt: number;
  /** A running crawl renews this every second. */
  updatedAt: number;
  endedAt: number | null;
  report: CrawlReport;
}

/** About three years of nights. */
const CRAWLS_KEPT = 1000;
/** A crawl that has not renewed its report for this long was killed. */
const SILENCE_MS = 20 * SECOND;

export function startCrawlRecord(db: Database, report: CrawlReport): number {
  const startedAt = Date.parse(report.startedAt);
  const sql = "INSERT INTO crawls (startedAt, updatedAt, report) VALUES (?, ?, ?)";
  const id = db.insert(sql, startedAt, startedAt, JSON.stringify(report));
  db.run("DELETE FROM crawls WHERE id <= ?", id - CRAWLS_KEPT);
  return id;
}

export function saveCrawlReport(db: Database, id: number, report: CrawlReport): void {
  db.update("crawls", id, {
    updatedAt: Date.now(),
    endedAt: report.endedAt === null ? null : Date.parse(report.endedAt),
    report: JSON.stringify(report),
  });
}

/** Newest first. */
export function recentCrawls(db: Database, limit: number): StoredCrawl[] {
  return db
    .all<Omit<StoredCrawl, "report"> & { report: string }>(
      "SELECT * FROM crawls ORDER BY id DESC LIMIT ?",
      limit,
    )
    .map((row) => ({ ...row, report: JSON.parse(row.report) }));
}

/** The crawl that is running now, in whichever process. */
export function runningCrawl(db: Database): StoredCrawl | undefined {
  const [latest] = recentCrawls(db, 1);
  const isAlive = latest?.endedAt === null && Math.abs(Date.now() - latest.updatedAt) < SILENCE_MS;
  return isAlive ? latest : undefined;
}
