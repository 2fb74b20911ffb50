import { Failure } from "../../platform/errors.js";
import { cron } from "./cron.js";
import type { Job, Scheduler } from "./job.js";
import { launchd } from "./launchd.js";
import { hasUserSystemd, systemd } from "./systemd.js";

const SCHEDULERS = { systemd, launchd, cron };

export function installedSchedulers(job: Job): Scheduler[] {
  return Object.values(SCHEDULERS).filter((scheduler) => scheduler.isInstalled(job));
}

/** The one named, else the one that has the job already, else the one this machine prefers. */
export function chooseScheduler(job: Job, name?: Scheduler["name"]): Scheduler {
  if ([...job.command, ...job.environment.flat()].some((word) => /\p{Cc}/u.test(word))) {
    throw new Failure(
      "A path or a proxy's address holds a line break or the like, which no scheduler can take: rename it.",
    );
  }
  const chosen = name ? SCHEDULERS[name] : installedSchedulers(job)[0];
  if (chosen) return chosen;
  if (process.platform === "win32") {
    throw new Failure(
      "Byway cannot set up Windows' Task Scheduler: keep `byway start` running, which crawls every night.",
    );
  }
  if (process.platform === "darwin") return launchd;
  return hasUserSystemd() ? systemd : cron;
}

/** Leaves the job with this scheduler alone. */
export function installJob(job: Job, scheduler: Scheduler): void {
  const before = installedSchedulers(job);
  try {
    scheduler.install(job);
  } catch (error) {
    // Files left behind would pass for a working timer.
    if (!before.includes(scheduler) && scheduler.isInstalled(job)) scheduler.uninstall(job);
    throw error;
  }
  for (const other of before) if (other !== scheduler) other.uninstall(job);
}

/** Gives the schedulers that had it. */
export function uninstallJob(job: Job): Scheduler[] {
  const schedulers = installedSchedulers(job);
  for (const scheduler of schedulers) scheduler.uninstall(job);
  return schedulers;
}
