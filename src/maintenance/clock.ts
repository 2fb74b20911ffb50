import * as frontier from "../frontier/frontier.js";
import { HOUR, isoDate } from "../platform/time.js";
import type { Database } from "../store/database.js";
import {
  latestRecordedTime,
  pullTimesBack,
  restartWaits,
} from "../store/maintenance/false-times.js";
import { readUpkeep, saveUpkeep } from "../store/upkeep.js";

/** Byway is younger than this, so a clock that shows less has lost its setting. */
const EARLIEST_TRUE_TIME = Date.UTC(2024, 0);
/** A clock may be corrected by this much without having been wrong enough to matter. */
const DRIFT_MS = HOUR;

/** A warning if the clock cannot be right, in which case nothing should be stored by it. */
export function falseClockWarning(): string | null {
  if (Date.now() >= EARLIEST_TRUE_TIME) return null;
  return `This machine's clock says ${isoDate(Date.now())}, so nothing was crawled: set it right.`;
}

/** Mends the stored times that cannot be true. Gives a notice if there were any. */
export function mendTimes(db: Database): string | null {
  const now = Date.now();
  const latest = latestRecordedTime(db);
  const isSetBack = latest > now + DRIFT_MS;
  const wasInDoubt = readUpkeep(db, "isClockInDoubt") !== null;
  if (!isSetBack && !wasInDoubt) return null;

  db.transaction(() => {
    if (isSetBack) {
      frontier.distrustFuture(db, now);
      pullTimesBack(db, now);
    } else {
      // If the earlier time was the false one, every wait begun by it now looks long over.
      frontier.restartWaits(db, now);
      restartWaits(db, now);
    }
    saveUpkeep(db, "isClockInDoubt", isSetBack || null);
  });
  if (!isSetBack) return null;
  return `Byway last worked on ${isoDate(latest)} by this machine's clock, which now says ${isoDate(now)}. What was planned by the later time is looked at again now.`;
}
