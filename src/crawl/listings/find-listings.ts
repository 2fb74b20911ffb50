import { addListing, listingsOf, type NewListing } from "../../store/listings.js";
import type { Site } from "../../store/sites.js";
import { normaliseUrl } from "../../urls/normalise.js";
import { partsOf } from "../../urls/parts.js";
import { isFarmHop } from "../../urls/redirects.js";
import type { Crawl } from "../context.js";
import { isSiteStart } from "../fetch-address.js";
import type { Visit } from "../judge-visit.js";

/** Blogs offer a feed for every tag and every post's comments; a site's own are named first. */
const MAX_LISTINGS = { feed: 5, sitemap: 500 };
/** Feeds are taken from a site's start and the pages that it links to, such as `/blog/`. */
const FEED_DEPTH = 1;
const FEED_ADDRESS = /\b(feeds?|rss2?|atom|rdf)\b|\/index\.xml$/i;
const SIDE_FEED = /comment|kommentar|commentaire|comentario|\/(tags?|category|author)\//i;

/** Takes note of the feeds that a page names, and at a site's start of its sitemaps. */
export async function findListings(crawl: Crawl, { address, site, got }: Visit): Promise<void> {
  if (site.kind !== "site") return;
  if (got.kind === "stopped") {
    // Hand-made sites link to their feed like any page, and never name it in their head.
    const isFeed = got.rejection.reason === "unsupported-type" && FEED_ADDRESS.test(got.finalUrl);
    if (isFeed && address.depth <= FEED_DEPTH && !SIDE_FEED.test(got.finalUrl)) {
      adoptListing(crawl, site, { kind: "feed", url: got.finalUrl });
    }
    return;
  }
  const feeds = got.kind === "page" && address.depth <= FEED_DEPTH ? got.page.feeds : [];
  for (const { url, title } of feeds) {
    if (!SIDE_FEED.test(`${url} ${title}`)) adoptListing(crawl, site, { kind: "feed", url });
  }
  if (!isSiteStart(address, site)) return;

  const outcome = await crawl.web.retriever.robots.of(new URL(got.finalUrl));
  const named = outcome.kind === "rules" ? outcome.robots.sitemaps : [];
  const { origin } = partsOf(got.hops.find(isFarmHop)?.from ?? got.finalUrl);
  const usualPlaces = new Set(["/", crawl.gate.sites.folderOf(got.finalUrl)]);
  const guessed = [...usualPlaces].map((folder) => `${origin}${folder}sitemap.xml`);
  // A folder's own sitemap is seldom in the host's robots.txt.
  for (const url of named.length > 0 ? [...named, ...guessed.slice(1)] : guessed) {
    adoptListing(crawl, site, { kind: "sitemap", url });
  }
}

/** Adds a listing to a site and to this crawl's errands, unless the site has it or enough others. */
export function adoptListing(
  { db, errands, write }: Crawl,
  site: Site,
  found: Omit<NewListing, "siteId">,
): void {
  const url = normaliseUrl(found.url);
  const known = listingsOf(db, site.id, found.kind);
  if (url === null || known.length >= MAX_LISTINGS[found.kind]) return;
  if (known.some((listing) => listing.url === url)) return;
  const listing = write(() => addListing(db, { ...found, url, siteId: site.id }));
  if (listing) errands.addListing(listing);
}
