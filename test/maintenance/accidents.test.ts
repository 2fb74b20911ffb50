import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { commandPath, packagePath } from "../../src/platform/package.js";
import { Database } from "../../src/store/database.js";
import { hostIdFor } from "../../src/store/hosts.js";
import { RollingTransaction } from "../../src/store/rolling-transaction.js";
import { temporaryDatabase, temporaryFolder } from "../support/folder.js";
import { crawled } from "./crawled.js";

test("a copy over a database that is held waits for it, and fails rather than copy nothing", async () => {
  const [source, held] = [temporaryDatabase(), temporaryDatabase()];
  source.transaction(() => hostIdFor(source, "saved.example"));
  held.begin();
  await expect(source.copyOver(held.connection.name, 100)).rejects.toThrow("holding the database");
  setTimeout(() => held.rollback(), 100);
  await source.copyOver(held.connection.name);
  expect(held.column("SELECT name FROM hosts")).toEqual(["saved.example"]);
});

test.each([fs.truncateSync, fs.rmSync])(
  "a lost database is noticed, and replaces no backup",
  async (lose) => {
    const byway = await crawled();
    const file = path.join(temporaryFolder(), "nightly.byway");
    await byway.run("backup", file);
    lose(path.join(byway.dataFolder, "byway.db"));

    expect(await byway.crawl("--quiet")).toContain("found empty or missing");
    for (const args of [["doctor"], ["backup", file]])
      expect((await byway.start(...args).ended).status).toBe(1);
    await byway.run("restore", file);
    expect(await byway.found("wader")).toEqual(["Wader"]);
    await byway.run("doctor");
  },
);

test("a backup that holds far less than the one before keeps that beside it", async () => {
  const byway = await crawled();
  const file = path.join(temporaryFolder(), "nightly.byway");
  await byway.run("backup", file);
  await byway.run("remove", "a.test");
  const { kept } = await byway.json("backup", file);
  expect((await byway.json("backup", file)).kept).toBeNull();
  expect(await byway.json("restore", kept)).toMatchObject({ pages: 7 });
});

test("a signal leaves the earlier file, even behind a link, and the next write clears up after a kill", () => {
  const folder = temporaryFolder();
  const [file, link] = ["pages", "latest"].map((name) => path.join(folder, name));
  fs.writeFileSync(file, "earlier");
  fs.symlinkSync("pages", link);
  function write(signal) {
    const program = `const { replaceFile } = await import(${JSON.stringify(packagePath("dist/src/platform/drafts.js"))});
      await replaceFile(process.argv[1], async (draft) => {
        process.getBuiltinModule("fs").writeFileSync(draft, "later");
        if (process.argv[2]) await new Promise((end) => setTimeout(end, 60_000, process.kill(process.pid, process.argv[2])));
      });`;
    const ended = spawnSync(process.execPath, ["--input-type=module", "-e", program, link, signal]);
    return [ended.signal, fs.readFileSync(file, "utf8"), fs.readdirSync(folder).length];
  }
  expect(write("SIGINT")).toEqual(["SIGINT", "earlier", 2]);
  expect(write("SIGKILL")).toEqual(["SIGKILL", "earlier", 3]);
  expect(write("")).toEqual([null, "later", 2]);
});

test("a reader that never ends stops the crawl's writing, rather than let the log grow", () => {
  const db = temporaryDatabase();
  const reader = new Database(db.connection.name);
  onTestFinished(() => reader.close());
  reader.connection.exec("BEGIN; SELECT * FROM hosts");
  const batches = new RollingTransaction(db, () => {}, 1);
  db.connection.pragma("busy_timeout = 10");
  expect(() => batches.write(() => hostIdFor(db, "a.example"))).toThrow("log cannot be emptied");
});

const inNamespace = (script, env = {}) =>
  spawnSync("unshare", ["-rm", "sh", "-ec", script], {
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
const canMount = inNamespace("mount -t tmpfs tmpfs /mnt").status === 0;

test.runIf(canMount)(
  "on a full disk, search, a backup elsewhere and remove still work",
  async () => {
    const byway = await crawled(40);
    const { stdout, stderr, status } = inNamespace(
      `mount -t tmpfs -o size=8m tmpfs "$DISK"; cp "$BYWAY_DATA_DIR"/byway.db* "$DISK"
     fill() { cat /dev/zero >> "$DISK/filler" 2>/dev/null || true; }
     byway() { fill; "$NODE" "$BYWAY" "$@" --data-dir "$DISK"; }
     byway search wader; byway backup "$BYWAY_DATA_DIR/elsewhere"; byway remove a.test; byway search wader
     rm "$DISK/byway.db-reserve"; byway sites`,
      {
        ...byway.env,
        PATH: process.env.PATH,
        DISK: temporaryFolder(),
        NODE: process.execPath,
        BYWAY: commandPath(),
      },
    );
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(
      /Wader.*Saved 1 site.*Removed \S+ and 42 pages.*No results.*No sites yet/s,
    );
  },
);
