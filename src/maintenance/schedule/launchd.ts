import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import type { Job, Scheduler } from "./job.js";
import { readJobFile, runProgram, tryProgram, writeJobFile } from "./system.js";

export const launchd: Scheduler = {
  name: "launchd",
  noun: "launchd job",
  advice: "A crawl that falls while the Mac sleeps runs when it wakes.",
  files: (job) => [{ path: plistPath(job), content: plist(job) }],

  install(job) {
    // launchd refuses to load a job that it already has.
    tryProgram(["launchctl", "bootout", `${domain()}/${job.name}`]);
    writeJobFile(plistPath(job), plist(job));
    runProgram(["launchctl", "bootstrap", domain(), plistPath(job)]);
  },

  uninstall(job) {
    tryProgram(["launchctl", "bootout", `${domain()}/${job.name}`]);
    rmSync(plistPath(job), { force: true });
  },

  isInstalled: (job) => existsSync(plistPath(job)),
  isOutdated: (job) => !readJobFile(plistPath(job)).includes(programArguments(job)),
  isActive: (job) => tryProgram(["launchctl", "print", `${domain()}/${job.name}`]).ok,
};

function domain(): string {
  return `gui/${process.getuid?.()}`;
}

function plistPath(job: Job): string {
  return path.join(homedir(), "Library", "LaunchAgents", `${job.name}.plist`);
}

function plist(job: Job): string {
  const log = string(path.join(job.dataFolder, "crawl.log"));
  const variables = job.environment.map(
    ([name, value]) => `\n    <key>${name}</key>${string(value)}`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(job.name)}
  <key>ProgramArguments</key>
  <array>
${programArguments(job)}
  </array>
  <key>EnvironmentVariables</key>
  <dict>${variables.join("")}
  </dict>
  <key>StartCalendarInterval</key>
  <dict>
    <key>Hour</key><integer>${job.hour}</integer>
    <key>Minute</key><integer>${job.minute}</integer>
  </dict>
  <key>Nice</key><integer>10</integer>
  <key>StandardOutPath</key>${log}
  <key>StandardErrorPath</key>${log}
</dict>
</plist>
`;
}

function programArguments({ command }: Job): string {
  return command.map((word) => `    ${string(word)}`).join("\n");
}

function string(text: string): string {
  return `<string>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</string>`;
}
