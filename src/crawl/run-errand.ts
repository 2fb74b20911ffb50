import { lookedLinks } from "../heuristics/transient-links/link-trust.js";
import { TRANSIENT } from "../heuristics/transient-links/second-looks.js";
import { MINUTE, SECOND } from "../platform/time.js";
import { findFirstLook, saveFirstLook } from "../store/regions.js";
import type { Crawl } from "./context.js";
import type { Errand } from "./deferred-tasks.js";
import { readListing } from "./listings/read-listing.js";

/** Between looks further apart than the pause and this, real links change too. */
const STALE_LOOK_MS = 10 * MINUTE;

export function runErrand(crawl: Crawl, errand: Errand): Promise<void> {
  switch (errand.kind) {
    case "listing":
      return readListing(crawl, errand.listing);
    case "rule-test":
      return crawl.ruleTester.retest(errand.rule);
    case "second-look":
      return takeSecondLook(crawl, errand.url);
  }
}

async function takeSecondLook(crawl: Crawl, url: string): Promise<void> {
  const { db, tally, gate } = crawl;
  const first = findFirstLook(db, url);
  if (!first) return;
  const site = gate.sites.get(first.siteId);
  if (!site) return crawl.secondLooks.abandon(first);
  if (!gate.isActive(site)) return;

  const isStale =
    Date.now() - first.lookedAt > crawl.settings["recheck-after"] * SECOND + STALE_LOOK_MS;
  const fresh = isStale ? await crawl.look(url) : undefined;
  if (fresh?.kind === "page") {
    const look = { ...first, links: lookedLinks(fresh.page.links), lookedAt: Date.now() };
    crawl.write(() => saveFirstLook(db, look));
    return crawl.errands.addSecondLook(look);
  }
  const { discarded, retracted, heldUp } = await crawl.secondLooks.take(first);
  tally.rejection(TRANSIENT, discarded);
  tally.report.new = Math.max(0, tally.report.new - retracted);
  if (heldUp) crawl.linkTrust.noteWait(first.hostId);
}
