import { gzipSync } from "node:zlib";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/extract/limits.js";
import { readFeed } from "../../src/extract/listings/feed.js";
import { readSitemap } from "../../src/extract/listings/sitemap.js";
import { essay } from "../support/pages.js";
import { propertyRuns } from "../support/property.js";
import { sourceOf } from "./reading.js";

const SITE = "http://site.example";
const JULY_4 = "2019-07-04T00:00:00.000Z";
const feedOf = (body, type = null) => readFeed(sourceOf(body, type, `${SITE}/blog/feed`));
const sitemapOf = (body) => readSitemap(sourceOf(body, null, `${SITE}/sitemap.xml`));
const urlsOf = (entries) => entries.map((entry) => entry.url);
const rss = (items: string, head = "") =>
  `<rss version="2.0"><channel>${head}${items}</channel></rss>`;
const urlset = (entries: string) => `<?xml version="1.0"?>\n<urlset>${entries}</urlset>`;

describe("a feed", () => {
  test("in RSS gives its title, site and entries", () => {
    const head = `<title>Moss &amp;amp; ferns</title><atom:link rel="self" href="/feed"/><link>${SITE}/</link><image><link>/logo</link></image>`;
    const items = `<item><link>/a</link><pubDate>Thu, 04 Jul 2019 00:00:00 GMT</pubDate></item>
      <item><guid>${SITE}/b</guid></item><item><guid isPermaLink="false">${SITE}/c</guid></item><item><link>/a</link></item>`;
    expect(feedOf(rss(items, head))).toEqual({
      title: "Moss & ferns",
      siteUrl: `${SITE}/`,
      entries: [
        { url: `${SITE}/a`, published: JULY_4, updated: null },
        { url: `${SITE}/b`, published: null, updated: null },
      ],
    });
  });

  test("in Atom honours xml:base and picks the page among the links", () => {
    const feed = feedOf(`<feed xml:base="/posts/"><link href="."/><entry xml:base="2019/">
      <link rel="edit" href="edit"/><link type="audio/ogg" href="a.ogg"/><link type="text/html" href="a"/>
      <content src="x"/><updated>2019-07-04</updated></entry></feed>`);
    expect(feed).toEqual({
      title: null,
      siteUrl: `${SITE}/posts/`,
      entries: [{ url: `${SITE}/posts/2019/a`, published: null, updated: JULY_4 }],
    });
  });

  test("in RDF or JSON is read too", () => {
    const entries = [{ url: `${SITE}/a`, published: JULY_4, updated: null }];
    const rdf = `<rdf:RDF><channel/><item rdf:about="${SITE}/a"><dc:date>2019-07-04</dc:date></item></rdf:RDF>`;
    const json = {
      version: "https://jsonfeed.org/version/1.1",
      title: "Moss",
      items: [{ id: "1", url: "/a", date_published: JULY_4 }],
    };
    expect(feedOf(rdf).entries).toEqual(entries);
    expect(feedOf(`\ufeff${JSON.stringify(json)}`).entries).toEqual(entries);
  });

  test("is read in its own character set, though the server adds its default", () => {
    const bytes = iconv.encode(
      `<?xml version="1.0" encoding="koi8-r"?>${rss("", "<title>Мох</title>")}`,
      "koi8-r",
    );
    expect(feedOf(bytes, "text/xml; charset=ISO-8859-1").title).toBe("Мох");
  });

  test("is read however sloppy", () => {
    const feed = feedOf(`<b>Warning</b>: no cache\n<RSS><channel>
      <item><description><p>Open<br><link>/not</link></description><LINK>/a?b=1&copy=2</LINK></item>
      <item><description><![CDATA[</item></description>]]></description><link><![CDATA[ /c ]]></link></item>
      <item><link>/d<title>Open link</title></item><item><link>/cut-sho`);
    expect(urlsOf(feed.entries)).toEqual([`${SITE}/a?b=1&copy=2`, `${SITE}/c`, `${SITE}/d`]);
  });

  test.each([
    essay("Moss"),
    "",
    "{",
    '{"items": 3}',
    urlset(""),
    `<rss><channel>${"<a>".repeat(9000)}`,
  ])("is not found in anything else (%#)", (body) => expect(feedOf(body)).toBeNull());
});

describe("a sitemap", () => {
  test("gives its pages, not their images", () => {
    const sitemap = sitemapOf(
      urlset(`<url><image:image><loc>/i.jpg</loc><image:loc>/j.jpg</image:loc></image:image>
      <lastmod>2019-07-04</lastmod><loc>\n ${SITE}/a?b=1&c=2&amp;d=3 </loc></url><url><loc><![CDATA[/b]]></loc><url><loc>/cut-sho`).replace(
        "</urlset>",
        "",
      ),
    );
    expect(sitemap).toEqual({
      pages: [
        { url: `${SITE}/a?b=1&c=2&d=3`, modified: JULY_4 },
        { url: `${SITE}/b`, modified: null },
      ],
      sitemaps: [],
    });
  });

  test("may be an index, with a prefix or without its loc elements", () => {
    const index =
      "<s:sitemapindex><s:sitemap><s:loc>/a.xml</s:loc></s:sitemap><s:sitemap>/b.xml</s:sitemap></s:sitemapindex>";
    expect(urlsOf(sitemapOf(index).sitemaps)).toEqual([`${SITE}/a.xml`, `${SITE}/b.xml`]);
  });

  test.each([
    `\ufeff${SITE}/a\r\n\r\n# mine\r\n${SITE}/a\r\n`,
    iconv.encode(`\ufeff${SITE}/a`, "utf-16le"),
    rss("<item><link>/a</link></item>"),
    gzipSync(urlset("<url><loc>/a</loc></url>")),
  ])("may be a list, a feed or gzipped (%#)", (body) => {
    expect(urlsOf(sitemapOf(body).pages)).toEqual([`${SITE}/a`]);
  });

  test.each([`<html><pre>\n${SITE}/a\n</pre>`, "Not found", Buffer.from([0x1f, 0x8b, 1, 2, 3])])(
    "is not found in anything else (%#)",
    (body) => expect(sitemapOf(body)).toBeNull(),
  );

  test("is inflated up to the limit, and no further", { timeout: 30_000 }, () => {
    const inflating = (length) =>
      gzipSync(urlset("<url><loc>/a</loc></url>").padEnd(length), { level: 1 });
    expect(sitemapOf(inflating(LIMITS.listingBytes)).pages).toHaveLength(1);
    expect(sitemapOf(inflating(LIMITS.listingBytes + 1))).toBeNull();
  });
});

describe("any list of addresses", () => {
  const addresses = fc.uniqueArray(
    fc
      .webUrl({ withQueryParameters: true })
      .filter(URL.canParse)
      .map((url) => new URL(url).href),
    { minLength: 1, maxLength: 8 },
  );
  const escaped = (url: string) => url.replaceAll("&", "&amp;");
  const formats = [
    (urls) => urlset(urls.map((url) => `<url><loc>${escaped(url)}</loc></url>`).join("")),
    (urls) => urls.join("\n"),
    (urls) => rss(urls.map((url) => `<item><link><![CDATA[${url}]]></link></item>`).join("")),
    (urls) =>
      `<feed>${urls.map((url) => `<entry><link href="${escaped(url)}"/></entry>`).join("")}</feed>`,
  ];

  test("comes back from every format", () => {
    const property = fc.property(addresses, fc.constantFrom(...formats), (urls, format) => {
      expect(urlsOf(sitemapOf(format(urls)).pages)).toEqual(urls);
    });
    fc.assert(property, propertyRuns());
  });

  test("gives only web addresses when its file is damaged", () => {
    const property = fc.property(
      addresses,
      fc.constantFrom(...formats),
      fc.nat(),
      fc.string(),
      (urls, format, place, noise) => {
        const file = format(urls);
        const at = place % file.length;
        const damaged = file.slice(0, at) + noise + file.slice(at + 5);
        const found = [...(sitemapOf(damaged)?.pages ?? []), ...(feedOf(damaged)?.entries ?? [])];
        expect(urlsOf(found).filter((url) => !/^https?:\/\//.test(url))).toEqual([]);
      },
    );
    fc.assert(property, propertyRuns());
  });
});

test("markup in a title's CDATA costs a feed no post", () => {
  const item = (title, link) =>
    `<item><title><![CDATA[${title}]]></title><link>${link}</link></item>`;
  const feed = feedOf(rss(item("The <title> and <summary> tags", "/a") + item("A & B", "/b")));
  expect(urlsOf(feed.entries)).toEqual([`${SITE}/a`, `${SITE}/b`]);
});
