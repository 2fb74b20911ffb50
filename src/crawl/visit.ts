import { isoTime } from "../platform/time.js";
import { type Address, getAddress, updateAddress } from "../store/addresses.js";
import { partsOf } from "../urls/parts.js";
import { admit, hasLivePage } from "./admit.js";
import type { Crawl } from "./context.js";
import { fetchAddress, isSiteStart } from "./fetch-address.js";
import { judgeVisit, type Verdict, type Visit } from "./judge-visit.js";
import { findListings } from "./listings/find-listings.js";
import { applyNewRobotsRules } from "./new-robots-rules.js";
import { recordPage, recordPassage, recordUnchanged } from "./record-page.js";
import { recordRejection } from "./record-setback.js";
import { blame } from "./visit-fault.js";

/** One address from the frontier: admit, fetch, judge, record, learn. */
export async function visitAddress(crawl: Crawl, address: Address): Promise<void> {
  const site = await admit(crawl, address);
  if (!site) return;

  crawl.tally.report.current = address.url;
  const got = await fetchAddress(crawl, address, site);
  if (!got) return;
  if (got.kind === "postponed") return crawl.write(() => postpone(crawl, address, got));

  const visit = { address, site, got };
  const verdict = await judgeVisit(crawl, visit);
  if (verdict.kind !== "outage") {
    await findListings(crawl, visit);
    if (isSiteStart(address, site)) await applyNewRobotsRules(crawl, visit);
  }
  const sharedDocument = crawl.write(() => {
    // Blamed here, since a failed write is then thrown by every other visit in hand too.
    try {
      return record(crawl, visit, verdict);
    } catch (error) {
      return blame(address)(error);
    }
  });

  if (sharedDocument !== null) await crawl.ruleLearner.learnFrom(address, sharedDocument);
  if (address.status === "dead") await crawl.ruleTester.testAfterDeath(address);
}

/** Gives the page's document if other addresses may give it too. */
function record(crawl: Crawl, visit: Visit, verdict: Verdict): number | null {
  const { address, got } = visit;
  // While it was being fetched, the user or another host's visit may have changed its row.
  const current = getAddress(crawl.db, address.id);
  if (current?.url !== address.url) return null;
  Object.assign(address, current);

  if (verdict.kind === "rejection" || verdict.kind === "outage") {
    recordRejection(crawl, visit, verdict);
    return null;
  }
  crawl.troubles.notePage(partsOf(address.url).host);
  if (verdict.kind === "unchanged") recordUnchanged(crawl, visit);
  else if (verdict.kind === "pass-through")
    recordPassage(crawl, visit, verdict.content, verdict.rejection);
  else {
    // Another host of the site may have filled its budget meanwhile; the next turn records that.
    if (!hasLivePage(crawl, address) && crawl.budgets.refuse(address, visit.site)) return null;
    const { outcome, documentId } = recordPage(crawl, visit, verdict.content);
    if (outcome === "copy" || got.hops.length > 0) return documentId;
  }
  return null;
}

/** The address stays in the frontier, and its host waits with it. */
function postpone(
  crawl: Crawl,
  address: Address,
  { host, until }: { host: string; until: number },
): void {
  crawl.troubles.closeUntil(host, until);
  crawl.tally.notice(`${host} asked Byway to wait until ${isoTime(until)}.`);
  // A redirect met the waiting host, which must not hold up this address's own.
  if (host !== partsOf(address.url).host) {
    updateAddress(crawl.db, address, { priority: null, dueAt: Math.ceil(until) });
  }
}
