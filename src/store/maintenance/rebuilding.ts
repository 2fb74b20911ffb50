import type { Database } from "../database.js";
import type { IndexName } from "../search/index-writer.js";

/** The versions of the code that made the stored text and terms. */
export interface Derivation {
  extraction: number;
  analyser: number;
}

interface Upkeep {
  derivation: Derivation;
  /** Set while a reindex is unfinished: what it is making, and the last document done. */
  reindex: { derivation: Derivation; afterId: number };
}

export function readUpkeep<Name extends keyof Upkeep>(
  db: Database,
  name: Name,
): Upkeep[Name] | null {
  return JSON.parse(db.value("SELECT value FROM upkeep WHERE name = ?", name) ?? "null");
}

export function saveUpkeep<Name extends keyof Upkeep>(
  db: Database,
  name: Name,
  value: Upkeep[Name] | null,
): void {
  db.run("REPLACE INTO upkeep VALUES (?, ?)", name, JSON.stringify(value));
}

export function countDocumentsAfter(db: Database, id: number): number {
  return db.value("SELECT count(*) FROM documents WHERE id > ?", id) ?? 0;
}

/** For an index too damaged to be mended row by row. */
export function emptyIndex(db: Database, index: IndexName): void {
  db.run(`INSERT INTO ${index} (${index}) VALUES ('delete-all')`);
}

/** The words stay, for suggestions, while their pages are counted again. */
export function restartWordCounts(db: Database): void {
  db.run("UPDATE searchWords SET pages = 1");
}

/** Works out afresh the sums that are otherwise kept up row by row. */
export function recountTotals(db: Database): void {
  db.run("DELETE FROM searchTotals");
  db.run(
    `INSERT INTO searchTotals
     SELECT stemming, count(*), sum(wordCount) FROM searchEntries GROUP BY stemming`,
  );
  db.run(
    `UPDATE sites
     SET pageCount = (SELECT count(*) FROM documents WHERE siteId = sites.id AND goneAt IS NULL)`,
  );
}
