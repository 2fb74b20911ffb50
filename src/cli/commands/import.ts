import path from "node:path";
import type { ImportReport } from "../../contract/imports.js";
import { counted } from "../../platform/wording.js";
import { defineCommand, withWorkspace } from "../command.js";
import { print, printJson } from "../output.js";

interface Flags {
  sites?: boolean;
  private?: boolean;
  name?: string;
  dryRun?: boolean;
}

export const command = defineCommand(
  "import",
  "Add bookmarks, a list of addresses, OPML or a browser's history, or index a WARC.",
  ["import bookmarks.html", "import --sites blogs.txt", "import --dry-run places.sqlite"],
)
  .argument("<file>", "recognised by its content")
  .option("--sites", "add each address as a site, rather than as one page")
  .option("--private", "fetch its addresses even if they are on a private network")
  .option("--name <name>", "the collection to add to (the file's name)")
  .option("--dry-run", "list what would be imported, and change nothing")
  .action((file: string, flags: Flags) =>
    withWorkspace(command, async (workspace) => {
      const { importFile } = await import("../../import-export/import-file.js");
      const report = await importFile(workspace, file, {
        name: file,
        collection: flags.name ?? path.basename(file),
        asSites: flags.sites,
        allowPrivate: flags.private,
        dryRun: flags.dryRun,
      });
      if (workspace.json) return printJson(report);
      if (flags.dryRun) for (const url of report.urls) print(url);
      printReport(report, flags.dryRun ?? false);
    }),
  );

function printReport(report: ImportReport, dryRun: boolean): void {
  const { format, kind, urls, added, heldPrivate, collection } = report;
  const read = `Read ${counted(urls.length, "address", "addresses")} (${format})`;
  if (dryRun) print(`${read}, and changed nothing.`);
  else if (added === 0 || !collection) print(`${read}: no ${kind} is new.`);
  else print(`${read}, and added ${counted(added, kind)} to ${collection.url}.`);

  for (const { count, description, examples } of report.skipped) {
    const example = examples[0] === undefined ? "" : ` (${examples[0]})`;
    print(`  Skipped ${counted(count, "entry", "entries")}: ${description}${example}`);
  }
  if (heldPrivate > 0) {
    const held = counted(heldPrivate, "private address", "private addresses");
    print(`${held} will not be fetched unless you import with --private.`);
  }
  if (added === 0 || kind === "page") return;
  print(
    `${kind === "bookmark" ? "You can search for them now. " : ""}Run \`byway crawl\` to fetch.`,
  );
}
