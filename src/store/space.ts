import type { Database } from "./database.js";

/** A few megabytes, so that no other writer waits long. */
const PAGES_PER_STEP = 2000;

/** The bytes that the database's contents take up. */
export function bytesUsed(db: Database): number {
  const pragma = (name: string): number => db.value(`PRAGMA ${name}`) ?? 0;
  return (pragma("page_count") - pragma("freelist_count")) * pragma("page_size");
}

/** Hands the space of deleted rows back to the file system. */
export function returnFreeSpace(db: Database): void {
  const freePages = db.value<number>("PRAGMA freelist_count") ?? 0;
  for (let freed = 0; freed < freePages; freed += PAGES_PER_STEP) {
    db.turns.giveWay();
    db.transaction(() => db.connection.pragma(`incremental_vacuum(${PAGES_PER_STEP})`));
  }
  // The file shrinks only at a checkpoint. A passive one never waits for a long backup or export.
  db.connection.pragma("wal_checkpoint(PASSIVE)");
}

/** Gives a function that gives what `load` read, reading again once another connection has written. */
export function keptFresh<T>(db: Database, load: () => T): () => T {
  let kept: { version: unknown; value: T } | undefined;
  return () => {
    const version = db.value("PRAGMA data_version");
    if (!kept || kept.version !== version) kept = { version, value: load() };
    return kept.value;
  };
}
