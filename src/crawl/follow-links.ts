import { logQuality } from "../extract/quality.js";
import { MAX_URL_LENGTH } from "../fetch/limits.js";
import { readRobotsDirectives } from "../fetch/robots-directives.js";
import { linkMerit } from "../frontier/merit.js";
import { isFolderListing, refuseListingEntry } from "../heuristics/files/folder-listings.js";
import type { ReadLink, ReadPage } from "../pages/page.js";
import { type Address, settledAddressId, type Via } from "../store/addresses.js";
import type { OutgoingLinks } from "../store/links.js";
import { addressesHeldBy, markPaidOff } from "../store/regions.js";
import type { Site } from "../store/sites.js";
import { unwrapProxy } from "../urls/proxies.js";
import { type Rejection, skipped } from "../urls/standing.js";
import type { Crawl } from "./context.js";
import { ACTS } from "./gatekeeper.js";
import { followOnHope, type Sighting, sight } from "./sightings.js";

const NOFOLLOW = skipped("robots", "Every link to it so far is marked nofollow.");

export interface LinkSource {
  address: Address;
  site: Site;
  page: ReadPage;
  /** How its links are to be remembered. */
  via: Via;
}

export interface FollowedLinks {
  outgoing: OutgoingLinks;
  /** Addresses that were new, and are to be fetched. */
  found: Address[];
}

/** Gives each of a page's links a status, and queues those worth following. */
export function followLinks(crawl: Crawl, { address, site, page, via }: LinkSource): FollowedLinks {
  const pageForbids = readRobotsDirectives(page.robotsDirectives).nofollow;
  const isListing = isFolderListing(page);
  const listedFolder = page.copy.url.replace(/[^/]*(\?.*)?$/, "");
  const trustOf = crawl.linkTrust.forPage(address, page.links);
  const depth = address.depth + 1;
  const fromBarrenPage = via === "barren-link" || via === "copy-link";
  const merit = linkMerit({ sourceLogQuality: logQuality(page.measures), depth, fromBarrenPage });
  const result: FollowedLinks = { outgoing: new Map(), found: [] };

  function idOf(url: string, mention: () => Partial<Sighting>): number {
    const settled = settledAddressId(crawl.db, url);
    if (settled !== undefined) return settled;
    const seen = sight(crawl, { url, via, depth, merit, source: site, ...mention() });
    if (seen.isNew && seen.address.status === "queued") result.found.push(seen.address);
    return seen.address.id;
  }

  function objectionTo(link: ReadLink): Rejection | null {
    if (link.acts) return ACTS;
    if (pageForbids || link.nofollow) return NOFOLLOW;
    return isListing && link.url.startsWith(listedFolder) ? refuseListingEntry(link.url) : null;
  }

  for (const link of page.links) {
    // Such an address is never stored whole: a page could fill the disk with them.
    if (link.url.length > MAX_URL_LENGTH * 8) continue;
    const target = unwrapProxy(link.url);
    if (target) idOf(link.url, () => ({ objection: proxyFor(target) }));
    const id = idOf(target ?? link.url, () => {
      const objection = objectionTo(link);
      return {
        objection,
        requestUrl: target ? null : link.requestUrl,
        mayExplore: !isListing,
        trust: () => trustOf(link),
        ...(objection === NOFOLLOW && { via: "nofollow-link" }),
      };
    });
    result.outgoing.set(id, link.text);
  }
  // The canonical address is fetched so that its content can be compared; it is never just believed.
  if (page.canonical && !pageForbids) {
    idOf(page.canonical, () => ({ depth: address.depth, via: "link" }));
  }
  if (address.unproven) rewardHope(crawl, address, page);
  return result;
}

function proxyFor(target: string): Rejection {
  return skipped(
    "proxy",
    `It is a web proxy's address for ${target}, which is judged in its place.`,
  );
}

/** A page followed on hope that links back into the sites is no advert, so its fellows may go too. */
function rewardHope(crawl: Crawl, address: Address, page: ReadPage): void {
  const { db, gate } = crawl;
  if (!page.links.some((link) => gate.sites.covering(link.url))) return;
  for (const regionId of markPaidOff(db, address.id)) {
    for (const held of addressesHeldBy(db, regionId)) {
      if (gate.sites.covering(held.url)) followOnHope(crawl, held);
    }
  }
}
