import type { PageContent } from "../fetch/retrieval.js";
import { settleDocument } from "../pages/identity.js";
import { replaceLinks } from "../pages/links.js";
import { retireAddress } from "../pages/retire.js";
import { type StoredPage, storePage } from "../pages/store-page.js";
import { type Address, updateAddress, type Via } from "../store/addresses.js";
import { updateDocument } from "../store/documents.js";
import type { Rejection } from "../urls/standing.js";
import { hasLivePage } from "./admit.js";
import type { Crawl } from "./context.js";
import { followLinks } from "./follow-links.js";
import type { Visit } from "./judge-visit.js";
import { planNextVisit } from "./next-visit.js";
import { recordChain, widenScope } from "./redirect-chain.js";

/** New links this near a site's start, on a page read before, are its new posts. */
const FRESH_DEPTH = 1;

/** Stores a page under its addresses, follows its links, and plans the next visit. */
export function recordPage(crawl: Crawl, visit: Visit, content: PageContent): StoredPage {
  const { db, tally, shapes, budgets } = crawl;
  const { address } = visit;
  const { page, validators } = content;
  const site = widenScope(crawl, visit);
  const isFirstVisit = !hasLivePage(crawl, address);
  const chain = recordChain(crawl, visit);
  const stored = storePage(db, chain, page, Date.now());
  const { outcome, documentId } = stored;

  const isOriginal = outcome === "new" || outcome === "changed";
  const saidNew = isOriginal && (shapes.saysNew(address, page) || outcome === "changed");
  const via = outcome === "copy" ? "copy-link" : linkVia(address, isFirstVisit, saidNew);
  // A copy reached only through copies leads to nothing but more of them.
  const follows = stored.isSaved || address.via !== "copy-link";
  const links = follows ? followLinks(crawl, { address, site, page, via }) : undefined;
  if (links && stored.isSaved) replaceLinks(db, documentId, links.outgoing);
  const found = links?.found ?? [];

  const isAlias = outcome === "copy" || (isFirstVisit && outcome === "unchanged");
  if (isAlias) tally.report.aliases++;
  else tally.report[outcome]++;
  if (isFirstVisit) shapes.recordPage(address, page, { saidNew, isKept: outcome === "new", found });
  if (isFirstVisit && outcome === "copy") budgets.noteFruitless(site);
  if (outcome === "new") {
    budgets.trim(address, site);
    crawl.twins.hastenTwinsOf(address);
  }

  const hasNewPosts = via === "fresh-link" && found.some(({ unproven }) => !unproven);
  planNextVisit(db, chain, { site, changed: isOriginal || hasNewPosts, validators });
  return stored;
}

/** Follows the links of a page that is itself kept out of the index. */
export function recordPassage(
  crawl: Crawl,
  visit: Visit,
  { page }: PageContent,
  rejection: Rejection,
): void {
  const { db, tally, shapes, budgets } = crawl;
  const { address } = visit;
  const site = widenScope(crawl, visit);
  const isFirstVisit = address.fetchedAt === null;
  const chain = recordChain(crawl, visit);
  for (const link of chain) if (retireAddress(db, link, rejection)) tally.report.gone++;

  const saidNew = shapes.saysNew(address, page);
  const via = linkVia(address, isFirstVisit, saidNew);
  const { found } = followLinks(crawl, { address, site, page, via });
  if (isFirstVisit) {
    tally.rejection(rejection);
    shapes.recordPage(address, page, { saidNew, isKept: false, found });
    if (found.length === 0 || !saidNew) budgets.noteFruitless(site);
  }
  // With no copy to fall back on, a 304 would tell nothing.
  const validators = { etag: null, lastModified: null };
  planNextVisit(db, chain, { site, changed: found.length > 0, validators });
}

/** Records a 304. */
export function recordUnchanged(crawl: Crawl, visit: Visit): void {
  const { db, tally } = crawl;
  const { address, site } = visit;
  const { documentId, etag, lastModified } = address;
  const chain = recordChain(crawl, visit).filter((link) => link.documentId === documentId);
  if (address.status !== "alias") {
    updateAddress(db, address, { status: "indexed", reason: null, detail: null });
  }
  if (documentId !== null && settleDocument(db, documentId)?.id === address.id) {
    updateDocument(db, documentId, { fetchedAt: Date.now() });
  }
  tally.report.unchanged++;
  planNextVisit(db, chain, { site, changed: false, validators: { etag, lastModified } });
}

function linkVia(address: Address, isFirstVisit: boolean, saidNew: boolean): Via {
  if (!isFirstVisit && address.depth <= FRESH_DEPTH) return "fresh-link";
  return saidNew ? "link" : "barren-link";
}
