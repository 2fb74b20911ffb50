import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import type { Job, Scheduler } from "./job.js";
import { readJobFile, runProgram, tryProgram, writeJobFile } from "./system.js";

const SYSTEMCTL = ["systemctl", "--user"];

export const systemd: Scheduler = {
  name: "systemd",
  noun: "systemd timer",
  advice: "To have it run while you are logged out, run `loginctl enable-linger` once.",
  files: unitFiles,

  install(job) {
    for (const file of unitFiles(job)) writeJobFile(file.path, file.content);
    runProgram([...SYSTEMCTL, "daemon-reload"]);
    runProgram([...SYSTEMCTL, "enable", "--now", `${job.name}.timer`]);
  },

  uninstall(job) {
    // The files must go even where systemd cannot be reached.
    tryProgram([...SYSTEMCTL, "disable", "--now", `${job.name}.timer`]);
    for (const file of unitFiles(job)) rmSync(file.path, { force: true });
    tryProgram([...SYSTEMCTL, "daemon-reload"]);
  },

  isInstalled: (job) => existsSync(unitPath(job, "timer")),
  isOutdated: (job) => !readJobFile(unitPath(job, "service")).includes(execStart(job)),
  isActive: (job) => tryProgram([...SYSTEMCTL, "is-active", `${job.name}.timer`]).ok,
};

/** Containers and some distributions have the program, but no manager for this user. */
export function hasUserSystemd(): boolean {
  return tryProgram([...SYSTEMCTL, "show-environment"]).ok;
}

function unitFiles(job: Job): { path: string; content: string }[] {
  const time = [job.hour, job.minute].map((part) => String(part).padStart(2, "0")).join(":");
  const service = [
    "[Unit]",
    "Description=Byway's nightly crawl",
    "",
    "[Service]",
    "Type=oneshot",
    "Nice=10",
    ...job.environment.map(([name, value]) => `Environment=${quote(`${name}=${value}`)}`),
    execStart(job),
  ];
  const timer = [
    "[Unit]",
    "Description=Byway's nightly crawl",
    "",
    "[Timer]",
    `OnCalendar=*-*-* ${time}:00`,
    "Persistent=true",
    "",
    "[Install]",
    "WantedBy=timers.target",
  ];
  return [
    { path: unitPath(job, "service"), content: `${service.join("\n")}\n` },
    { path: unitPath(job, "timer"), content: `${timer.join("\n")}\n` },
  ];
}

function unitPath(job: Job, type: "service" | "timer"): string {
  const config = process.env.XDG_CONFIG_HOME || path.join(homedir(), ".config");
  return path.join(config, "systemd", "user", `${job.name}.${type}`);
}

function execStart({ command }: Job): string {
  // systemd takes these characters in an argument, but not in the program's own path.
  const words = /["'\\$]/.test(command[0] ?? "") ? ["/usr/bin/env", ...command] : command;
  return `ExecStart=${words.map((word) => quote(word.replaceAll("$", () => "$$"))).join(" ")}`;
}

/** systemd.syntax(7), "Quoting"; systemd.unit(5), "Specifiers". */
function quote(word: string): string {
  if (/^[\w/.:=@+-]+$/.test(word)) return word;
  return `"${word.replace(/["\\]/g, "\\$&").replaceAll("%", "%%")}"`;
}
