import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { commandPath } from "../../platform/package.js";

/** The nightly crawl of one data folder, in terms that every scheduler can be given. */
export interface Job {
  /** The same for the same folder, so that installing again replaces it. */
  name: string;
  dataFolder: string;
  hour: number;
  minute: number;
  /** The program and its arguments. A scheduler has no useful PATH or working folder. */
  command: string[];
  environment: [name: string, value: string][];
}

export interface Scheduler {
  name: "systemd" | "launchd" | "cron";
  /** What it calls a job. */
  noun: string;
  /** What `install` writes. A crontab line has no path. */
  files(job: Job): { path: string | null; content: string }[];
  install(job: Job): void;
  uninstall(job: Job): void;
  isInstalled(job: Job): boolean;
  /** Whether what is installed runs another command than the job's. */
  isOutdated(job: Job): boolean;
  isActive(job: Job): boolean;
  /** What the user should know once it is installed. */
  advice: string;
}

export const DEFAULT_TIME = "03:00";
const ARGUMENTS = ["crawl", "--quiet", "--retry"];
/** A scheduler starts with none of the shell's environment, and these have no setting. */
const CARRIED_VARIABLE = /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/i;
/** Links that outlive an upgrade of Node, unlike the versioned folder that they lead to. */
const LASTING_NODES = ["/opt/homebrew/bin/node", "/usr/local/bin/node", "/usr/bin/node"];

/** `at` is "HH:MM", in local time. */
export function nightlyJob(dataFolder: string, at = DEFAULT_TIME, env = process.env): Job {
  const [hour = 0, minute = 0] = at.split(":").map(Number);
  const folder = realpathSync(dataFolder);
  const node = LASTING_NODES.find(
    (link) => existsSync(link) && realpathSync(link) === process.execPath,
  );
  return {
    name: `byway-crawl-${createHash("sha256").update(folder).digest("hex").slice(0, 8)}`,
    dataFolder: folder,
    hour,
    minute,
    command: [node ?? process.execPath, commandPath(), ...ARGUMENTS, "--data-dir", folder],
    environment: Object.entries(env).flatMap(([name, value]) => {
      if (!value || !CARRIED_VARIABLE.test(name)) return [];
      return [[name, name === "NODE_EXTRA_CA_CERTS" ? path.resolve(value) : value]];
    }),
  };
}
