import { privateBookmarkHosts } from "../store/bookmarks.js";
import type { Database } from "../store/database.js";
import { listSites } from "../store/sites.js";
import { partsOf } from "../urls/parts.js";
import { withoutWww } from "../urls/patterns.js";

/** The hosts that the user named, which alone may be private addresses. A port is part of a host. */
export function usersHosts(db: Database): Set<string> {
  const sites = listSites(db).filter((site) => site.allowPrivate && site.kind !== "collection");
  const named = [...sites.map((site) => partsOf(site.url).host), ...privateBookmarkHosts(db)];
  return new Set(named.map(withoutWww));
}
