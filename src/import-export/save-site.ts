import { MAX_URL_LENGTH } from "../fetch/limits.js";
import { addImportedSite } from "../sites/imported-sites.js";
import { isFeedService } from "../sites/site-from-feed.js";
import type { Database } from "../store/database.js";
import { addListing, isKnownFeed } from "../store/listings.js";
import type { Site } from "../store/sites.js";
import { bareAddress } from "../urls/patterns.js";
import type { Link, LinkAddress } from "./gather-links.js";

/** Adds a link as a site, or a feed with its site. Tells whether anything was new. */
export function saveSite(db: Database, collection: Site, link: Link): boolean {
  const isFeed = link.feedOf !== undefined;
  const start = isFeed ? siteOfFeed(link) : link;
  const added =
    start &&
    addImportedSite(db, collection, start.schemeGuessed ? withoutScheme(start.url) : start.url, {
      name: link.labels.title || undefined,
      allowPrivate: collection.allowPrivate === 1,
    });
  const isNewFeed = isFeed && !isKnownFeed(db, link.url);
  // A feed with no site waits in the collection, until a crawl reads it and finds one.
  if (isNewFeed) {
    addListing(db, { siteId: (added?.site ?? collection).id, kind: "feed", url: link.url });
  }
  return isNewFeed || added?.created === true;
}

/** Some feed readers fill a missing `htmlUrl` with the feed's own address. */
function siteOfFeed({ url, feedOf: site }: Link): LinkAddress | null {
  if (!site || site.url.length > MAX_URL_LENGTH || isFeedService(site.url)) return null;
  return bareAddress(site.url) === bareAddress(url) ? null : site;
}

function withoutScheme(url: string): string {
  return url.slice("https://".length);
}
