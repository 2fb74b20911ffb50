import type { Job, Scheduler } from "../../maintenance/schedule/job.js";
import { UsageError } from "../../platform/errors.js";
import { DEFINITIONS } from "../../settings/definitions.js";
import { CONFIG_FILE, loadSettings } from "../../settings/load.js";
import { clockTime, oneOf } from "../../settings/value-kinds.js";
import { dataFolderOf, defineCommand, flagValue, wantsJson } from "../command.js";
import { print, printJson, warn } from "../output.js";

interface Flags {
  at?: string;
  using?: Scheduler["name"];
  install?: boolean;
  uninstall?: boolean;
}

export const command = defineCommand(
  "schedule",
  "Print or install the timer for the nightly crawl.",
  ["schedule", "schedule --install --at 04:30", "schedule --uninstall"],
)
  .option("--install", "install it, in place of any earlier one for this data folder")
  .option("--uninstall", "remove it")
  .option("--at <time>", "when to crawl, in local time (03:00)", flagValue("--at", clockTime))
  .option(
    "--using <scheduler>",
    "systemd, launchd or cron (the one this machine prefers)",
    flagValue("--using", oneOf(["systemd", "launchd", "cron"])),
  )
  .action(async (flags: Flags): Promise<void> => {
    if (flags.install && flags.uninstall) {
      throw new UsageError("Give --install or --uninstall, not both.");
    }
    if (flags.at === "off") {
      throw new UsageError("--at needs a time of day: to stop the timer, use --uninstall.");
    }
    const { DEFAULT_TIME, nightlyJob } = await import("../../maintenance/schedule/job.js");
    const { chooseScheduler, installJob, uninstallJob } = await import(
      "../../maintenance/schedule/schedulers.js"
    );
    const dataFolder = dataFolderOf(command);
    const json = wantsJson(command);
    if (flags.uninstall) return reportRemoval(uninstallJob(nightlyJob(dataFolder)), json);

    const usual = (await loadSettings(dataFolder))["crawl-at"] ?? "off";
    const at = flags.at ?? (usual === "off" ? DEFAULT_TIME : usual);
    const job = nightlyJob(dataFolder, at);
    const scheduler = chooseScheduler(job, flags.using);
    const files = scheduler.files(job);
    if (flags.install) installJob(job, scheduler);

    const installed = scheduler.isInstalled(job);
    if (json) printJson({ scheduler: scheduler.name, at, installed, command: job.command, files });
    else if (flags.install) {
      print(`Installed a ${scheduler.noun} that crawls every night at ${at}.`);
      for (const { path } of files) if (path) print(`  ${path}`);
      print(scheduler.advice);
    } else {
      for (const { path, content } of files) {
        if (path) warn(`# ${path}`);
        print(content.trimEnd());
      }
      warn(
        `Add --install to ${installed ? "replace the installed" : "install this"} ${scheduler.noun}.`,
      );
    }
    for (const caution of cautions(job)) warn(caution);
  });

function reportRemoval(schedulers: Scheduler[], json: boolean): void {
  if (json) printJson({ removed: schedulers.map(({ name }) => name) });
  else if (schedulers.length === 0) print("No timer is installed for this data folder.");
  else for (const { noun } of schedulers) print(`Removed the ${noun}.`);
}

function cautions(job: Job): string[] {
  const variables = Object.keys(DEFINITIONS)
    .map((name) => `BYWAY_${name.toUpperCase().replaceAll("-", "_")}`)
    .filter((variable) => process.env[variable]);
  return [
    variables.length > 0 &&
      `The timer will not see ${variables.join(", ")}: put what a crawl needs in ${CONFIG_FILE}, in ${job.dataFolder}.`,
    job.command.some((word) => word.includes("/_npx/")) &&
      "This Byway is in npx's cache, which may be cleared: install it with npm, then schedule it again.",
  ].filter((caution) => caution !== false);
}
