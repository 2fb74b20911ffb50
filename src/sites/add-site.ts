import { MAX_URL_LENGTH } from "../fetch/limits.js";
import * as frontier from "../frontier/frontier.js";
import { PRIORITY } from "../frontier/priority.js";
import { settleDocument } from "../pages/identity.js";
import { UsageError } from "../platform/errors.js";
import { addressesOfHost } from "../store/addresses.js";
import type { Database } from "../store/database.js";
import { insertSite, listSites, type Site, updateSite } from "../store/sites.js";
import { partsOf } from "../urls/parts.js";
import { bareAddress } from "../urls/patterns.js";
import { inScope, scopeFor } from "../urls/scope.js";
import { parseTypedAddress, type TypedAddress } from "../urls/typed-address.js";
import { matchingSite } from "./find-site.js";
import { releaseAddresses, removeSite } from "./remove-site.js";
import { SiteMap } from "./site-map.js";

export const DEFAULT_MAX_PAGES = 5000;

export interface SiteOptions {
  kind?: "site" | "page" | "sample";
  /** An address prefix, or a path on the site's host, in place of the address's own folder. */
  scope?: string;
  hops?: number;
  maxPages?: number;
  name?: string;
  /** False for a site that came from a file, whose hosts the user has not looked at. */
  allowPrivate?: boolean;
}

export interface AddedSite {
  site: Site;
  /** False if it was there already, and only its options have changed. */
  created: boolean;
}

export function readAddress(typed: string): TypedAddress {
  const address = parseTypedAddress(typed);
  if (address && address.url.length <= MAX_URL_LENGTH) return address;
  throw new UsageError(
    `"${typed.slice(0, 200)}" is not a web address: write it like https://example.org/blog/.`,
  );
}

/** Adds a site or changes its options, and fetches nothing. The samples go when a real site comes. */
export function addSite(db: Database, typed: string, options: SiteOptions = {}): AddedSite {
  const address = readAddress(typed);
  const chosenScope =
    options.scope === undefined ? undefined : readScope(options.scope, address.url);
  return db.transaction(() => {
    if (options.kind !== "sample") removeSamples(db);
    const known = matchingSite(
      db,
      address.url,
      options.kind === "page" ? "page" : "site",
      chosenScope,
    );
    const site = known
      ? changeSite(db, known, options, chosenScope)
      : createSite(db, address, options, chosenScope);
    if (site.scopes.length > 0) claimAddresses(db, site);
    plantSeed(db, site);
    return { site, created: !known || known.kind === "explored" };
  });
}

export function removeSamples(db: Database): void {
  for (const site of listSites(db, "sample")) removeSite(db, site.id);
}

/** Makes a site's start the first thing that the next crawl asks of it. */
export function plantSeed(db: Database, site: Site): void {
  const seed = frontier.findOrAdd(db, { url: site.url, siteId: site.id, via: "seed" });
  frontier.markSeed(db, seed, site.id);
  if (seed.documentId !== null) settleDocument(db, seed.documentId);
  // A page that came from an archive has never been due.
  if (seed.status !== "indexed" || seed.dueAt === null) frontier.enqueue(db, seed, PRIORITY.seed);
}

function readScope(typed: string, url: string): string {
  const prefix = parseTypedAddress(typed.startsWith("/") ? partsOf(url).origin + typed : typed);
  if (prefix) return bareAddress(prefix.url);
  throw new UsageError(
    `"${typed}" is not a scope: write it like https://example.org/blog/ or /blog/.`,
  );
}

function createSite(
  db: Database,
  address: TypedAddress,
  options: SiteOptions,
  scope?: string,
): Site {
  const { kind = "site", hops = 0, maxPages = DEFAULT_MAX_PAGES, name = null } = options;
  return insertSite(db, {
    kind,
    name,
    hops,
    maxPages,
    url: address.url,
    scopes: kind === "page" ? [] : [scope ?? scopeFor(address.url)],
    schemeGuessed: address.schemeGuessed ? 1 : 0,
    allowPrivate: options.allowPrivate === false ? 0 : 1,
  });
}

function changeSite(db: Database, before: Site, options: SiteOptions, scope?: string): Site {
  const isAdopted = before.kind === "explored";
  const kind = options.kind ?? "site";
  const ownScopes =
    isAdopted || before.scopes.length === 0 ? [scopeFor(before.url)] : before.scopes;
  const changes = {
    kind,
    scopes: kind === "page" ? [] : scope === undefined ? ownScopes : [scope],
    hops: options.hops ?? before.hops,
    maxPages: options.maxPages ?? (isAdopted ? DEFAULT_MAX_PAGES : before.maxPages),
    allowPrivate: options.allowPrivate === false ? before.allowPrivate : 1,
    parentId: null,
  } satisfies Partial<Site>;
  updateSite(db, before.id, changes);

  const site = { ...before, ...changes };
  const hasNewScope = String(site.scopes) !== String(before.scopes);
  if (hasNewScope && !isAdopted) releaseAddresses(db, site, "outside-scope");
  if (hasNewScope || isAdopted || site.hops > before.hops) frontier.rereadSite(db, site.id);
  return site;
}

/** Takes over the known addresses that fall in a site's scope, and reopens those that were shut out. */
function claimAddresses(db: Database, site: Site): void {
  const hosts = new Set(site.scopes.map((scope) => scope.slice(0, scope.indexOf("/"))));
  const addresses = [...hosts]
    .flatMap((host) => [...addressesOfHost(db, host), ...addressesOfHost(db, `www.${host}`)])
    .filter((address) => site.scopes.some((scope) => inScope(address.url, scope)));
  if (addresses.length === 0) return;

  const sites = new SiteMap(listSites(db));
  for (const address of addresses) {
    if (address.via === "seed" || sites.covering(address.url)?.id !== site.id) continue;
    const isMoving = address.siteId !== site.id;
    frontier.moveToSite(db, address, site.id);
    if (isMoving && address.documentId !== null) settleDocument(db, address.documentId);
    const wasFiltered = ["out-of-scope", "adult", "link-farm", "private-address"].includes(
      address.reason ?? "",
    );
    const isArchived = address.via === "archive" && address.dueAt === null;
    if (isArchived || (wasFiltered && address.via !== "nofollow-link"))
      frontier.enqueue(db, address);
  }
  for (const other of listSites(db, "explored")) {
    if (sites.covering(other.url)?.id === site.id && other.pageCount === 0) {
      removeSite(db, other.id);
    }
  }
}
