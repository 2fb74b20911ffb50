import type { Job, Scheduler } from "./job.js";
import { programFailure, runProgram, tryProgram } from "./system.js";

const LIST = ["crontab", "-l"];

export const cron: Scheduler = {
  name: "cron",
  noun: "crontab line",
  advice: "Cron skips a night when the machine is off or asleep.",
  files: (job) => [{ path: null, content: lineFor(job) }],
  install: (job) => replaceLine(job, lineFor(job)),
  uninstall: (job) => replaceLine(job, ""),
  isInstalled: (job) => installedLine(job) !== undefined,
  isOutdated: (job) => !installedLine(job)?.includes(commandOf(job)),
  isActive: (job) => !installedLine(job)?.trimStart().startsWith("#"),
};

function lineFor(job: Job): string {
  const variables = job.environment.map(([name, value]) => `${name}=${quote(value)} `);
  return `${job.minute} ${job.hour} * * * ${variables.join("")}${commandOf(job)} # ${job.name}\n`;
}

function commandOf({ command }: Job): string {
  return command.map(quote).join(" ");
}

function isLineOf(job: Job, line: string): boolean {
  return line.trimEnd().endsWith(`# ${job.name}`);
}

function installedLine(job: Job): string | undefined {
  return String(tryProgram(LIST).output)
    .split("\n")
    .find((line) => isLineOf(job, line));
}

function replaceLine(job: Job, line: string): void {
  const listing = tryProgram(LIST);
  // After any other failure, writing would wipe out the user's own lines.
  if (!listing.ok && !/no crontab|no such file|^$/i.test(listing.complaint)) {
    throw programFailure(LIST, listing);
  }
  // Latin-1 gives back every byte, whatever the encoding of those lines.
  const lines = listing.output.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];
  const others = lines
    .filter((each) => !isLineOf(job, each))
    .map((each) => each.replace(/\n?$/, "\n"));
  runProgram(
    ["crontab", "-"],
    Buffer.concat([Buffer.from(others.join(""), "latin1"), Buffer.from(line)]),
  );
}

/**
 * Cron ends a command at a bare %, and some crons halve a doubled backslash. Outside the quotes,
 * `\%` reaches the program as % whether or not this cron takes the backslash off.
 */
function quote(word: string): string {
  if (/^[\w/.:@+-]+$/.test(word)) return word;
  return `'${word.replace(/['%\\]/g, (sign) => (sign === "\\" ? "\\''" : `'\\${sign}'`))}'`;
}
