import type { RobotsOutcome } from "../../fetch/robots/fetch-robots.js";
import { partsOf } from "../../urls/parts.js";
import { isFarmHop } from "../../urls/redirects.js";
import type { Visit } from "../checks/response-checks.js";

/** Feeds are taken from a site's start and the pages that it links to, such as `/blog/`. */
const FEED_DEPTH = 1;
const FEED_ADDRESS = /\b(feeds?|rss2?|atom|rdf)\b|\/index\.xml$/i;
const SIDE_FEED = /comment|kommentar|commentaire|comentario|\/(tags?|category|author)\//i;

/** The feeds that a visit has brought to light. */
export function feedsFound({ address, got }: Visit): string[] {
  if (address.depth > FEED_DEPTH || got.kind === "not-modified") return [];
  // Hand-made sites link to their feed like any page, and never name it in their head.
  const isFeed =
    got.kind === "stopped" &&
    got.rejection.reason === "unsupported-type" &&
    FEED_ADDRESS.test(got.finalUrl);
  const feeds =
    got.kind === "page" ? got.page.feeds : isFeed ? [{ url: got.finalUrl, title: "" }] : [];
  return feeds.filter(({ url, title }) => !SIDE_FEED.test(`${url} ${title}`)).map(({ url }) => url);
}

/** Where a site's sitemaps may be, going by robots.txt and by custom. `folder` is the site's top. */
export function sitemapsToTry({ got }: Visit, robots: RobotsOutcome, folder: string): string[] {
  const named = robots.kind === "rules" ? robots.robots.sitemaps : [];
  const { origin } = partsOf(got.hops.find(isFarmHop)?.from ?? got.finalUrl);
  const guessed = [...new Set(["/", folder])].map((place) => `${origin}${place}sitemap.xml`);
  // A folder's own sitemap is seldom in the host's robots.txt.
  return named.length > 0 ? [...named, ...guessed.slice(1)] : guessed;
}
