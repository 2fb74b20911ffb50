import fc from "fast-check";
import { expect, test } from "vitest";
import { readRobotsDirectives } from "../../src/fetch/robots/directives.js";
import { parseRobotsTxt } from "../../src/fetch/robots/robots-txt.js";
import { propertyRuns } from "../support/property.js";

const parse = (file) => parseRobotsTxt(Buffer.from(file), "http://example.org/robots.txt");
const allows = (file, path) => parse(file).allows(new URL(`http://example.org${path}`));
const PLAIN = "User-agent: *\nDisallow: /shut";

test.each([
  ["a byte order mark", `\ufeff${PLAIN}`],
  ["UTF-16", Buffer.from(`\ufeff${PLAIN}`, "utf16le")],
  ["old Mac line ends", PLAIN.replace("\n", "\r")],
  ["HTML line breaks", PLAIN.replace("\n", "<br />")],
  ["no-break spaces", PLAIN.replaceAll(" ", "\u00a0")],
  ["odd case, spacing and comments", "  USER-AGENT\t:*#all\n\n\tdisallow :/shut  # keep out"],
  ["misspelt fields", "User agent: *\nDissallow: /shut"],
  ["no colons", "User-agent *\nDisallow /shut"],
  ["no first slash", "User-agent: *\nDisallow: shut"],
  ["a whole address", "User-agent: *\nDisallow: https://example.org/shut"],
  ["a group for Byway", "User-agent: *\nDisallow: /\n\nUser-agent: Byway/1.0\nDisallow: /shut"],
  ["a list of agents", "User-agent: other, byway\nDisallow: /shut"],
  [
    "a group split by other lines",
    "User-agent: byway\nHost: x\nSitemap: /s\nUser-agent: b\nDisallow: /shut",
  ],
  ["two groups for all", `User-agent: *\nDisallow: /x\nUser-agent: b\nDisallow: /\n${PLAIN}`],
  ["a group for a like name", `User-agent: bywaybot\nDisallow: /\n${PLAIN}`],
  ["a rule before any group", `Disallow: /open\n${PLAIN}`],
  ["an exception", "User-agent: *\nDisallow: /\nAllow: /open"],
])("a file with %s closes what it means to", (_, file) => {
  expect([allows(file, "/open"), allows(file, "/shut/a")]).toEqual([true, false]);
});

test.each([
  ["/*.pdf$", "/a/b.pdf", "/a/b.pdf?page=2"],
  ["/*?", "/a?b", "/a"],
  ["/%7Eann", "/~ann/cv", "/ann"],
  ["/größe", "/gr%c3%b6%c3%9fe", "/grosse"],
  ["/old papers", "/old%20papers/a", "/old"],
  ["/*tag[]=", "/a?tag%5B%5D=1", "/a?tag=1"],
  ["/a%2Fb", "/a%2fb", "/a/b"],
  ["/Shut", "/Shut", "/shut"],
  ["/a.b", "/a.b", "/axb"],
  ["/", "/a", "/robots.txt"],
])("Disallow: %s closes %s and leaves %s open", (rule, shut, open) => {
  const file = `User-agent: *\nDisallow: ${rule}`;
  expect([allows(file, shut), allows(file, open)]).toEqual([false, true]);
});

test.each([
  "",
  "<html><h1>Not found</h1>",
  "User-agent: *\nDisallow:",
  "User-agent: *\nDisallow: /\nUser-agent: byway\nDisallow:",
])("%j forbids nothing", (file) => {
  expect(allows(file, "/a")).toBe(true);
});

test.each([
  ["Crawl-delay: 2.5", 2.5],
  ["Crawl-delay: 0,5", 0.5],
  ["crawl delay: 10 seconds", 10],
  ["Crawl-delay: -1", null],
  ["Crawl-delay: Infinity", null],
  ["Allow: /\nUser-agent: other\nCrawl-delay: 60", null],
])("%j asks for a pause of %s s", (lines, seconds) => {
  expect(parse(`User-agent: *\n${lines}`).crawlDelaySeconds).toBe(seconds);
});

test("sitemaps are found in any group, and resolved", () => {
  const file = "Sitemap: /a.xml\nUser-agent: other\nsite-map: https://example.org/ü.xml\nSitemap:";
  expect(parse(file).sitemaps).toEqual([
    "http://example.org/a.xml",
    "https://example.org/%C3%BC.xml",
  ]);
});

test("the longest matching rule decides, and Allow wins a tie", () => {
  const path = (...more) =>
    fc
      .string({ unit: fc.constantFrom("a", "b", "/", ...more), maxLength: 5 })
      .map((rest) => `/${rest}`);
  const rule = fc.record({ allow: fc.boolean(), start: path("*"), end: fc.constantFrom("", "$") });
  fc.assert(
    fc.property(fc.array(rule, { maxLength: 6 }), path(), (drawn, asked) => {
      const rules = drawn.map(({ allow, start, end }) => ({
        allow,
        pattern: start.replace(/\*+/g, "*") + end,
      }));
      const [decisive] = rules
        .filter(({ pattern }) => new RegExp(`^${pattern.replaceAll("*", ".*")}`).test(asked))
        .sort((a, b) => b.pattern.length - a.pattern.length || b.allow - a.allow);
      const lines = rules.map(
        ({ allow, pattern }) => `${allow ? "Allow" : "Disallow"}: ${pattern}`,
      );
      expect(allows(["User-agent: *", ...lines].join("\n"), asked)).toBe(decisive?.allow ?? true);
    }),
    propertyRuns(1000),
  );
});

test("any bytes before a group for Byway leave that group in force", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 200 }), (junk) => {
      const group = Buffer.from("\nUser-agent: byway\nDisallow: /shut");
      expect(allows(Buffer.concat([Buffer.from("\n"), junk, group]), "/shut")).toBe(false);
    }),
    propertyRuns(300),
  );
});

test.each([
  [["NOINDEX, FOLLOW"], true, false],
  [["noindex nofollow"], true, true],
  [["none"], true, true],
  [["index", "nofollow"], false, true],
  [["byway: noindex"], true, false],
  [["other: noindex, nofollow"], false, false],
  [["other: noindex", "nofollow"], false, true],
  [["max-image-preview: none, noarchive"], false, false],
  [["unavailable_after: Sun, 06 Nov 2044 12:00:00 GMT, noindex"], true, false],
])("the directives %j give noindex %s and nofollow %s", (values, noindex, nofollow) => {
  expect(readRobotsDirectives(values)).toEqual({ noindex, nofollow });
});
