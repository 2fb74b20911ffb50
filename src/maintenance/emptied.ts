import { isoDate } from "../platform/time.js";
import type { Database } from "../store/database.js";
import { firstAddedAt } from "../store/maintenance/activity.js";
import { readUpkeep } from "../store/upkeep.js";

export const EMPTIED_REMEDY =
  "Run `byway restore FILE` with your latest backup, or add a site to start afresh.";

/** A warning if the database was lost and nothing has been added since, or null. */
export function emptiedWarning(db: Database): string | null {
  const emptiedAt = readUpkeep(db, "emptiedAt");
  if (emptiedAt === null || firstAddedAt(db) !== null) return null;
  return `The database was found empty or missing on ${isoDate(emptiedAt)}, though this folder had held one.`;
}
