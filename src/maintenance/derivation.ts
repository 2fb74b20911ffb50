import { EXTRACTION_VERSION } from "../extract/version.js";
import type { Database } from "../store/database.js";
import { type Derivation, readUpkeep } from "../store/maintenance/rebuilding.js";
import { ANALYSER_VERSION } from "../text/page-terms.js";

export const CURRENT_DERIVATION: Derivation = {
  extraction: EXTRACTION_VERSION,
  analyser: ANALYSER_VERSION,
};
/** What a folder that has never been reindexed is taken to hold. */
const FIRST_DERIVATION: Derivation = { extraction: 1, analyser: 1 };

export function isCurrent({ extraction, analyser }: Derivation): boolean {
  return extraction === EXTRACTION_VERSION && analyser === ANALYSER_VERSION;
}

/** Whether another release made the index, or a reindex was cut short. */
export function needsReindex(db: Database): boolean {
  const derivation = readUpkeep(db, "derivation") ?? FIRST_DERIVATION;
  return !isCurrent(derivation) || readUpkeep(db, "reindex") !== null;
}
