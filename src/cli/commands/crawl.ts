import { setTimeout as sleep } from "node:timers/promises";
import type { CrawlReport } from "../../contract/crawls.js";
import { RETRY_WAITS_MS } from "../../maintenance/schedule/retries.js";
import type { FolderAccess } from "../../threads/thread-pool.js";
import { defineCommand, folderOf, wantsJson } from "../command.js";
import { openProgressDisplay } from "../crawl-progress.js";
import { attentionLines, reportLines } from "../crawl-report.js";
import { limitHeapGrowth } from "../heap-growth.js";
import { interruptionSignal } from "../interruption.js";
import { print, printJson, warn } from "../output.js";

interface Flags {
  all?: boolean;
  quiet?: boolean;
  retry?: boolean;
}

export const command = defineCommand("crawl", "Fetch what is new or due, index it, and report.", [
  "crawl",
  "crawl --quiet --max-time 3600",
])
  .option("--all", "treat every known page as due")
  .option("--delay <ms>", "least pause between requests to one host (1000)")
  .option("--timeout <s>", "for one whole request (30)")
  .option("--recheck-after <s>", "pause before the second look that reveals adverts (60)")
  .option("--max-pages <n>", "stop after this many pages, to go on next time")
  .option("--max-time <s>", "stop after this long, to go on next time")
  .option("--quiet", "print only what needs your attention")
  .option("--retry", "with no network, wait and try again for up to twelve hours")
  .action(async (flags: Flags): Promise<void> => {
    const signal = interruptionSignal();
    const folder = await folderOf(command);
    limitHeapGrowth();

    let report = await crawlOnce(folder, flags, signal);
    for (const waitMs of flags.retry ? RETRY_WAITS_MS : []) {
      if (!report.offline) break;
      await sleep(waitMs, undefined, { signal }).catch(() => {});
      if (signal.aborted) break;
      report = await crawlOnce(folder, flags, signal);
    }

    if (wantsJson(command)) printJson(report);
    else for (const line of flags.quiet ? attentionLines(report) : reportLines(report)) print(line);
    const hasNews =
      report.pages + report.requests + report.troubles.length + report.notices.length > 0;
    if (!flags.quiet && !hasNews)
      warn("There is nothing to crawl yet: add a site with `byway add URL`.");
  });

async function crawlOnce(
  folder: FolderAccess,
  { all, quiet }: Flags,
  signal: AbortSignal,
): Promise<CrawlReport> {
  const { inThread } = await import("../in-thread.js");
  const display = quiet ? undefined : await openProgressDisplay();
  const crawling = inThread(folder, "crawl", { all }, { signal, onProgress: display?.show });
  return crawling.finally(() => display?.clear());
}
