import { setImmediate } from "node:timers/promises";
import type { DocumentSource } from "../../extract/document.js";
import type { Fetched } from "../../fetch/fetcher.js";
import { MAX_INTERVAL_DAYS } from "../../frontier/revisits.js";
import type { FileContent, WebSession } from "../../pages/web-session.js";
import { DAY } from "../../platform/time.js";
import { siteFromFeed } from "../../sites/site-from-feed.js";
import type { Database } from "../../store/database.js";
import type { Listing, NewListing } from "../../store/listings.js";
import { addListing, listingsOf, updateListing } from "../../store/listings.js";
import type { Site } from "../../store/sites.js";
import { getSite, isSiteStart } from "../../store/sites.js";
import { normaliseUrl } from "../../urls/normalise.js";
import { partsOf } from "../../urls/parts.js";
import type { Visit } from "../checks/response-checks.js";
import type { DeferredTasks } from "../deferred-tasks.js";
import type { Discovery } from "../discovery.js";
import type { Policy } from "../policy.js";
import { closeUntil } from "../record/host-troubles.js";
import { feedsFound, sitemapsToTry } from "./find-listings.js";
import type { ListedPage } from "./listed-pages.js";
import { planListedPages, takeListedPage } from "./listed-pages.js";

interface ListingParts {
  db: Database;
  web: WebSession;
  policy: Policy;
  tasks: DeferredTasks;
  discovery: Discovery;
}

/** A listing's pages, and the site that they are for. Null if the file is no listing. */
type Listed = { site: Site; pages: ListedPage[] } | null;

/** Blogs offer a feed for every tag and every post's comments; a site's own are named first. */
const MAX_LISTINGS = { feed: 5, sitemap: 500 };
const MAX_SITEMAP_DEPTH = 3;
/** One that is not there, or has failed for a week, is looked for this rarely. */
const ABSENT_RETRY_DAYS = 7;
const PAGES_PER_WRITE = 200;

/** Finds and reads feeds and sitemaps, and takes in the pages that they list. */
export class Listings {
  private readonly planned = new Set<number>();

  constructor(private readonly parts: ListingParts) {}

  /** Has a listing read in this crawl, once. */
  plan(listing: Listing): void {
    if (this.planned.has(listing.id)) return;
    this.planned.add(listing.id);
    const task = { isUrgent: listing.kind === "feed", run: () => this.read(listing) };
    this.parts.tasks.add(partsOf(listing.url).host, task);
  }

  async findIn(visit: Visit): Promise<void> {
    const { web, policy } = this.parts;
    const { address, site, got } = visit;
    if (site.kind !== "site") return;
    this.adopt(
      site,
      "feed",
      feedsFound(visit).map((url) => ({ url })),
    );
    if (got.kind === "stopped" || !isSiteStart(address, site)) return;
    const robots = await web.fetcher.robotsOf(new URL(got.finalUrl));
    const sitemaps = sitemapsToTry(visit, robots, policy.sites.folderOf(got.finalUrl));
    this.adopt(
      site,
      "sitemap",
      sitemaps.map((url) => ({ url })),
    );
  }

  /** Adds the listings that a site lacks, for as long as it has room. */
  private adopt(
    site: Site,
    kind: Listing["kind"],
    found: Omit<NewListing, "siteId" | "kind">[],
  ): void {
    if (found.length === 0) return;
    const { db } = this.parts;
    const known = new Set(listingsOf(db, site.id, kind).map(({ url }) => url));
    for (const fields of found) {
      if (known.size >= MAX_LISTINGS[kind]) return;
      const url = normaliseUrl(fields.url);
      if (url === null || known.has(url)) continue;
      known.add(url);
      const listing = db.transaction(() =>
        addListing(db, { ...fields, kind, url, siteId: site.id }),
      );
      if (listing) this.plan(listing);
    }
  }

  private async read(listing: Listing): Promise<void> {
    const { db, web, policy, discovery } = this.parts;
    const holder = policy.sites.get(listing.siteId);
    if (!policy.isActive(holder)) return;
    const got = await web.fetchFile(listing.url, {
      vet: (url) => policy.forbids(url),
      validators: { ...listing, url: listing.finalUrl ?? listing.url },
    });
    if (got.kind === "postponed") {
      return db.transaction(() => closeUntil(db, web.hosts.named(got.host), got.until));
    }

    const open = listing.kind === "feed" ? this.openFeed : this.openSitemap;
    const listed = got.kind === "file" ? await open.call(this, listing, holder, got.source) : null;
    const { site = holder, pages = [] } = listed ?? {};
    const planned = planListedPages(db, policy, { listing, site, pages });
    for (let at = 0; at < planned.length && policy.sites.get(site.id); at += PAGES_PER_WRITE) {
      const some = planned.slice(at, at + PAGES_PER_WRITE);
      db.transaction(() => {
        for (const page of some) takeListedPage(db, discovery, site, page);
      });
      await setImmediate();
    }
    db.transaction(() =>
      updateListing(db, listing.id, afterReading(listing, got, listed !== null)),
    );
  }

  private async openFeed(listing: Listing, holder: Site, source: DocumentSource): Promise<Listed> {
    const { db, web, policy } = this.parts;
    const read = await web.reader.read("feed", source);
    if (read.kind === "stopped" || !read.feed) return null;
    const { feed } = read;
    const pages = feed.entries.map(({ url, published, updated }) => ({
      url,
      published,
      modified: updated ?? published,
    }));
    if (holder.kind !== "collection") return { site: holder, pages };
    // It was imported without a site, and the user may have removed it while it was fetched.
    const site = db.transaction(
      () => getSite(db, holder.id) && siteFromFeed(db, holder, listing, feed),
    );
    if (!site) return null;
    policy.sites.put(site);
    return { site, pages };
  }

  private async openSitemap(listing: Listing, site: Site, source: DocumentSource): Promise<Listed> {
    const read = await this.parts.web.reader.read("sitemap", source);
    if (read.kind === "stopped" || !read.sitemap) return null;
    if (listing.depth < MAX_SITEMAP_DEPTH) this.followIndex(listing, site, read.sitemap.sitemaps);
    return { site, pages: read.sitemap.pages.map((page) => ({ ...page, published: null })) };
  }

  /** A sitemap that its index gives a date for is read again when that date moves, not every night. */
  private followIndex(index: Listing, site: Site, children: Omit<ListedPage, "published">[]): void {
    const dates = new Map(children.map(({ url, modified }) => [normaliseUrl(url), modified]));
    for (const child of listingsOf(this.parts.db, site.id, "sitemap")) {
      // A date may name only the day, so one from the day of the last reading may be news too.
      const mayChangeUntil = Date.parse(dates.get(child.url) ?? "") + DAY;
      if (child.isDated && child.readAt !== null && mayChangeUntil > child.readAt) this.plan(child);
    }
    const newestFirst = children
      .toSorted((a, b) => Date.parse(b.modified ?? "0") - Date.parse(a.modified ?? "0"))
      .map(
        ({ url, modified }) =>
          ({ url, depth: index.depth + 1, isDated: modified ? 1 : 0 }) as const,
      );
    this.adopt(site, "sitemap", newestFirst);
  }
}

function afterReading(
  listing: Listing,
  got: Fetched<FileContent>,
  isListing: boolean,
): Partial<Listing> {
  const now = Date.now();
  if (isListing || got.kind === "not-modified") {
    const validators = got.kind === "file" && { ...got.validators, finalUrl: got.finalUrl };
    const days = listing.isDated ? MAX_INTERVAL_DAYS : 1;
    return { ...validators, readAt: now, failures: 0, dueAt: now + days * DAY };
  }
  const failures = listing.failures + 1;
  const mayPass = got.kind === "stopped" && got.rejection.status === "failed";
  const isAbsent = listing.kind === "sitemap" && listing.readAt === null && !mayPass;
  const days = isAbsent || failures > ABSENT_RETRY_DAYS ? ABSENT_RETRY_DAYS : 1;
  return { failures, dueAt: now + days * DAY };
}
