import type { Database } from "../store/database.js";
import { listSites, type Site, updateSite } from "../store/sites.js";
import { type AddedSite, addSite, readAddress } from "./add-site.js";
import { matchingSite } from "./find-site.js";

/**
 * Adds a site as a member of a collection, with which it will be removed. One that the user has
 * already stays theirs. Needs an open transaction.
 */
export function addImportedSite(
  db: Database,
  collection: Site,
  typed: string,
  options: { name?: string; allowPrivate: boolean },
): Pick<AddedSite, "site" | "created"> {
  const known = matchingSite(db, readAddress(typed).url, "site");
  const gainsLeave = options.allowPrivate && !known?.allowPrivate;
  if (known?.kind === "site" && !gainsLeave) return { site: known, created: false };

  const { site, created } = addSite(db, typed, options);
  const parentId = created ? collection.id : (known?.parentId ?? null);
  updateSite(db, site.id, { parentId });
  return { site: { ...site, parentId }, created };
}

export function membersOf(db: Database, collection: Site): Site[] {
  return listSites(db, "site").filter((site) => site.parentId === collection.id);
}
