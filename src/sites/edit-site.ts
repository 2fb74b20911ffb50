import * as frontier from "../frontier/frontier.js";
import { Failure } from "../platform/errors.js";
import type { Database } from "../store/database.js";
import { getSite, type Site, updateSite } from "../store/sites.js";

export interface SiteEdit {
  maxPages?: number;
  hops?: number;
  /** A paused site keeps its pages in the results, and is not crawled. */
  paused?: boolean;
}

export function editSite(db: Database, siteId: number, edit: SiteEdit): Site {
  return db.transaction(() => {
    const site = getSite(db, siteId);
    if (!site) throw new Failure("That site is not there any more: look at the list of sites.");
    const changes = {
      maxPages: edit.maxPages ?? site.maxPages,
      hops: edit.hops ?? site.hops,
      paused: (edit.paused ?? site.paused) ? 1 : 0,
    } as const;
    updateSite(db, siteId, changes);
    if (changes.hops > site.hops) frontier.rereadSite(db, siteId);
    return { ...site, ...changes };
  });
}
