import { errorCode } from "../../platform/errors.js";
import type { Database } from "../database.js";
import { returnFreeSpace } from "../space.js";
import { INDEX_NAMES, type IndexName, resetIndexWriter } from "./index-writer.js";

export interface SearchIndexReport {
  /** Ids of documents that the index lacks, wholly or in part. `indexDocument` mends each. */
  unindexed: number[];
  /** Ids that the index has and no document does. `unindexDocument` mends each. */
  orphaned: number[];
  /** Full-text indexes that fail SQLite's own check. */
  damaged: IndexName[];
  /** Documents whose changes wait for `refreshChangedEntries`. */
  waiting: number;
}

/** Pages of the index written, and words checked, in one transaction: some tens of milliseconds. */
const MERGED_AT_ONCE = 300;
const CHECKED_AT_ONCE = 2000;

/** Checks the index against the documents. It only reads, so a crawl can go on meanwhile. */
export function checkSearchIndex(db: Database): SearchIndexReport {
  const idsIn = (index: IndexName) => `SELECT id FROM ${index}_docsize`;
  const entries = "SELECT documentId FROM searchEntries";
  const everyDocumentIn = [entries, idsIn("pageIndex"), idsIn("subjectIndex")];
  const anyIds = [entries, "SELECT documentId FROM searchAnchors", ...INDEX_NAMES.map(idsIn)];
  return db.snapshot(() => ({
    unindexed: db.column<number>(
      `SELECT id FROM documents WHERE ${everyDocumentIn.map((ids) => `id NOT IN (${ids})`).join(" OR ")}`,
    ),
    orphaned: db.column<number>(`${anyIds.join(" UNION ")} EXCEPT SELECT id FROM documents`),
    damaged: INDEX_NAMES.filter((index) => !isSound(db, index)),
    waiting: db.value<number>("SELECT count(*) FROM changedEntries") ?? 0,
  }));
}

function isSound(db: Database, index: IndexName): boolean {
  try {
    return db.value(`PRAGMA integrity_check(${index})`) === "ok";
  } catch (error) {
    if (errorCode(error).startsWith("SQLITE_CORRUPT")) return false;
    throw error;
  }
}

/**
 * Merges each index into one segment, which drops what removed pages left in it, forgets the words
 * that no page has any more, and gives the freed space back. Call it outside a transaction: it
 * makes many short ones.
 */
export function compactSearchIndex(db: Database): void {
  for (const index of INDEX_NAMES) {
    // A negative amount starts a merge of everything; a positive one goes on with it.
    let amount = -MERGED_AT_ONCE;
    while (db.transaction(() => mergeSome(db, index, amount))) amount = MERGED_AT_ONCE;
  }
  pruneWords(db);
  returnFreeSpace(db);
}

/** Forgets the words that no page has any more, in many short transactions. */
export function pruneWords(db: Database): void {
  let checked: string | undefined = "";
  while (checked !== undefined) {
    const after: string = checked;
    checked = db.transaction(() => pruneWordsAfter(db, after));
  }
  resetIndexWriter(db);
}

/** Does a little merging of segments, of which queries are quicker with fewer. False when done. */
export function mergeSegments(db: Database): boolean {
  return INDEX_NAMES.some((index) => mergeSome(db, index, MERGED_AT_ONCE));
}

/** False once there is nothing left to merge, which FTS5 shows by changing under two rows. */
function mergeSome(db: Database, index: IndexName, amount: number): boolean {
  const changes = (): number => db.value<number>("SELECT total_changes()") ?? 0;
  const before = changes();
  db.run(`INSERT INTO ${index} (${index}, rank) VALUES ('merge', CAST(? AS INTEGER))`, amount);
  return changes() - before >= 2;
}

/** Gives the last word checked, or undefined at the end of the list. */
function pruneWordsAfter(db: Database, after: string): string | undefined {
  const last = db.value<string | null>(
    "SELECT max(word) FROM (SELECT word FROM searchWords WHERE word > ? ORDER BY word LIMIT ?)",
    after,
    CHECKED_AT_ONCE,
  );
  if (!last) return undefined;
  db.run(
    `DELETE FROM searchWords WHERE word > ? AND word <= ?
     AND NOT EXISTS (SELECT 1 FROM pageIndex('"' || iif(term = '', word, term) || '"'))`,
    after,
    last,
  );
  return last;
}
