import { isFolderListing } from "../../heuristics/files/folder-listings.js";
import { isAdult } from "../../heuristics/spam/adult.js";
import { farmSigns } from "../../heuristics/spam/link-farms.js";
import { isMostlyTransientTarget } from "../../heuristics/transient-links/verdict.js";
import type { ReadPage } from "../../pages/page.js";
import { retireAddress } from "../../pages/retire.js";
import { type Address, addressesOfHost, updateAddress } from "../../store/addresses.js";
import type { Database } from "../../store/database.js";
import { findHost, getHost, type Host, hostIdFor, updateHost } from "../../store/hosts.js";
import { insertSite, pageCountOf, type Site } from "../../store/sites.js";
import { ownerDomain } from "../../urls/domain.js";
import { partsOf } from "../../urls/parts.js";
import { scopeFor } from "../../urls/scope.js";
import { type Rejection, skipped } from "../../urls/standing.js";
import type { Gatekeeper } from "../gatekeeper.js";

const PAGES_PER_SITE = 20;
const NEW_SITES_PER_CRAWL = 100;
/** However innocent they look, one domain's subdomains do not get all of those. */
const NEW_SITES_PER_DOMAIN = 10;
/** Signs on a domain's subdomains, two for each at most, that condemn all the others. */
const SIGNS_TO_CONDEMN_DOMAIN = 6;
/** A site with this many good pages is not condemned for one bad one. */
const PAGES_TO_STAND_ALONE = 3;

const VERDICTS = {
  "link-farm": skipped(
    "link-farm",
    "It belongs to a link farm: stuffed text, or hosts that only link to each other.",
  ),
  adult: skipped(
    "adult",
    "It belongs to an adult site; the adult-filter setting turns this filter off.",
  ),
};
const ADVERTISER = skipped(
  "transient",
  "Most links to its host come and go between two looks, as adverts do.",
);
const ENOUGH = skipped(
  "budget",
  "This crawl had explored as many new sites as it may; the next goes on.",
);
const LISTING = skipped("trap", "It is an open folder on a site that you did not add.");

/** Samples the sites that the user's sites link to, and keeps out of the bad ones. */
export class Explorer {
  private newSites = 0;
  private readonly newSitesOfDomain = new Map<string, number>();
  private readonly suspects = new Map<string, Map<string, number>>();

  constructor(
    private readonly db: Database,
    private readonly gate: Gatekeeper,
    private readonly filtersAdult: boolean,
  ) {}

  /** Starts an explored site at an address that `parent` links to, or says why not. */
  adopt(address: Address, parent: Site): Site | Rejection {
    const domain = ownerDomain(address.url);
    const ofDomain = this.newSitesOfDomain.get(domain) ?? 0;
    const refusal = this.gate.insistsOn(address.url)
      ? null
      : (this.refuseHost(address) ?? this.refuseAdvertiser(address));
    if (refusal) return refusal;
    if (this.newSites >= NEW_SITES_PER_CRAWL || ofDomain >= NEW_SITES_PER_DOMAIN) return ENOUGH;
    this.newSites++;
    this.newSitesOfDomain.set(domain, ofDomain + 1);

    const { origin, path } = partsOf(address.url);
    // Where a host is shared out by folder, the neighbour is that folder.
    const ownFolder = /^\/[~@][^/]+/.exec(path)?.[0];
    const isShared = !ownFolder && this.gate.sites.hasScopeOnHostOf(address.url);
    const scope = scopeFor(isShared ? address.url : `${origin}${ownFolder ?? ""}/`);
    const site = insertSite(this.db, {
      kind: "explored",
      url: address.url,
      scopes: [scope],
      parentId: parent.id,
      hops: parent.hops - 1,
      maxPages: PAGES_PER_SITE,
    });
    this.gate.sites.put(site);
    return site;
  }

  /** The standing verdict against an explored address's host or domain, or null. */
  refuseHost({ url, hostId }: Address): Rejection | null {
    const domainVerdict = findHost(this.db, ownerDomain(url))?.verdict;
    const verdict =
      getHost(this.db, hostId)?.verdict ?? (domainVerdict === "link-farm" ? domainVerdict : null);
    return verdict && (verdict !== "adult" || this.filtersAdult) ? VERDICTS[verdict] : null;
  }

  /** Why an explored page is not worth having, or null. It may condemn the host or the domain. */
  refusePage(address: Address, site: Site, page: ReadPage): Rejection | null {
    if (isFolderListing(page)) return LISTING;
    const signs = farmSigns({ ...page, url: address.url });
    if (signs > 0) this.suspect(address.url, signs);
    const text = `${page.title}\n${page.text}\n${page.otherText}`;
    const isPornographic = this.filtersAdult && isAdult({ ratings: page.ratings, text });
    const verdict = signs >= 2 ? "link-farm" : isPornographic ? "adult" : null;
    if (!verdict) return this.refuseHost(address);
    if (pageCountOf(this.db, site.id) < PAGES_TO_STAND_ALONE) {
      this.condemn(partsOf(address.url).host, verdict);
    }
    return VERDICTS[verdict];
  }

  private refuseAdvertiser({ url, hostId }: Address): Rejection | null {
    const transientLinks = getHost(this.db, hostId)?.transientLinks ?? 0;
    if (transientLinks === 0) return null;
    const others = addressesOfHost(this.db, partsOf(url).host).filter(
      ({ reason, unproven }) => reason !== "transient" && reason !== "out-of-scope" && !unproven,
    );
    return isMostlyTransientTarget(transientLinks, others.length) ? ADVERTISER : null;
  }

  private suspect(url: string, signs: number): void {
    const domain = ownerDomain(url);
    const hosts = this.suspects.get(domain) ?? new Map<string, number>();
    this.suspects.set(domain, hosts.set(partsOf(url).host, Math.min(signs, 2)));
    if ([...hosts.values()].reduce((sum, count) => sum + count) < SIGNS_TO_CONDEMN_DOMAIN) return;
    for (const host of [domain, ...hosts.keys()]) this.condemn(host, "link-farm");
  }

  private condemn(host: string, verdict: NonNullable<Host["verdict"]>): void {
    updateHost(this.db, hostIdFor(this.db, host), { verdict });
    for (const address of addressesOfHost(this.db, host)) {
      if (address.documentId === null || this.gate.sites.get(address.siteId)?.kind !== "explored") {
        continue;
      }
      retireAddress(this.db, address, VERDICTS[verdict]);
      updateAddress(this.db, address, { priority: null, dueAt: null });
    }
  }
}
