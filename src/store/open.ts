import path from "node:path";
import { errorMessage, Failure } from "../platform/errors.js";
import { Database } from "./database.js";
import { keptCopyPath, writeBackupFile } from "./maintenance/backup-file.js";
import { MIGRATIONS, type Migration } from "./schema/migrations.js";

export const DATABASE_FILE = "byway.db";

/** Opens the data folder's database, making it or bringing it up to date first. */
export function openDatabase(dataFolder: string, migrations = MIGRATIONS): Database {
  const db = new Database(path.join(dataFolder, DATABASE_FILE));
  try {
    migrate(db, dataFolder, migrations);
    // In WAL mode this risks the last moments' work in a power cut, but never the file.
    db.connection.pragma("synchronous = NORMAL");
    db.connection.pragma("journal_size_limit = 16000000");
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** The number of migrations that a database has had. */
export function formatOf(db: Database): number {
  return db.value<number>("PRAGMA user_version") ?? 0;
}

function migrate(db: Database, dataFolder: string, migrations: readonly Migration[]): void {
  function knownFormat(): number {
    const format = formatOf(db);
    if (format <= migrations.length) return format;
    throw new Failure(`${dataFolder} was written by a newer Byway: upgrade Byway to open it.`);
  }
  function applyMissing(): void {
    // Another process may have got here first.
    for (const migration of migrations.slice(knownFormat())) db.connection.exec(migration.sql);
    db.connection.pragma(`user_version = ${migrations.length}`);
  }

  const format = knownFormat();
  if (format === 0) db.connection.pragma("auto_vacuum = INCREMENTAL");
  // A backup is not in WAL mode, so neither is a database that was just made from one.
  db.connection.pragma("journal_mode = WAL");
  if (format === migrations.length) return;
  try {
    if (format > 0) {
      writeBackupFile(db, dataFolder, `${keptCopyPath(dataFolder, `format-${format}`)}.byway`);
    }
    db.transaction(applyMissing);
  } catch (error) {
    if (format === 0 || error instanceof Failure) throw error;
    throw new Failure(
      `${dataFolder} could not be upgraded from format ${format} (${errorMessage(error)}), and is as it was: check that the disk has room for a backup of it, and try again.`,
    );
  }
}
