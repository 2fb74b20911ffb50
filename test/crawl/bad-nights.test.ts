import { expect, test } from "vitest";
import { startCrawler } from "../support/crawler.js";
import {
  essay,
  htmlPage,
  journal,
  journalTitles,
  movedTo,
  served,
  upTo,
} from "../support/pages.js";

const OTHER = { "b.example": { "/": essay("Other") } };
const FOR_SALE = htmlPage("a.example", "<h1>a.example</h1><p>This domain is for sale.</p>");

/** A journal whose pages have kept still long enough to be read only monthly. */
async function settled() {
  const crawler = await startCrawler({ "a.example": journal("Old", 3), ...OTHER });
  crawler.add("http://b.example/");
  await crawler.index("http://a.example/");
  for (const days of [1, 2, 4, 8, 16]) await crawler.crawlAfter(days);
  return crawler;
}

test("a night with the clock years ahead is told of, and costs nothing", async () => {
  const crawler = await settled();
  await crawler.crawlAfter(3650);
  crawler.web.sites["a.example"] = journal("Old", 4);
  const { notices } = await crawler.crawlAfter(-3649);
  expect(notices).toEqual([expect.stringContaining("clock")]);
  expect(crawler.titles()).toEqual([...journalTitles("Old", 4), "Other"]);
  expect((await crawler.crawlAfter(1)).notices).toEqual([]);
});

test("with a clock that has lost its setting, nothing is asked or stored", async () => {
  const crawler = await settled();
  const report = await crawler.crawlAfter(-20_000);
  expect([report.offline, report.requests, report.notices]).toEqual([
    true,
    0,
    [expect.stringContaining("set it right")],
  ]);
  expect((await crawler.crawlAfter(20_001)).notices).toEqual([]);
});

test("a wait that began under a clock set back does not run out when the clock is put right", async () => {
  const crawler = await settled();
  delete crawler.web.sites["a.example"];
  await crawler.crawlAfter(-100);
  await crawler.crawlAfter(101);
  expect(crawler.titles()).toContain("Old 1");
});

test.each([
  ["noindex", (page) => served("text/html", page, { "x-robots-tag": "noindex" })],
  ["410", () => ({ status: 410 })],
])("a night of %s on every page costs one night", async (_, spoil) => {
  const crawler = await settled();
  const pages = journal("Old", 3);
  crawler.web.sites["a.example"] = ({ url }) => pages[url.pathname] && spoil(pages[url.pathname]);
  await crawler.crawlAfter(30, { all: true });
  expect(crawler.titles()).toEqual(["Other"]);
  crawler.web.sites["a.example"] = pages;
  await crawler.crawlAfter(1);
  expect(crawler.titles()).toEqual([...journalTitles("Old", 3), "Other"]);
});

test.each([
  ["404", undefined],
  ["a redirect to the front", movedTo("/")],
])("a relaunch is believed at once, where old addresses give %s", async (_, otherwise) => {
  const crawler = await settled();
  const pages = {
    "/": essay("Studio", { links: ["/a", "/b"] }),
    "/a": essay("Vases"),
    "/b": essay("Bowls"),
  };
  crawler.web.sites["a.example"] = ({ url }) =>
    pages[url.pathname] ?? (url.pathname === "/robots.txt" ? undefined : otherwise);
  await crawler.crawlAfter(1);
  expect(crawler.titles()).toEqual(expect.arrayContaining(["Bowls", "Studio", "Vases"]));
});

test("a relaunch as a single page is believed after a week", async () => {
  const crawler = await settled();
  crawler.web.sites["a.example"] = { "/": essay("Studio") };
  await crawler.crawlAfter(1);
  expect(crawler.titles()).not.toContain("Studio");
  await crawler.crawlAfter(7);
  expect(crawler.titles()).toContain("Studio");
});

test.each([FOR_SALE, htmlPage("a.example", "<p>Tämä verkkotunnus on varattu asiakkaalle.</p>")])(
  "a parking page is never indexed, and the site returns with its domain",
  async (page) => {
    const crawler = await settled();
    crawler.web.sites["a.example"] = ({ url }) =>
      url.pathname === "/robots.txt" ? undefined : page;
    for (const days of [1, 10, 25, 1, 200]) {
      await crawler.crawlAfter(days);
      expect(crawler.titles()).not.toContain("a.example");
    }
    expect(crawler.titles()).toEqual(["Other"]);
    crawler.web.sites["a.example"] = journal("Old", 3);
    await crawler.crawlAfter(1);
    expect(crawler.titles()).toEqual([...journalTitles("Old", 3), "Other"]);
  },
);

test("a night with no network is owed again, and only hosts that used to answer show it to be down", async () => {
  const crawler = await startCrawler({ ...OTHER, "a.example": journal("Old", 1) });
  crawler.add("http://typo.example/");
  expect(await crawler.index("http://dead.example/")).toMatchObject({ notices: [] });
  crawler.add("http://a.example/");
  expect(await crawler.index("http://b.example/")).toMatchObject({ offline: false });
  for (const host of Object.keys(crawler.web.sites)) delete crawler.web.sites[host];
  expect(await crawler.crawlAfter(1)).toMatchObject({
    offline: true,
    notices: [expect.stringContaining("network")],
  });
});

test("a dead link that nothing names is let go, then forgotten, and a dead page's copy is kept", async () => {
  const pages = journal("Board", 1, ["/broken"]);
  const crawler = await startCrawler({ "a.example": pages });
  await crawler.index("http://a.example/");
  crawler.web.sites["a.example"] = { "/": essay("Board") };
  for (const days of [1, 4, 100, 100]) await crawler.crawlAfter(days);
  await crawler.crawlAfter(100);
  expect(crawler.web.asked(/broken|notes/)).toEqual([]);
  expect([crawler.why("http://a.example/broken").status, crawler.find("is:gone")]).toEqual([
    "unknown",
    ["Board 1"],
  ]);

  crawler.web.sites["a.example"] = pages;
  await crawler.crawlAfter(1);
  expect(crawler.titles()).toEqual(journalTitles("Board", 1));
});

test("a dead feed gives up its slot, and an index's former children theirs", async () => {
  const xml = (text) => served("application/xml", text);
  const index = (names) =>
    xml(
      `<sitemapindex>${names.map((name) => `<sitemap><loc>http://a.example/${name}.xml</loc></sitemap>`).join("")}</sitemapindex>`,
    );
  const feeds = (names) =>
    names
      .map((name) => `<link rel="alternate" type="application/rss+xml" href="/${name}.rss">`)
      .join("");
  const site = {
    "/": essay("Front", { head: feeds(upTo(5)) }),
    "/sitemap.xml": index(upTo(20)),
    "/fed": essay("Fed"),
    "/mapped": essay("Mapped"),
  };
  const crawler = await startCrawler({ "a.example": site });
  await crawler.index("http://a.example/");
  await crawler.crawlAfter(1);

  Object.assign(site, {
    "/": essay("Front", { head: feeds(["new"]) }),
    "/new.rss": xml("<rss><channel><item><link>http://a.example/fed</link></item></channel></rss>"),
    "/sitemap.xml": index(["all"]),
    "/all.xml": xml("<urlset><url><loc>http://a.example/mapped</loc></url></urlset>"),
  });
  await crawler.crawlAfter(1);
  expect(crawler.titles()).toEqual(["Fed", "Front", "Mapped"]);
  expect(crawler.db.value("SELECT count(*) FROM listings WHERE kind = 'sitemap'")).toBe(2);
});
