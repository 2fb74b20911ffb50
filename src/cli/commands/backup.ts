import { openDatabase } from "../../store/open.js";
import { dataFolderOf, defineCommand, wantsJson } from "../command.js";
import { describeHoldings } from "../holdings.js";
import { print, printJson } from "../output.js";

export const command = defineCommand(
  "backup",
  "Write the data and settings to one file, even during a crawl.",
  ["backup ~/backups/search.byway"],
)
  .argument("<file>")
  .action(async (file: string): Promise<void> => {
    const { backUp } = await import("../../maintenance/backup.js");
    // The settings are not read, so a slip in them cannot stop a backup.
    const dataFolder = dataFolderOf(command);
    const db = openDatabase(dataFolder);
    try {
      const report = backUp(db, dataFolder, file);
      if (wantsJson(command)) printJson(report);
      else
        print(
          `Saved ${describeHoldings(report)} to ${report.file} (${(report.bytes / 1e6).toFixed(1)} MB).`,
        );
    } finally {
      db.close();
    }
  });
