import { expect, test } from "vitest";
import { needsReindex } from "../../src/maintenance/derivation.js";
import { reindex } from "../../src/maintenance/reindex.js";
import { search } from "../../src/search/search.js";
import { withCrawlLock } from "../../src/store/lock.js";
import { saveUpkeep } from "../../src/store/upkeep.js";
import { temporaryDatabase } from "../support/folder.js";
import { crawled } from "./crawled.js";

test("text, titles, anchors and the index come back from the saved bytes alone", async () => {
  const byway = await crawled();
  const results = async () => (await byway.json("search", "heron")).results;
  const before = [await byway.run("export"), await results()];
  const requests = byway.web.requests.length;
  temporaryDatabase(byway.dataFolder).connection.exec(`
    DELETE FROM texts; DELETE FROM searchEntries; DELETE FROM searchWords; DELETE FROM links;
    UPDATE documents SET title = 'Lost'; INSERT INTO pageIndex (rowid, terms) VALUES (999, 'ghost');
    INSERT INTO anchorIndex (anchorIndex) VALUES ('delete-all');`);
  expect((await byway.start("doctor").ended).stdout).toMatch(
    /problem +index .*\n +Run `byway reindex`/,
  );

  expect(await byway.json("reindex")).toMatchObject({ done: 7, finished: true, unreadable: [] });
  expect([await byway.run("export"), await results()]).toEqual(before);
  expect(await byway.found("heron")).toContain("Wader");
  expect((await byway.json("doctor")).healthy).toBe(true);
  expect(byway.web.requests).toHaveLength(requests);
});

test.each([
  "UPDATE pageIndex_data SET block = x'0badc0de' WHERE id > 10",
  "UPDATE pageIndex_data SET block = x'0badc0de0badc0de' WHERE id = 10",
])("a damaged full-text index is made anew (%s)", async (damage) => {
  const byway = await crawled();
  temporaryDatabase(byway.dataFolder).connection.unsafeMode().exec(damage);
  expect((await byway.start("doctor").ended).stdout).toContain("Run `byway reindex`");
  await byway.run("reindex");
  expect(await byway.found("wader")).toEqual(["Wader"]);
  expect((await byway.json("doctor")).healthy).toBe(true);
});

test("a page whose copy is damaged keeps its text, and the rest are done", async () => {
  const byway = await crawled();
  const before = await byway.run("export");
  temporaryDatabase(byway.dataFolder).run(
    "UPDATE copies SET packed = x'ff00' WHERE url LIKE '%/bird'",
  );
  expect(await byway.json("reindex")).toMatchObject({
    done: 7,
    unreadable: [{ url: "http://a.test/bird" }],
  });
  expect(await byway.run("export")).toBe(before);
  expect(await byway.found("wader")).toEqual(["Wader"]);
});

test("search finds every page throughout, and a stopped reindex goes on where it was", async () => {
  const byway = await crawled(118);
  const db = temporaryDatabase(byway.dataFolder);
  const searcher = temporaryDatabase(byway.dataFolder);
  const stop = new AbortController();
  const totals = [];
  function onProgress({ done }) {
    totals.push(
      search(searcher, { query: "site:a.test", limit: 1, page: 1, quality: "off" }).total,
    );
    if (done === 100) stop.abort();
  }
  expect(await reindex(db, { signal: stop.signal, onProgress })).toMatchObject({ finished: false });
  expect(totals).toEqual([120, 120]);
  expect(await byway.json("reindex")).toMatchObject({ resumed: true, done: 20, finished: true });
  expect(needsReindex(db)).toBe(false);
});

test("the next crawl reindexes what another release made, once", async () => {
  const byway = await crawled();
  const db = temporaryDatabase(byway.dataFolder);
  saveUpkeep(db, "derivation", { extraction: 0, analyser: 0 });
  db.run("UPDATE documents SET title = 'Old'");
  expect((await byway.json("crawl")).notices).toEqual([
    expect.stringContaining("Reindexed 7 pages"),
  ]);
  expect(await byway.found("wader")).toEqual(["Wader"]);
  expect((await byway.json("crawl")).notices).toEqual([]);
});

test("it is refused while a crawl holds the folder", async () => {
  const byway = await crawled(1);
  const ended = await withCrawlLock(byway.dataFolder, () => byway.start("reindex").ended);
  expect(ended).toMatchObject({ status: 1, stderr: expect.stringContaining("Another crawl") });
});

test("a copy that unpacks to other bytes than were fetched is not believed", async () => {
  const byway = await crawled(1);
  const before = await byway.run("export");
  temporaryDatabase(byway.dataFolder).run(
    `UPDATE copies SET packed = (SELECT packed FROM copies WHERE url = 'http://a.test/')
     WHERE url = 'http://a.test/bird'`,
  );
  expect((await byway.json("reindex")).unreadable).toMatchObject([{ url: "http://a.test/bird" }]);
  expect(await byway.run("export")).toBe(before);
});
