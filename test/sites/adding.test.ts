import fc from "fast-check";
import { expect, test } from "vitest";
import { importFile } from "../../src/import-export/import-file.js";
import { finishIndex } from "../../src/index/finish-index.js";
import { addSite } from "../../src/sites/add-site.js";
import { summariseSites } from "../../src/sites/site-summary.js";
import { savedFile } from "../import-export/importing.js";
import { serveCrawled } from "../server/serve.js";
import { startCrawler } from "../support/crawler.js";
import { temporaryDatabase, temporaryFolder } from "../support/folder.js";
import { essay, journal, journalTitles, movedTo } from "../support/pages.js";
import { propertyRuns } from "../support/property.js";

test("adding a site's front page as a page leaves the site whole", async () => {
  const crawler = await startCrawler({ "a.example": journal("Whole", 3) });
  await crawler.index("http://a.example/");
  crawler.add("https://www.a.example/", { kind: "page" });
  await crawler.crawlAfter(40, { all: true });
  expect(crawler.titles()).toEqual(journalTitles("Whole", 3));
  expect(summariseSites(crawler.db)).toMatchObject([{ kind: "site", url: "http://a.example/" }]);
});

test("what a narrower scope leaves out is found by nothing, returns with no network, and goes after 30 days", async () => {
  const crawler = await startCrawler({ "a.example": journal("Scope", 2) });
  await crawler.index("http://a.example/");
  async function rescope(scope) {
    const { leftOut, broughtBack } = addSite(crawler.db, "http://a.example/", { scope });
    await finishIndex(crawler.db);
    return [leftOut, broughtBack, crawler.find("Scope").length];
  }

  expect(await rescope("/ntoes/")).toEqual([2, 0, 1]);
  expect([crawler.find("is:gone"), crawler.find("http://a.example/notes/1.html is:gone")]).toEqual([
    [],
    [],
  ]);
  for (const days of [1, 3650, -3625]) await crawler.crawlAfter(days);
  expect(crawler.web.asked(/notes/)).toEqual([]);
  expect(await rescope("/")).toEqual([0, 2, 3]);

  await rescope("/ntoes/");
  for (const days of [1, 31, 1]) await crawler.crawlAfter(days);
  expect(crawler.db.value("SELECT count(*) FROM copies")).toBe(1);
  await rescope("/");
  await crawler.crawl();
  expect(crawler.titles()).toEqual(journalTitles("Scope", 2));
});

test("the form says how many pages a scope leaves out, and asks", async () => {
  const { submit, titles } = await serveCrawled({ "a.test": journal("Ask", 3) });
  const fields = { url: "http://a.test/", scope: "/other/" };
  expect((await submit("/add", fields)).text).toContain("takes 3 pages out of the results");
  expect(await titles("Ask")).toHaveLength(4);
  await submit("/add", { ...fields, confirmed: "true" });
  expect(await titles("Ask")).toEqual(["Ask"]);
});

test.each(["http://www.a.example/", "https://a.example/", "http://a.example/indx.html"])(
  "%s, which never gave a page, is corrected by adding the right address",
  async (wrong) => {
    const crawler = await startCrawler({ "a.example": journal("Right", 1) });
    await crawler.index(wrong);
    await crawler.index("http://a.example/");
    expect(crawler.titles()).toEqual(journalTitles("Right", 1));
    expect(summariseSites(crawler.db)).toMatchObject([{ url: "http://a.example/", problem: null }]);
  },
);

test("no sequence of adds and imports loses a stored page", async () => {
  const crawler = await startCrawler({
    "a.example": {
      ...journal("Alder", 2, ["/blog/", "/old", "/copy", "http://b.example/"]),
      "/blog/": essay("Blog", { links: ["post"] }),
      "/blog/post": essay("Post"),
      "/copy": essay("Post"),
      "/old": movedTo("/blog/post", 302),
    },
    "b.example": journal("Birch", 1, ["http://c.example/"]),
    "c.example": journal("Cedar", 1),
  });
  await crawler.index("http://a.example/", { hops: 2 });
  const stored = (db, where = "") =>
    db.column(`SELECT title FROM documents JOIN copies ON documentId = id ${where} ORDER BY 1`);
  const before = stored(crawler.db);
  expect(before).toHaveLength(9);

  const url = fc
    .tuple(
      fc.constantFrom(
        "http://a.example",
        "https://www.a.example",
        "a.example",
        "http://b.example",
        "http://c.example",
      ),
      fc.constantFrom("/", "/blog/", "/blog/post", "/old", "/copy", "/notes/1.html", "/none"),
    )
    .map((parts) => parts.join(""));
  const options = fc.oneof(
    fc.constant({ kind: "page" }),
    fc.record(
      {
        scope: fc.constantFrom("/", "/blog/", "/notes/", "/typo/", "d.example"),
        hops: fc.nat(1),
        maxPages: fc.constant(1),
      },
      { requiredKeys: [] },
    ),
  );
  const step = fc.oneof(
    fc.record({ url, options }),
    fc.record({ urls: fc.array(url, { minLength: 1, maxLength: 3 }), asSites: fc.boolean() }),
  );

  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
      const dataFolder = temporaryFolder();
      crawler.db.run("VACUUM INTO ?", `${dataFolder}/byway.db`);
      const db = temporaryDatabase(dataFolder);
      for (const { url, options, urls, asSites } of steps) {
        if (url) addSite(db, url, options);
        else
          await importFile({ db, dataFolder }, savedFile(urls.join("\n")), {
            name: "list",
            asSites,
          });
        expect(stored(db)).toEqual(before);
      }
      for (const host of "abc") addSite(db, `http://${host}.example/`, { scope: "/" });
      expect(stored(db, "WHERE goneAt IS NULL")).toEqual(before);
      db.close();
    }),
    propertyRuns(40),
  );
});
