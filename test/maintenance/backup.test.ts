import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { withCrawlLock } from "../../src/store/lock.js";
import { countHoldings } from "../../src/store/maintenance/integrity.js";
import { temporaryDatabase, temporaryFolder } from "../support/folder.js";
import { journal } from "../support/pages.js";
import { crawled, overwrite } from "./crawled.js";
import { installWithSchedulers } from "./schedule/stand-ins.js";

const newFile = () => path.join(temporaryFolder(), "my search.byway");
const configOf = (byway) => path.join(byway.dataFolder, "config.toml");

test("one file carries the pages, links and settings to another folder", async () => {
  const [old, fresh] = [await crawled(), await installWithSchedulers()];
  await old.run("watch", "add", "http://a.test/", "--name", "home");
  writeFileSync(configOf(old), "delay = 5 # gently\n");
  const file = newFile();
  await old.run("backup", file);
  expect(await old.run("backup", file)).toContain(
    "1 site, 7 pages, 1 watched link and the settings",
  );
  expect(readdirSync(path.dirname(file))).toEqual([path.basename(file)]);
  expect(statSync(file).mode & 0o077).toBe(0);

  expect(await fresh.json("restore", file)).toMatchObject({ pages: 7, kept: null });
  for (const args of [["export"], ["watch", "list"], ["sites"]]) {
    expect(await fresh.run(...args)).toBe(await old.run(...args));
  }
  expect(readFileSync(configOf(fresh), "utf8")).toBe("delay = 5 # gently\n");
  expect(temporaryDatabase(fresh.dataFolder).value("PRAGMA journal_mode")).toBe("wal");
  expect((await fresh.json("doctor")).healthy).toBe(true);
});

test("a backup taken during a crawl is whole, and the crawl can be finished from it", async () => {
  const pages = journal("Notes", 60);
  const file = newFile();
  const byway = await installWithSchedulers({
    async "a.test"({ url }) {
      if (url.pathname === "/notes/30.html" && !byway.env.RESTORED) await byway.run("backup", file);
      return pages[url.pathname];
    },
  });
  await byway.run("add", "http://a.test/");
  await byway.crawl();
  Object.assign(byway.env, { BYWAY_DATA_DIR: temporaryFolder(), RESTORED: "yes" });
  expect((await byway.json("restore", file)).pages).toBeLessThan(61);
  expect((await byway.json("doctor")).healthy).toBe(true);
  await byway.crawl();
  expect((await byway.json("search", "site:a.test")).total).toBe(61);
});

test("an open connection sees a restore, and what it replaced can be restored in turn", async () => {
  const byway = await crawled();
  const file = newFile();
  await byway.run("backup", file);
  await byway.run("watch", "add", "http://a.test/");
  const db = temporaryDatabase(byway.dataFolder);
  expect(countHoldings(db).watches).toBe(1);
  const { kept } = await byway.json("restore", file);
  expect(countHoldings(db).watches).toBe(0);
  await byway.run("restore", kept);
  expect(countHoldings(db).watches).toBe(1);
});

test.each([
  ["its header", 0],
  ["its schema", 100],
  ["its tables", 8192],
])("a database damaged in %s is found out, restored over, and kept", async (_, position) => {
  const byway = await crawled();
  const file = newFile();
  await byway.run("backup", file);
  const database = path.join(byway.dataFolder, "byway.db");
  overwrite(database, position, Buffer.alloc(30_000, 0xa5));
  const damaged = readFileSync(database);
  const examined = await byway.start("doctor").ended;
  expect(examined).toMatchObject({ status: 1, stdout: expect.stringContaining("byway restore") });

  const { kept } = await byway.json("restore", file);
  expect(readFileSync(path.join(kept, "byway.db")).equals(damaged)).toBe(true);
  expect(await byway.found("wader")).toEqual(["Wader"]);
});

test("a file that is not a whole backup is refused, and changes nothing", async () => {
  const byway = await crawled();
  const file = newFile();
  await byway.run("backup", file);
  const good = readFileSync(file);
  const changedAt = (position, value) => Buffer.from(good).fill(value, position, position + 1);
  const cases = [
    [Buffer.alloc(0), 2, "is no Byway backup"],
    [Buffer.from("Dear diary\n".repeat(900)), 2, "is no Byway backup"],
    [good.subarray(0, good.length / 2), 2, "damaged or cut short"],
    [good.subarray(0, -1), 2, "damaged or cut short"],
    [changedAt(good.indexOf("Wader"), "V"), 2, "damaged or cut short"],
    [changedAt(63, 99), 1, "newer Byway"],
  ];
  for (const [content, status, message] of cases) {
    writeFileSync(file, content);
    const ended = await byway.start("restore", file).ended;
    expect(ended).toMatchObject({ status, stderr: expect.stringContaining(message) });
  }
  writeFileSync(file, good);
  expect(
    (await withCrawlLock(byway.dataFolder, () => byway.start("restore", file).ended)).status,
  ).toBe(1);
  expect(readdirSync(byway.dataFolder)).not.toContain("backups");
  expect(await byway.found("wader")).toEqual(["Wader"]);
});

test("a backup replaces no file but an earlier backup", async () => {
  const byway = await crawled(1);
  const diary = newFile();
  writeFileSync(diary, "Dear diary");
  for (const target of [
    diary,
    path.dirname(diary),
    path.join(byway.dataFolder, "byway.db"),
    configOf(byway),
  ]) {
    expect((await byway.start("backup", target).ended).status).toBe(2);
  }
  expect(readFileSync(diary, "utf8")).toBe("Dear diary");
});

test("a backup makes its own folder, but not a whole missing path", async () => {
  const byway = await installWithSchedulers();
  await byway.run("backup", path.join(byway.home, "backups/a.byway"));
  const ended = await byway.start("backup", path.join(byway.home, "disk/backups/a.byway")).ended;
  expect(ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("a folder that exists"),
  });
  expect((await byway.start("restore", byway.home).ended).stderr).toContain("is not a file");
});
