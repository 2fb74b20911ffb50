import * as fs from "node:fs";
import path from "node:path";
import { replaceFileSync } from "../platform/drafts.js";
import { errorCode, Failure, UsageError } from "../platform/errors.js";
import { CONFIG_FILE } from "../settings/load.js";
import { Database } from "../store/database.js";
import { withCrawlLock } from "../store/lock.js";
import {
  dropBackupTable,
  hasSeal,
  isBackup,
  isSealUnbroken,
  keepBackup,
  keptCopyPath,
  settingsInBackup,
} from "../store/maintenance/backup-file.js";
import {
  countHoldings,
  findDamage,
  type Holdings,
  hasBywayTables,
  isDamage,
} from "../store/maintenance/integrity.js";
import { DATABASE_FILE, formatOf, openDatabase } from "../store/open.js";
import { MIGRATIONS } from "../store/schema/migrations.js";
import { returnFreeSpace } from "../store/space.js";

export interface RestoreReport extends Holdings {
  hasSettings: boolean;
  /** Where what was replaced is kept. Null if there was nothing. */
  kept: string | null;
  /** The old file was past writing to, so a server that has it open cannot see the new one. */
  needsRestart: boolean;
}

const DATABASE_FILES = ["", "-wal", "-shm"].map((ending) => DATABASE_FILE + ending);

/** Replaces a folder's data and settings by a backup's, once it is checked and the old ones are kept. */
export async function restore(dataFolder: string, typed: string): Promise<RestoreReport> {
  const backup = openBackup(path.resolve(typed), dataFolder);
  try {
    return await withCrawlLock(dataFolder, async () => {
      const kept = keepPresent(dataFolder);
      const needsRestart = await copyInto(dataFolder, backup);
      const settings = settingsInBackup(backup);
      if (settings) {
        replaceFileSync(path.join(dataFolder, CONFIG_FILE), (draft) =>
          fs.writeFileSync(draft, settings, { mode: 0o600 }),
        );
      }

      const db = openDatabase(dataFolder);
      try {
        dropBackupTable(db);
        returnFreeSpace(db);
        return { ...countHoldings(db), hasSettings: settings !== undefined, kept, needsRestart };
      } finally {
        db.close();
      }
    });
  } finally {
    backup.close();
  }
}

/** Takes a backup, or the database of a data folder that is not in use. */
function openBackup(file: string, dataFolder: string): Database {
  const refusal = (cause: string): UsageError =>
    new UsageError(
      `${file} ${cause}, so nothing was changed: name a whole file made by \`byway backup\`.`,
    );
  let backup: Database | undefined;
  try {
    if (fs.realpathSync(file) === path.join(fs.realpathSync(dataFolder), DATABASE_FILE)) {
      throw refusal("is the database in use");
    }
    if (!fs.statSync(file).isFile()) throw refusal("is not a file");
    const isSealed = hasSeal(file);
    backup = new Database(file, { readonly: true });
    if (formatOf(backup) > MIGRATIONS.length) {
      throw new Failure(`${file} was written by a newer Byway: upgrade Byway to restore it.`);
    }
    if (formatOf(backup) === 0 || !hasBywayTables(backup)) throw refusal("is no Byway backup");
    const isChanged = (isSealed || isBackup(backup)) && !isSealUnbroken(file);
    if (isChanged || findDamage(backup)) throw refusal("is damaged or cut short");
    return backup;
  } catch (error) {
    backup?.close();
    if (error instanceof Failure) throw error;
    if (errorCode(error) === "SQLITE_NOTADB") throw refusal("is no Byway backup");
    throw refusal(
      isDamage(error) ? "is damaged or cut short" : `cannot be read (${errorCode(error)})`,
    );
  }
}

/** As a backup if the database is sound enough to make one, and otherwise file by file. */
function keepPresent(dataFolder: string): string | null {
  const inFolder = (name: string): string => path.join(dataFolder, name);
  const names = [...DATABASE_FILES, CONFIG_FILE];
  if (!names.some((name) => fs.existsSync(inFolder(name)))) return null;

  const db = new Database(inFolder(DATABASE_FILE));
  try {
    if (hasBywayTables(db)) return keepBackup(db, dataFolder, "before-restore");
  } catch (error) {
    // Damage can also show as a broken constraint, or as a table that cannot be opened.
    if (!isDamage(error) && !/^SQLITE_(CONSTRAINT|ERROR)/.test(errorCode(error))) throw error;
  } finally {
    db.close();
  }
  const kept = keptCopyPath(dataFolder, "before-restore");
  fs.mkdirSync(kept);
  for (const name of names.filter((each) => fs.existsSync(inFolder(each)))) {
    fs.copyFileSync(inFolder(name), path.join(kept, name));
  }
  return kept;
}

/** One transaction, which other connections see whole. Tells whether the file had to be made anew. */
async function copyInto(dataFolder: string, backup: Database): Promise<boolean> {
  const copy = (): Promise<void> => backup.copyOver(path.join(dataFolder, DATABASE_FILE));
  try {
    await copy();
    return false;
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  for (const name of DATABASE_FILES) fs.rmSync(path.join(dataFolder, name), { force: true });
  await copy();
  return true;
}
