import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { errorCode, Failure, UsageError } from "../platform/errors.js";
import { CONFIG_FILE } from "../settings/load.js";
import type { Database } from "../store/database.js";
import { hasSeal, writeBackupFile } from "../store/maintenance/backup-file.js";
import { countHoldings, type Holdings } from "../store/maintenance/integrity.js";
import { DATABASE_FILE } from "../store/open.js";

export interface BackupReport extends Holdings {
  file: string;
  bytes: number;
  hasSettings: boolean;
}

/** Writes the data and settings to one file. It replaces an earlier backup, and no other file. */
export function backUp(db: Database, dataFolder: string, typed: string): BackupReport {
  const named = path.resolve(typed);
  try {
    if (/[/\\]$/.test(typed) || statSync(named, { throwIfNoEntry: false })?.isDirectory()) {
      throw new UsageError(
        `${named} is a folder: name a file, such as ${path.join(named, "backup.byway")}.`,
      );
    }
    // One level only: a longer path that is missing is more likely a disk that is not mounted.
    if (!existsSync(path.dirname(named))) mkdirSync(path.dirname(named));
    const file = existsSync(named) ? realpathSync(named) : named;
    refuseToReplace(file, dataFolder);
    writeBackupFile(db, dataFolder, file);
    const hasSettings = existsSync(path.join(dataFolder, CONFIG_FILE));
    return { file: named, bytes: statSync(file).size, hasSettings, ...countHoldings(db) };
  } catch (error) {
    const code = errorCode(error);
    if (!/^E[A-Z]+$/.test(code) || code === "ENOSPC") throw error;
    throw new Failure(
      `Cannot write ${named} (${code}): name a file in a folder that exists and that you may write to.`,
    );
  }
}

function refuseToReplace(file: string, dataFolder: string): void {
  const name = path.basename(file).replace(/-(wal|shm|journal)$/, "");
  const isInFolder = realpathSync(path.dirname(file)) === realpathSync(dataFolder);
  if (isInFolder && [DATABASE_FILE, CONFIG_FILE, "crawl.lock"].includes(name)) {
    throw new UsageError(`${file} is part of the data folder itself: name another file.`);
  }
  const present = statSync(file, { throwIfNoEntry: false });
  if (present && !(present.isFile() && (present.size === 0 || hasSeal(file)))) {
    throw new UsageError(`${file} is there already and is no Byway backup: name another file.`);
  }
}
