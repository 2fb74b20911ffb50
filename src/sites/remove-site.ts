import * as frontier from "../frontier/frontier.js";
import { finishIndex } from "../index/finish-index.js";
import { handOver, settleDocument } from "../pages/identity.js";
import { removeDocument } from "../pages/remove-document.js";
import {
  type Address,
  addressesOfDocument,
  addressIdsOfSite,
  getAddress,
  hopsOf,
} from "../store/addresses.js";
import { bookmarksAt, deleteBookmarksOf } from "../store/bookmarks.js";
import type { Database } from "../store/database.js";
import { getDocument } from "../store/documents.js";
import { deleteUnusedHosts } from "../store/hosts.js";
import { linkSources } from "../store/links.js";
import { compactSearchIndex } from "../store/search/maintenance.js";
import { countPages } from "../store/site-counts.js";
import { deleteSite, getSite, listSites, type Site } from "../store/sites.js";
import { returnFreeSpace } from "../store/space.js";
import { SiteMap } from "./site-map.js";

/** Compacting rewrites the whole index. What a smaller site leaves in it goes with ordinary merging. */
const SHARE_WORTH_COMPACTING = 0.02;

/**
 * Removes a site, a collection or a page, with the sites explored from it or imported with it. A
 * page that another site or a bookmark also holds stays. Gives the number of pages removed.
 */
export function removeSite(db: Database, siteId: number): number {
  return db.transaction(() => {
    const site = getSite(db, siteId);
    if (!site) return 0;
    const family = familyOf(site, listSites(db));
    for (const id of deleteBookmarksOf(db, siteId)) forgetBookmark(db, id, siteId);
    for (const { id } of family) deleteSite(db, id);
    const remaining = new SiteMap(listSites(db));
    const lost = family.map((member) => releaseAddresses(db, member, "all", remaining));
    if (site.kind !== "explored") deleteUnusedHosts(db);
    return lost.reduce((sum, pages) => sum + pages, 0);
  });
}

/** A site after all that descend from it. */
function familyOf(site: Site, sites: Site[]): Site[] {
  const children = sites.filter((other) => other.parentId === site.id);
  return [...children.flatMap((child) => familyOf(child, sites)), site];
}

/** Gives up a site's addresses: to whoever else holds them, or for good. Counts the pages lost. */
export function releaseAddresses(
  db: Database,
  site: Site,
  which: "all" | "outside-scope",
  sites = new SiteMap(listSites(db)),
): number {
  const orphans: number[] = [];
  let removed = 0;
  for (const id of addressIdsOfSite(db, site.id)) {
    const address = getAddress(db, id);
    if (!address || (which === "outside-scope" && address.via === "seed")) continue;
    const heir = sites.covering(address.url)?.id ?? otherHolder(db, address, site.id);
    if (heir === site.id) continue;
    if (heir === undefined) {
      orphans.push(id);
      if (dropPage(db, address)) removed++;
    } else {
      frontier.moveToSite(db, address, heir);
      if (address.via === "seed") frontier.demote(db, address);
      if (address.documentId !== null) settleDocument(db, address.documentId);
    }
  }
  // Only now, with the site's own links gone, is it known which addresses others still link to.
  for (const id of orphans) forgetAddress(db, id);
  return removed;
}

/** A collection that has the address, or another site whose start or bookmark redirects to it. */
function otherHolder(db: Database, address: Address, leavingId: number): number | undefined {
  const siblings = address.documentId === null ? [] : addressesOfDocument(db, address.documentId);
  const leadHere = siblings.filter((other) => hopsOf(other).at(-1)?.to === address.url);
  return (
    [address, ...leadHere].flatMap(({ id }) => bookmarksAt(db, id))[0]?.siteId ??
    leadHere.find((other) => other.via === "seed" && other.siteId !== leavingId)?.siteId
  );
}

function forgetBookmark(db: Database, addressId: number, collectionId: number): void {
  const address = getAddress(db, addressId);
  if (!address || bookmarksAt(db, addressId).length > 0) return;
  if (address.via === "bookmark") frontier.demote(db, address);
  const document = address.documentId === null ? undefined : getDocument(db, address.documentId);
  if (document?.type === "bookmark" && address.siteId !== collectionId)
    removeDocument(db, document.id);
  else if (document) settleDocument(db, document.id);
}

function dropPage(db: Database, address: Address): boolean {
  const document = address.documentId === null ? undefined : getDocument(db, address.documentId);
  frontier.detach(db, address);
  if (document?.addressId !== address.id || handOver(db, document.id)) return false;
  // Whatever led to it, by a redirect or a rule, must now find its own way.
  for (const other of addressesOfDocument(db, document.id)) {
    frontier.detach(db, other);
    frontier.unhide(db, other);
    frontier.enqueue(db, other);
  }
  removeDocument(db, document.id);
  return document.goneAt === null;
}

function forgetAddress(db: Database, id: number): void {
  const address = getAddress(db, id);
  const [source] = linkSources(db, id, 1);
  if (address && source) frontier.disown(db, address, source.siteId);
  else frontier.forget(db, id);
}

/** Removes a site, and then gives its space back. Call it outside any transaction. */
export async function removeSiteForGood(db: Database, siteId: number): Promise<number> {
  const pages = removeSite(db, siteId);
  await finishIndex(db);
  if (pages >= countPages(db) * SHARE_WORTH_COMPACTING) compactSearchIndex(db);
  else returnFreeSpace(db);
  return pages;
}
