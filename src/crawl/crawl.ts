import { DUE_WINDOW_MS } from "../frontier/revisits.js";
import { settleDocument } from "../pages/identity.js";
import { DAY } from "../platform/time.js";
import { sharedDocumentsSince } from "../store/documents.js";
import { enqueueDue, reopenOverBudget, reopenSkipped } from "../store/frontier.js";
import { listingsDue } from "../store/listings.js";
import { forgetVerdictsBefore, listFirstLooks } from "../store/regions.js";
import { CrawlAgenda } from "./agenda.js";
import { assembleCrawl, type Crawl, type CrawlParts } from "./context.js";
import { Scheduler } from "./scheduler.js";
import { VisitFault } from "./visit-fault.js";

/** Templates change, so what second looks found is found afresh after this long. */
const REGION_VERDICT_LIFE_MS = 45 * DAY;

export interface CrawlOptions extends CrawlParts {
  /** Every known page is due. */
  all: boolean;
  /** Stops the crawl at once. The crawl aborts it itself on a fault. */
  stop: AbortController;
}

/** Fetches what is new or due. Tells whether it ran out of work, of allowance, or was stopped. */
export async function crawlSites(options: CrawlOptions): Promise<"done" | "allowance" | "stopped"> {
  const { settings, web, tally, stop, write } = options;
  const crawl = assembleCrawl(options);
  write(() => plan(crawl, options.all));

  const scheduler = new Scheduler({
    agenda: new CrawlAgenda(crawl),
    slots: settings.connections,
    waitFor: (host) => web.client.waitFor(host),
    allowance: () => (settings["max-pages"] ?? Number.POSITIVE_INFINITY) - tally.pagesRead,
    signal: stop.signal,
  });
  try {
    const ending = await scheduler.run();
    await scheduler.drained();
    write(() => conclude(crawl));
    return ending;
  } catch (error) {
    stop.abort(error);
    await scheduler.drained();
    if (error instanceof VisitFault) error.setAside(options.db);
    throw error;
  }
}

/** Fills the frontier and the errands with all that has fallen due. */
function plan({ db, gate, errands, settings, ruleTester }: Crawl, all: boolean): void {
  const now = Date.now();
  const dueBy = all ? Number.MAX_SAFE_INTEGER : now + DUE_WINDOW_MS;
  const sites = gate.sites.all().filter((site) => gate.isActive(site));
  enqueueDue(
    db,
    sites.map((site) => site.id),
    dueBy,
  );
  for (const site of sites) {
    const hasRoom = site.pageCount < site.maxPages || site.kind === "collection";
    if (hasRoom || site.hops > 0) reopenOverBudget(db, site.id);
  }
  if (!settings["adult-filter"]) reopenSkipped(db, ["adult"]);

  forgetVerdictsBefore(db, now - REGION_VERDICT_LIFE_MS);
  for (const look of listFirstLooks(db)) errands.addSecondLook(look);
  for (const listing of listingsDue(db, dueBy)) errands.addListing(listing);
  for (const rule of ruleTester.dueRules()) {
    const sitesOfRule = rule.evidence.map(([url]) => gate.sites.covering(url));
    if (sitesOfRule.some((site) => gate.isActive(site))) errands.addRuleTest(rule);
  }
}

function conclude({ db, tally, troubles, web }: Crawl): void {
  // Only now are the links known that decide which of a page's addresses is shown.
  if (tally.pagesRead + tally.report.aliases > 0) {
    for (const documentId of sharedDocumentsSince(db, tally.startedAt)) {
      settleDocument(db, documentId);
    }
  }
  if (troubles.looksOffline(web.client.totals.answers)) {
    tally.notice(
      "No site answered, so this machine's own network seems to be down. Nothing was changed.",
    );
  } else tally.report.gone += troubles.closeNight(Date.now());
}
