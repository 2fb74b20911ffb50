import type { Entry } from "./entry.js";
import { walkXml } from "./xml.js";

/** Reads a list of feeds, or of plain links. An outline with neither is a folder. */
export function readOpml(text: string): Entry[] {
  const entries: Entry[] = [];
  walkXml(text, {
    open(name, attributes) {
      if (name !== "outline") return;
      const title = attributes.get("title") || attributes.get("text");
      const isFeed = /^(rss|atom)$/i.test(attributes.get("type") ?? "");
      const feed = attributes.get("xmlurl") || (isFeed && attributes.get("url"));
      const site = attributes.get("htmlurl") || (!isFeed && attributes.get("url")) || "";
      if (feed) entries.push({ address: feed, title, feedOf: site });
      else if (site || isFeed) entries.push({ address: site, title });
    },
  });
  return entries;
}
