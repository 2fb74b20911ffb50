import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { judgeDisk } from "../../src/maintenance/doctor/machine-checks.js";
import { crawled } from "./crawled.js";
import { installWithSchedulers } from "./schedule/stand-ins.js";

async function diagnosis(byway, subject) {
  const { stdout } = await byway.start("doctor", "--json").ended;
  return JSON.parse(stdout).checks.find((check) => check.subject === subject);
}

test("a new folder is healthy, however long it stands empty", async () => {
  const byway = await installWithSchedulers();
  byway.passDays(30);
  const { checks } = await byway.json("doctor");
  expect(checks.map(({ subject }) => subject)).toEqual([
    "database",
    "index",
    "crawl",
    "settings",
    "disk",
    "timer",
  ]);
  expect(checks.filter(({ status, subject }) => status !== "ok" && subject !== "disk")).toEqual([]);
});

test("it warns when the crawl has stopped running, until it runs again", async () => {
  const byway = await crawled(1);
  byway.passDays(2);
  expect((await diagnosis(byway, "crawl")).status).toBe("ok");
  byway.passDays(3);
  expect(await diagnosis(byway, "crawl")).toMatchObject({
    status: "warning",
    detail: expect.stringContaining("5 days ago"),
    remedy: expect.stringContaining("byway schedule --install"),
  });
  expect((await diagnosis(byway, "timer")).status).toBe("warning");
  await byway.crawl();
  expect((await diagnosis(byway, "crawl")).status).toBe("ok");
});

test("it notices a timer that is stopped, or that runs a Byway that has moved", async () => {
  const byway = await installWithSchedulers();
  const { files } = await byway.json("schedule", "--install", "--using", "systemd");
  expect((await diagnosis(byway, "timer")).detail).toBe("A systemd timer runs the nightly crawl.");
  byway.setProgram("systemctl", "exit 3");
  expect((await diagnosis(byway, "timer")).detail).toContain("is not running");
  writeFileSync(files[0].path, readFileSync(files[0].path, "utf8").replace("/dist/", "/old/"));
  expect((await diagnosis(byway, "timer")).detail).toContain("another copy of Byway");
});

test.each([
  ['delay = "soon"', /delay in .* must be a number/],
  ['notify-email = "ann@example.org"', /Set smtp-url/],
])("it names the fault in the setting %s, and checks the rest", async (setting, message) => {
  const byway = await installWithSchedulers();
  writeFileSync(path.join(byway.dataFolder, "config.toml"), setting);
  const { status, stdout } = await byway.start("doctor").ended;
  expect(status).toBe(1);
  expect(stdout).toMatch(message);
  expect(stdout).toMatch(/ok +database/);
});

test.each([
  [1e8, 1e10, null, "ok"],
  [1e8, 1e10, 100, "warning"],
  [2e10, 1e10, null, "warning"],
  [1e8, 1e7, null, "problem"],
])("%d bytes used and %d free, with max-disk %s, is %s", (used, free, limit, status) => {
  expect(judgeDisk(used, free, limit).status).toBe(status);
});
