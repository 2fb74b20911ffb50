import { pathToFileURL } from "node:url";
import type { ExtractedDocument } from "../../extract/document.js";
import { describeQuality } from "../../extract/quality.js";
import { UsageError } from "../../platform/errors.js";
import { readUsersFile } from "../../platform/files.js";
import { counted } from "../../platform/wording.js";
import { defineCommand, wantsJson } from "../command.js";
import { print, printJson, printTable } from "../output.js";

export const command = defineCommand(
  "inspect",
  "Show what Byway reads from local HTML, text or PDF files, and store nothing.",
  ["inspect saved-page.html", "inspect --json pages/*.html"],
)
  .argument("<file...>", "the files to read")
  .action(async (files: string[]) => {
    const reports = [];
    for (const file of files) reports.push(reportOn(await extractFile(file)));
    if (wantsJson(command)) return printJson(reports);
    reports.forEach((report, index) => {
      if (index > 0) print("");
      printReport(files[index] ?? "", report);
    });
  });

async function extractFile(file: string): Promise<ExtractedDocument> {
  const { extractDocument } = await import("../../extract/extract-document.js");
  const bytes = await readUsersFile(file);
  const contentType = /\.x?html?$/i.test(file) ? "text/html" : null;
  const extraction = await extractDocument({ bytes, contentType, url: pathToFileURL(file).href });
  if (extraction.kind === "refused") {
    throw new UsageError(`Cannot read ${file}. ${extraction.detail}`);
  }
  return extraction.document;
}

function reportOn({ title, summary, text, language, published, measures }: ExtractedDocument) {
  return { title, summary, text, language, published, quality: describeQuality(measures) };
}

function printReport(file: string, report: ReturnType<typeof reportOn>): void {
  const { score, textLength, markupLength, scriptTags } = report.quality;
  const measures = `${counted(textLength, "character")} of text in ${markupLength}`;
  printTable([
    ["File", file],
    ["Title", report.title],
    ["Language", report.language ?? "unknown"],
    ["Published", report.published ?? "unknown"],
    ["Quality", `${score.toPrecision(2)} (${measures}, ${counted(scriptTags, "script")})`],
    ["Summary", report.summary ?? "none"],
  ]);
  print(`\n${report.text}`);
}
