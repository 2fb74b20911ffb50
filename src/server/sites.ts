import type { Preferences } from "../contract/sites.js";
import type { Database } from "../store/database.js";
import { listPatterns } from "../store/host-preferences.js";
import { getSite, type Site } from "../store/sites.js";
import { Refusal } from "./refusal.js";

export function requireSite(db: Database, id: number): Site {
  const site = getSite(db, id);
  if (!site) throw new Refusal(404, "That site is not there any more: look at the list of sites.");
  return site;
}

export function listPreferences(db: Database): Preferences {
  return { blocked: listPatterns(db, "block"), preferred: listPatterns(db, "prefer") };
}
