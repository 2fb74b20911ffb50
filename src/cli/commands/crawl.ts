import { defineCommand, withWorkspace } from "../command.js";
import { openProgressDisplay } from "../crawl-progress.js";
import { attentionLines, reportLines } from "../crawl-report.js";
import { limitHeapGrowth } from "../heap-growth.js";
import { interruptionSignal } from "../interruption.js";
import { print, printJson, warn } from "../output.js";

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
  .action((flags: { all?: boolean; quiet?: boolean }) =>
    withWorkspace(command, async ({ db, dataFolder, settings, json }) => {
      const signal = interruptionSignal();
      const { runNightly } = await import("../../crawl/nightly.js");
      limitHeapGrowth();
      const display = flags.quiet ? undefined : await openProgressDisplay();
      const options = {
        db,
        dataFolder,
        settings,
        signal,
        all: flags.all,
        onProgress: display?.show,
      };
      const report = await runNightly(options).finally(() => display?.clear());

      if (json) printJson(report);
      else
        for (const line of flags.quiet ? attentionLines(report) : reportLines(report)) print(line);
      if (!flags.quiet && report.pages + report.requests + report.troubles.length === 0) {
        warn("There is nothing to crawl yet: add a site with `byway add URL`.");
      }
    }),
  );
