import { retireAddress } from "../pages/retire.js";
import { holdsLivePage } from "../pages/store-page.js";
import { DAY } from "../platform/time.js";
import { OUT_OF_SCOPE } from "../sites/remove-site.js";
import { type Address, updateAddress } from "../store/addresses.js";
import { getDocument } from "../store/documents.js";
import type { Site } from "../store/sites.js";
import type { Rejection } from "../urls/standing.js";
import type { Crawl } from "./context.js";
import { ACTS } from "./gatekeeper.js";

/** A dead link that a budget keeps from being tried again waits this long for another chance. */
const OVER_BUDGET_RETRY_MS = 30 * DAY;

/**
 * Decides, as an address leaves the frontier, whether it is fetched. Gives its site if so;
 * otherwise it has recorded why not.
 */
export async function admit(crawl: Crawl, address: Address): Promise<Site | null> {
  const site = crawl.write(() => siteToFetchFor(crawl, address));
  if (!site) return null;
  const isUsersChoice = isNamedByUser(address) || crawl.gate.insistsOn(address.url);
  if (!isUsersChoice && (await crawl.ruleRouter.hides(address))) {
    crawl.tally.report.aliases++;
    return null;
  }
  if (hasLivePage(crawl, address)) return site;

  const isUntried = address.fetchedAt === null;
  const refusal =
    (isUntried && !isUsersChoice ? crawl.shapes.refuseEndless(address) : null) ??
    crawl.budgets.refuse(address, site);
  if (!refusal) return site;
  crawl.write(() => {
    if (address.status === "dead") putOff(crawl, address, OVER_BUDGET_RETRY_MS);
    else turnAway(crawl, address, refusal);
  });
  return null;
}

export function isNamedByUser({ via }: Address): boolean {
  return via === "seed" || via === "bookmark";
}

export function hasLivePage({ db }: Crawl, { documentId }: Address): boolean {
  const document = documentId === null ? undefined : getDocument(db, documentId);
  return document !== undefined && holdsLivePage(document);
}

function siteToFetchFor(crawl: Crawl, address: Address): Site | null {
  const { gate, explorer } = crawl;
  const owner = gate.sites.get(address.siteId);
  const forbidden = gate.forbids(address.url);
  // A blocked page is not deleted, and a paused site loses nothing: both simply wait.
  if (!gate.isActive(owner) || (forbidden && address.documentId !== null)) {
    return putOff(crawl, address, 0);
  }
  if (forbidden) return turnAway(crawl, address, forbidden);
  // An old bookmark may well be an unsubscribe link. It stays searchable without being fetched.
  const acts = address.via === "bookmark" && gate.distrusts(address.url) === ACTS;
  if (acts) return turnAway(crawl, address, ACTS);

  const isHeldAlready = isNamedByUser(address) || address.documentId !== null;
  const covering = address.via === "seed" ? owner : gate.sites.covering(address.url);
  const site =
    covering ??
    (isHeldAlready ? owner : owner.hops > 0 ? explorer.adopt(address, owner) : OUT_OF_SCOPE);
  if ("reason" in site) return turnAway(crawl, address, site);
  if (site.id !== address.siteId) updateAddress(crawl.db, address, { siteId: site.id });
  if (!gate.isActive(site)) return putOff(crawl, address, 0);

  const isFiltered =
    site.kind === "explored" && !isNamedByUser(address) && !gate.insistsOn(address.url);
  const verdict = isFiltered ? explorer.refuseHost(address) : null;
  return verdict ? turnAway(crawl, address, verdict) : site;
}

function putOff({ db }: Crawl, address: Address, waitMs: number): null {
  updateAddress(db, address, { priority: null, dueAt: Date.now() + waitMs });
  return null;
}

function turnAway({ db, tally }: Crawl, address: Address, rejection: Rejection): null {
  tally.rejection(rejection);
  retireAddress(db, address, rejection);
  updateAddress(db, address, { priority: null, dueAt: null });
  return null;
}
