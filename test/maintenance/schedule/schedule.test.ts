import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { installWithSchedulers } from "./stand-ins.js";

const ODD_NAME = `Ann's "data" 100% $HOME \\\\% <&> é`;

async function withOddFolder() {
  const byway = await installWithSchedulers();
  byway.env.BYWAY_DATA_DIR = path.join(byway.dataFolder, ODD_NAME);
  return byway;
}

test("without --install it only prints", async () => {
  const byway = await installWithSchedulers();
  expect(await byway.run("schedule", "--using", "systemd")).toContain("OnCalendar=*-*-* 03:00:00");
  expect(await byway.run("schedule", "--using", "cron", "--at", "4:05")).toMatch(
    /^5 4 \* \* \* .*\n$/,
  );
  expect(readdirSync(byway.home)).toEqual(["bin"]);
});

test("a systemd timer is installed once, quoted as systemd reads it, and removed", async () => {
  const byway = await withOddFolder();
  await byway.run("schedule", "--install", "--using", "systemd");
  const { files } = await byway.json("schedule", "--install", "--at", "04:30");
  const [service, timer] = files.map((file) => file.path);
  const folder = path.join(byway.home, ".config/systemd/user");
  expect(readdirSync(folder).map((name) => path.join(folder, name))).toEqual([service, timer]);
  expect(readFileSync(timer, "utf8")).toContain("04:30:00\nPersistent=true");
  expect(readFileSync(service, "utf8")).toContain(
    `/Ann's \\"data\\" 100%% $$HOME \\\\\\\\%% <&> é"\n`,
  );
  expect(readFileSync(service, "utf8")).toContain(`Environment=HTTP_PROXY=${byway.env.HTTP_PROXY}`);
  expect(byway.read("calls")).toContain(`--user enable --now ${path.basename(timer)}`);

  const verdict = spawnSync("systemd-analyze", ["verify", service, timer], { encoding: "utf8" });
  if (!verdict.error) expect(verdict.stderr).not.toContain("byway-crawl");

  expect(await byway.run("schedule", "--uninstall")).toBe("Removed the systemd timer.\n");
  expect(readdirSync(folder)).toEqual([]);
});

test("a crontab keeps the user's own lines, and its one line runs the crawl", async () => {
  const byway = await withOddFolder();
  const own = "# caf\xe9\n\n1 2 * * * true";
  writeFileSync(path.join(byway.home, "crontab"), own, "latin1");
  for (const at of ["01:00", "02:00"])
    await byway.run("schedule", "--install", "--using", "cron", "--at", at);
  expect(byway.read("crontab").slice(0, own.length + 11)).toBe(`${own}\n0 2 * * * `);

  const lines = readFileSync(path.join(byway.home, "crontab"), "utf8").trimEnd().split("\n");
  expect(lines).toHaveLength(4);
  const command = lines[3].slice("0 2 * * * ".length);
  expect(command).not.toMatch(/(?<!\\)%|\\\\/);
  const run = spawnSync("/bin/sh", ["-c", command.replaceAll("\\%", "%")], {
    env: {},
    cwd: byway.home,
  });
  expect(run.status).toBe(0);
  expect(existsSync(path.join(byway.env.BYWAY_DATA_DIR, "byway.db"))).toBe(true);

  await byway.run("schedule", "--uninstall");
  expect(byway.read("crontab")).toBe(`${own}\n`);
});

test("a crontab that cannot be read is not written", async () => {
  const byway = await installWithSchedulers();
  byway.setProgram("crontab", 'echo "$*" >> "$HOME/calls"; echo "Permission denied" >&2; exit 1');
  const ended = await byway.start("schedule", "--install", "--using", "cron").ended;
  expect(ended).toMatchObject({ status: 1, stderr: expect.stringContaining("Permission denied") });
  expect(byway.read("calls")).not.toMatch(/^-$/m);
});

test("a launchd job is escaped as XML, and takes the place of a crontab line", async () => {
  const byway = await withOddFolder();
  await byway.run("schedule", "--install", "--using", "cron");
  const { files } = await byway.json("schedule", "--install", "--using", "launchd");
  expect(path.dirname(files[0].path)).toBe(path.join(byway.home, "Library/LaunchAgents"));
  expect(readFileSync(files[0].path, "utf8")).toContain("&lt;&amp;&gt; é</string>");
  expect(byway.read("calls")).toMatch(/^bootout .*\nbootstrap gui\/\d+ .*\.plist\n$/);
  expect(byway.read("crontab")).toBe("");
});

test.runIf(process.platform === "linux")(
  "where systemd does not answer, nothing is left behind and cron serves",
  async () => {
    const byway = await installWithSchedulers();
    byway.setProgram("systemctl", 'echo "Failed to connect to bus" >&2; exit 1');
    expect((await byway.start("schedule", "--install", "--using", "systemd").ended).status).toBe(1);
    expect(await byway.json("schedule", "--install")).toMatchObject({
      scheduler: "cron",
      installed: true,
    });
  },
);
