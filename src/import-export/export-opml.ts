import type { Database } from "../store/database.js";
import { listingsOf } from "../store/listings.js";
import { listSites, type Site } from "../store/sites.js";
import { bareAddress } from "../urls/patterns.js";

/** The lines of an OPML file of the user's sites, each with its feed where one is known. */
export function* opmlLines(db: Database): Generator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<opml version="2.0">\n';
  yield "  <head>\n    <title>Byway's sites</title>\n  </head>\n  <body>\n";
  for (const site of listSites(db)) {
    for (const outline of outlinesOf(db, site)) {
      const attributes = Object.entries(outline).map(
        ([name, value]) => `${name}="${escaped(value)}"`,
      );
      yield `    <outline ${attributes.join(" ")}/>\n`;
    }
  }
  yield "  </body>\n</opml>\n";
}

function outlinesOf(db: Database, { id, kind, url, name }: Site): Record<string, string>[] {
  const feeds = listingsOf(db, id, "feed");
  // A collection holds the feeds whose sites are not known yet.
  if (kind === "collection") {
    return feeds.map((feed) => ({ type: "rss", text: bareAddress(feed.url), xmlUrl: feed.url }));
  }
  if (kind !== "site") return [];
  const text = name ?? bareAddress(url).replace(/\/$/, "");
  const feed = feeds.find(({ failures }) => failures === 0) ?? feeds[0];
  return [
    feed
      ? { type: "rss", text, xmlUrl: feed.url, htmlUrl: url }
      : { type: "link", text, url, htmlUrl: url },
  ];
}

/** XML has no way to write most control characters. */
function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")
    .replace(/[&<>"\u202a-\u202e\u2066-\u2069]/g, (character) => `&#${character.charCodeAt(0)};`);
}
