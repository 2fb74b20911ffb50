import { createRequire } from "node:module";
import type * as Cheerio from "cheerio/slim";
import { Parser } from "htmlparser2";
import { LIMITS } from "../limits.js";
import { readDate } from "../metadata/dates.js";
import { collapse } from "../plain-words.js";
import type { Feed, FeedEntry } from "./feed-shape.js";
import { listedAddress } from "./listing-text.js";

type Selection = ReturnType<ReturnType<Cheerio.CheerioAPI["root"]>["children"]>;

const load = createRequire(import.meta.url);

/** No feed is built so deep, and a tree costs dearly with depth. */
const DEEPEST = 200;
/** Generous for `LIMITS.links` entries' worth of ordinary feed, and small enough for memory. */
const MAX_ELEMENTS = LIMITS.links * 3;
/** The entries' own text: most of a feed's bytes and most of its faults, and none of it needed. */
const ENTRY_TEXT =
  /<(description|content:encoded|content|summary)(?:\s[^<>]*)?(?<!\/)>(?:\s*<!\[CDATA\[.*?(?:\]\]>|$))?.*?(?:<\/\1\s*>|(?=<\/(?:item|entry)>)|$)/gis;
const ATOM_PREFIX = /(<\/?)(?:atom|a10|a):/gi;

/** Reads RSS, RDF or Atom from a forgiving tree, since so many feeds are not well-formed. */
export function readXmlFeed(text: string, url: string): Feed | null {
  // An address that the end of the file cut short would name the wrong page.
  const whole = text.slice(0, text.lastIndexOf(">") + 1);
  const outline = whole.replace(ENTRY_TEXT, "").replace(ATOM_PREFIX, "$1");
  if (!fitsInTree(outline)) return null;
  const cheerio: typeof Cheerio = load("cheerio/slim");
  const $ = cheerio.load(outline, { xml: { lowerCaseTags: true, lowerCaseAttributeNames: true } });
  const channel = $.root().find("channel, feed").first();
  if (channel.length === 0) return null;

  const siteUrl = pageAddress(channel, url);
  // A feed served by another host means its relative links for the site's own.
  const isHostedElsewhere = siteUrl !== null && URL.parse(siteUrl)?.host !== URL.parse(url)?.host;
  const base = isHostedElsewhere && channel.is("channel") ? siteUrl : url;
  const items = $.root().find("item, entry").toArray();
  const entries = items.flatMap((item) => readEntry($(item), base) ?? []);

  // Titles are often HTML that was escaped once more to stand in XML.
  const heading = channel.children("title").first();
  const written = heading.text().slice(0, 1000);
  const isHtml = heading.attr("type") === "html" || /&#?\w+;/.test(written);
  const title = collapse(isHtml ? cheerio.load(written).text() : written);
  return { title: title || null, siteUrl, entries };
}

function fitsInTree(xml: string): boolean {
  let depth = 0;
  let elements = 0;
  let fits = true;
  const parser = new Parser(
    {
      onopentagname() {
        fits &&= ++depth <= DEEPEST && ++elements <= MAX_ELEMENTS;
        if (!fits) parser.pause();
      },
      onclosetag: () => depth--,
    },
    { xmlMode: true, lowerCaseTags: true },
  );
  parser.write(xml);
  return fits;
}

function readEntry(item: Selection, base: string): FeedEntry | null {
  const field = (name: string) => childrenNamed(item, name).first();
  const guid = field("guid");
  const url =
    listedAddress(field("feedburner:origlink").text()) ??
    pageAddress(item, base) ??
    (guid.attr("ispermalink") === "false" ? null : listedAddress(guid.text())) ??
    listedAddress(item.attr("rdf:about") ?? field("id").text());
  if (url === null) return null;
  const date = (...names: string[]) =>
    names.reduce<string | null>((found, name) => found ?? readDate(field(name).text()), null);
  return {
    url,
    published: date("pubdate", "published", "dc:date", "issued", "dcterms:issued"),
    updated: date("updated", "modified", "dcterms:modified"),
  };
}

function childrenNamed(parent: Selection, name: string): Selection {
  return parent.children().filter((_, child) => child.name === name);
}

/** Where a channel or an entry can be read: RSS's link, or Atom's alternate, HTML for choice. */
function pageAddress(parent: Selection, base: string): string | null {
  const links = childrenNamed(parent, "link").filter(
    (_, { attribs }) => (attribs.rel?.trim() || "alternate") === "alternate",
  );
  const pages = links.filter((_, { attribs }) => /html|^$/.test(attribs.type ?? ""));
  const link = (pages.length > 0 ? pages : links).first();
  // A link left open holds the elements after it, whose text is no part of the address.
  const written = link
    .contents()
    .filter((_, node) => node.type !== "tag")
    .text();
  return listedAddress(link.attr("href") ?? written, baseAt(link, base));
}

/** Applies each `xml:base` from the root down to `element`. */
function baseAt(element: Selection, documentUrl: string): string {
  return [...element.toArray(), ...element.parents().toArray()].reduceRight(
    (base, { attribs }) => listedAddress(attribs["xml:base"], base) ?? base,
    documentUrl,
  );
}
