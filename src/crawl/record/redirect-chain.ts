// What a redirect path that ended in a page adds to the records. Both need the crawl's transaction.

import * as frontier from "../../frontier/frontier.js";
import type { SiteMap } from "../../sites/site-map.js";
import type { Address } from "../../store/addresses.js";
import type { Database } from "../../store/database.js";
import { isSiteStart, type Site, updateSite } from "../../store/sites.js";
import { fallbackSpelling } from "../../urls/normalise.js";
import { partsOf } from "../../urls/parts.js";
import { bareAddress } from "../../urls/patterns.js";
import { isFarmHop } from "../../urls/redirects.js";
import { scopeFor } from "../../urls/scope.js";
import type { Visit } from "../checks/response-checks.js";

/** Takes in where a site's start has moved to, and the farm of servers that stands behind a host. */
export function widenScope(db: Database, sites: SiteMap, { address, site, got }: Visit): Site {
  const { finalUrl, hops } = got;
  if (site.scopes.length === 0 || finalUrl === address.url || sites.covering(finalUrl)) {
    return site;
  }
  const farmHop = hops.find(isFarmHop);
  if (!farmHop && !isSiteStart(address, site)) return site;

  const scope =
    farmHop?.to === finalUrl
      ? bareAddress(partsOf(finalUrl).origin + sites.folderOf(address.url))
      : scopeFor(finalUrl);
  if (site.scopes.includes(scope)) return site;
  const widened = { ...site, scopes: [...site.scopes, scope] };
  updateSite(db, site.id, { scopes: widened.scopes });
  sites.put(widened);
  return widened;
}

/** Every address on the way to a page, each stored with the rest of the path from it. */
export function recordChain(db: Database, sites: SiteMap, visit: Visit): [Address, ...Address[]] {
  const { address: start, got } = visit;
  const urls = new Set(got.hops.map((hop) => hop.to));
  urls.delete(start.url);
  const targets = [...urls].map((url) => recordTarget(db, sites, visit, url));
  for (const address of [start, ...targets]) {
    // A bounce that ends where it began is no redirect.
    const firstHop =
      address.url === got.finalUrl ? -1 : got.hops.findIndex((hop) => hop.from === address.url);
    frontier.noteRedirects(db, address, firstHop < 0 ? [] : got.hops.slice(firstHop));
  }
  return [start, ...targets];
}

function recordTarget(db: Database, sites: SiteMap, visit: Visit, url: string): Address {
  const { address: start, site, got } = visit;
  const { depth, merit } = start;
  const siteId = (sites.covering(url) ?? site).id;
  const address = frontier.findOrAdd(db, { url, siteId, via: "redirect", depth, merit });
  frontier.markRedirectTarget(db, address, start, siteId);
  // A server that itself doubles a slash may well need it.
  const doublesSlash = url === got.finalUrl && partsOf(got.finalSpelling).path.includes("//");
  frontier.noteSpelling(
    db,
    address,
    doublesSlash ? fallbackSpelling(got.finalSpelling, url) : null,
  );
  return address;
}
