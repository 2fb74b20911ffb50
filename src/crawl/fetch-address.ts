import type { Retrieval, RetrieveOptions } from "../fetch/retrieval.js";
import { wallAtAddress } from "../heuristics/walls/walls.js";
import { wallRejection } from "../pages/refuse-page.js";
import { plantSeed } from "../sites/add-site.js";
import { OUT_OF_SCOPE } from "../sites/remove-site.js";
import { type Address, deleteAddress, hopsOf, updateAddress } from "../store/addresses.js";
import { type Site, updateSite } from "../store/sites.js";
import { unwrapProxy } from "../urls/proxies.js";
import { type Hop, isFarmHop } from "../urls/redirects.js";
import { type Rejection, skipped } from "../urls/standing.js";
import { isNamedByUser } from "./admit.js";
import type { Crawl } from "./context.js";

const TO_PROXY = skipped("proxy", "It redirects to a web proxy.");

/** Whether the address is where a site starts, whose redirects may widen the site's scope. */
export function isSiteStart(address: Address, site: Site): boolean {
  return address.url === site.url;
}

/** Fetches an address, following the redirects that it may. Null if its site starts over on http. */
export async function fetchAddress(
  crawl: Crawl,
  address: Address,
  site: Site,
): Promise<Retrieval | null> {
  const { retriever } = crawl.web;
  const { etag, lastModified, requestUrl } = address;
  const options: RetrieveOptions = {
    vet: (_, hop) => hop && refuseHop(crawl, address, site, hop),
    validators: { etag, lastModified, url: hopsOf(address).at(-1)?.to ?? address.url },
  };

  // Until a page has come, the normal form is tried first; after, whichever spelling worked.
  const isProven = address.documentId !== null && address.fetchedAt !== null;
  const got = await retriever.page((isProven && requestUrl) || address.url, options);
  if (
    got.kind === "stopped" &&
    got.hostFault === "no-connection" &&
    fallBackToHttp(crawl, address, site)
  ) {
    return null;
  }
  if (isProven || requestUrl === null) return got;
  const second =
    got.kind === "stopped" && got.status ? await retriever.page(requestUrl, options) : got;
  if (second !== got && second.kind === "page") return second;
  crawl.write(() => updateAddress(crawl.db, address, { requestUrl: null }));
  return got;
}

function refuseHop({ gate }: Crawl, address: Address, site: Site, hop: Hop): Rejection | null {
  const forbidden = gate.forbids(hop.to);
  if (forbidden) return forbidden;
  const doubt = gate.distrusts(hop.to);
  if (!doubt && (gate.sites.covering(hop.to) || hop.to === address.url)) return null;

  // A wall that is not looked at must still be known for one, or the page behind it would be lost.
  const wall = wallAtAddress(hop.to);
  if (wall) return wallRejection(wall);
  if (doubt) return doubt;
  if (unwrapProxy(hop.to) && !gate.insistsOn(hop.to)) return TO_PROXY;
  // What the user named, and what that has led to, may have moved anywhere.
  const roams = isNamedByUser(address) || isSiteStart(address, site) || site.scopes.length === 0;
  return roams || isFarmHop(hop) ? null : OUT_OF_SCOPE;
}

/** A site that was added with no scheme, and cannot be reached by https, is tried by http. */
function fallBackToHttp({ db, gate, write }: Crawl, address: Address, site: Site): boolean {
  if (!site.schemeGuessed || !isSiteStart(address, site) || address.documentId !== null) {
    return false;
  }
  if (!site.url.startsWith("https:")) return false;
  write(() => {
    const moved = { ...site, url: site.url.replace("https:", "http:") };
    updateSite(db, site.id, { url: moved.url });
    gate.sites.put(moved);
    deleteAddress(db, address.id);
    plantSeed(db, moved);
  });
  return true;
}
