import { setImmediate as breathe } from "node:timers/promises";
import type { DocumentSource } from "../../extract/document.js";
import { MAX_INTERVAL_DAYS } from "../../frontier/revisits.js";
import { DAY } from "../../platform/time.js";
import { siteFromFeed } from "../../sites/site-from-feed.js";
import { type Listing, listingsOf, updateListing } from "../../store/listings.js";
import { getSite, type Site } from "../../store/sites.js";
import { normaliseUrl } from "../../urls/normalise.js";
import type { Crawl } from "../context.js";
import { adoptListing } from "./find-listings.js";
import { type ListedPage, planListedPages, takeListedPage } from "./listed-pages.js";

/** A listing's pages, and the site that they are for. Null if the file is no listing. */
type Listed = { site: Site; pages: ListedPage[] } | null;

const MAX_SITEMAP_DEPTH = 3;
/** One that is not there, or has failed for a week, is looked for this rarely. */
const ABSENT_RETRY_DAYS = 7;
const PAGES_PER_WRITE = 200;

/** Reads a feed or sitemap if it has changed, and takes in the pages that it lists. */
export async function readListing(crawl: Crawl, listing: Listing): Promise<void> {
  const { db, gate, write } = crawl;
  const holder = gate.sites.get(listing.siteId);
  if (!gate.isActive(holder)) return;
  const got = await crawl.web.retriever.file(listing.url, {
    vet: (url) => gate.forbids(url),
    validators: { ...listing, url: listing.finalUrl ?? listing.url },
  });
  if (got.kind === "postponed") return write(() => crawl.troubles.closeUntil(got.host, got.until));

  const read = listing.kind === "feed" ? feedPages : sitemapPages;
  const listed = got.kind === "file" ? await read(crawl, listing, holder, got.source) : null;
  const { site = holder, pages = null } = listed ?? {};
  const planned = planListedPages(crawl, listing, site, pages ?? []);
  for (let at = 0; at < planned.length && gate.sites.get(site.id); at += PAGES_PER_WRITE) {
    write(() => {
      for (const page of planned.slice(at, at + PAGES_PER_WRITE)) takeListedPage(crawl, site, page);
    });
    await breathe();
  }

  const now = Date.now();
  const isRead = pages !== null || got.kind === "not-modified";
  const failures = isRead ? 0 : listing.failures + 1;
  const isAbsent =
    listing.kind === "sitemap" &&
    listing.readAt === null &&
    (got.kind !== "stopped" || got.rejection.status !== "failed");
  const restDays = listing.isDated ? MAX_INTERVAL_DAYS : 1;
  const days = isRead ? restDays : isAbsent || failures > ABSENT_RETRY_DAYS ? ABSENT_RETRY_DAYS : 1;
  const validators =
    got.kind === "file" && isRead ? { ...got.validators, finalUrl: got.finalUrl } : {};
  write(() =>
    updateListing(db, listing.id, {
      ...validators,
      ...(isRead && { readAt: now }),
      failures,
      dueAt: now + days * DAY,
    }),
  );
}

async function feedPages(
  { db, gate, web, write }: Crawl,
  listing: Listing,
  holder: Site,
  source: DocumentSource,
): Promise<Listed> {
  const read = await web.reader.read("feed", source);
  if (read.kind === "refused" || !read.feed) return null;
  const { feed } = read;
  const pages = feed.entries.map(({ url, published, updated }) => ({
    url,
    published,
    modified: updated ?? published,
  }));
  if (holder.kind !== "collection") return { site: holder, pages };

  // It was imported without a site, and the user may have removed it while it was fetched.
  const site = write(() => getSite(db, holder.id) && siteFromFeed(db, holder, listing, feed));
  if (!site) return null;
  gate.sites.put(site);
  return { site, pages };
}

async function sitemapPages(
  crawl: Crawl,
  listing: Listing,
  site: Site,
  source: DocumentSource,
): Promise<Listed> {
  const read = await crawl.web.reader.read("sitemap", source);
  if (read.kind === "refused" || !read.sitemap) return null;
  if (listing.depth < MAX_SITEMAP_DEPTH) followIndex(crawl, listing, site, read.sitemap.sitemaps);
  const pages = read.sitemap.pages.map(({ url, modified }) => ({ url, modified, published: null }));
  return { site, pages };
}

/** A sitemap that its index gives a date for is read again when that date moves, not every night. */
function followIndex(
  crawl: Crawl,
  index: Listing,
  site: Site,
  children: { url: string; modified: string | null }[],
): void {
  const newestFirst = children.toSorted((a, b) =>
    (b.modified ?? "").localeCompare(a.modified ?? ""),
  );
  const known = new Map(
    listingsOf(crawl.db, site.id, "sitemap").map((listing) => [listing.url, listing]),
  );
  for (const { url, modified } of newestFirst) {
    const child = known.get(normaliseUrl(url) ?? "");
    if (!child)
      adoptListing(crawl, site, {
        kind: "sitemap",
        url,
        depth: index.depth + 1,
        isDated: modified ? 1 : 0,
      });
    // A date may name only the day, so one from the day of the last reading may be news too.
    else if (
      child.isDated &&
      child.readAt !== null &&
      child.readAt < crawl.tally.startedAt &&
      Date.parse(modified ?? "") + DAY > child.readAt
    ) {
      crawl.errands.addListing(child);
    }
  }
}
