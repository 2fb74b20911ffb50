import { dataFolderOf, defineCommand, wantsJson } from "../command.js";
import { describeHoldings } from "../holdings.js";
import { print, printJson } from "../output.js";

export const command = defineCommand(
  "restore",
  "Replace the data and settings by a backup's, keeping the old ones.",
  ["restore ~/backups/search.byway"],
)
  .argument("<file>")
  .action(async (file: string): Promise<void> => {
    const { restore } = await import("../../maintenance/restore.js");
    const report = await restore(dataFolderOf(command), file);
    if (wantsJson(command)) return printJson(report);
    print(`Restored ${describeHoldings(report)}.`);
    if (report.kept) print(`What was there before is kept in ${report.kept}`);
    if (report.needsRestart) print("If a Byway server is running, restart it.");
    else if (report.hasSettings) print("A running server takes up the settings when it restarts.");
  });
