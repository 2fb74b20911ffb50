import { expect, test } from "vitest";
import { unindexDocument } from "../../src/index/entries.js";
import { checkSearchIndex, compactSearchIndex } from "../../src/store/search/maintenance.js";
import { findWords } from "../../src/store/search/words.js";
import { upTo } from "../support/pages.js";
import { libraryOf } from "./library.js";

const SOUND = { unindexed: [], orphaned: [], damaged: [], waiting: 0 };
const URL = "http://a.test/looms";
const loom = () =>
  libraryOf([{ title: "Loom", body: "Warp and weft.", url: URL }, { title: "Other" }]);

test("new content replaces the old", async () => {
  const { find, rewrite, db } = await loom();
  await rewrite({ title: "Loom", body: "Heddles.", url: URL });
  expect([find("weft"), find("heddle")]).toEqual([[], ["Loom"]]);
  expect(checkSearchIndex(db)).toEqual(SOUND);
});

test("a transaction that rolls back leaves the index as it was", async () => {
  const { find, db, ids, change } = await loom();
  db.begin();
  unindexDocument(db, ids.get("Loom"));
  db.rollback();
  change("Other", { goneAt: 1 });
  expect(find("weft")).toEqual(["Loom"]);
});

test("a page that moves is found under its new host and address", async () => {
  const { find, change } = await loom();
  change("Loom", { url: "http://b.test/weaving", host: "b.test" });
  expect(find("weft site:b.test inurl:weaving")).toEqual(["Loom"]);
  expect(find("weft site:a.test")).toEqual([]);
});

test("a dead page is found only by is:gone, unless it is bookmarked", async () => {
  const { find, ask, change, bookmark } = await loom();
  change("Loom", { goneAt: 1 });
  expect([find("weft"), find(URL)]).toEqual([[], []]);
  for (const query of ["is:gone", "weft is:gone", `${URL} is:gone`])
    expect(find(query)).toEqual(["Loom"]);
  bookmark(URL, { title: "My loom" });
  expect(ask("weft").results).toMatchObject([{ title: "Loom", gone: true, bookmarked: true }]);
});

test("a bookmark is found by all that the user wrote, together with the page's own words", async () => {
  const { find, ask, bookmark } = await loom();
  bookmark(URL, { title: "Mine", tags: "crafts" });
  bookmark("http://lost.test/spindles", {
    title: "Spinning",
    folder: "Wool",
    notes: "Lent by a friend",
  });
  expect(ask("crafts weft")).toMatchObject({ relaxed: false, total: 1 });
  for (const query of ["spinning", "wool", "friend", "spindle", "lost.test"]) {
    expect(find(query), query).toEqual(["Spinning"]);
  }
  expect(ask("friend").results[0]).toMatchObject({
    hasCopy: false,
    snippet: "Wool · Lent by a friend",
  });
  expect(find("is:bookmarked").sort()).toEqual(["Loom", "Spinning"]);
});

test("incoming links are counted once for each other page, over all aliases", async () => {
  const link = (path: string) => `<p><a href="/${path}">Here</a></p>`;
  const { db, ids, alias } = await libraryOf([
    { title: "Target", url: "http://a.test/t", body: link("t") },
    { title: "Both", body: link("t") + link("old") },
    { title: "Old", body: link("old") },
  ]);
  const count = () =>
    db.value("SELECT incomingLinks FROM documents WHERE id = ?", ids.get("Target"));
  expect(count()).toBe(1);
  alias("Target", "http://a.test/old");
  expect(count()).toBe(2);
});

test("the check names documents with no entry, entries with no document, and damage", async () => {
  const { db, ids } = await loom();
  db.transaction(() => {
    unindexDocument(db, ids.get("Loom"));
    db.run("DELETE FROM documents WHERE id = ?", ids.get("Other"));
  });
  expect(checkSearchIndex(db)).toEqual({
    ...SOUND,
    unindexed: [ids.get("Loom")],
    orphaned: [ids.get("Other")],
  });
  db.connection.unsafeMode().exec("DELETE FROM pageIndex_data WHERE id > 10");
  expect(checkSearchIndex(db).damaged).toEqual(["pageIndex"]);
});

test("compacting gives back the space and the words of removed pages", async () => {
  const titles = upTo(150).map((n) => `Note ${n}`);
  const { db, remove, find } = await libraryOf([
    ...titles.map((title) => ({ title, body: "Indigo.", filler: 40 })),
    { title: "Kept", body: "Madder." },
  ]);
  const size = () => db.value<number>("PRAGMA page_count");
  const before = size();
  remove(...titles);
  compactSearchIndex(db);
  expect(size()).toBeLessThan(before / 3);
  expect(findWords(db, ["indigo", "madder"]).map(({ word }) => word)).toEqual(["madder"]);
  expect(find("madder")).toEqual(["Kept"]);
  expect(checkSearchIndex(db)).toEqual(SOUND);
});
