import { setImmediate as letSignalsThrough } from "node:timers/promises";
import type { Database } from "../store/database.js";
import { refreshChangedEntries } from "./entries.js";

/** Small enough that one transaction does not keep other writers waiting. */
const ENTRIES_PER_TRANSACTION = 300;

/** Brings anchor text and labels up to date. What `signal` cuts short is done by the next call. */
export async function finishIndex(db: Database, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const done = db.transaction(() => refreshChangedEntries(db, ENTRIES_PER_TRANSACTION));
    if (done === 0) return;
    db.turns.giveWay();
    await letSignalsThrough();
  }
}
