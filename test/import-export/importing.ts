import { writeFileSync } from "node:fs";
import path from "node:path";
import { gatherLinks } from "../../src/import-export/gather-links.js";
import { readEntries } from "../../src/import-export/recognise.js";
import { SkipTally } from "../../src/import-export/skipped.js";
import { search } from "../../src/search/search.js";
import { openDatabase } from "../../src/store/open.js";
import { installByway } from "../support/command.js";
import { temporaryFolder } from "../support/folder.js";

export function savedFile(content: string | Uint8Array, name = "saved") {
  const file = path.join(temporaryFolder(), name);
  writeFileSync(file, content);
  return file;
}

export const countsOf = (skipped) =>
  Object.fromEntries(skipped.map(({ reason, count }) => [reason, count]));

/** What the readers make of a file's content. */
export async function read(content: string | Buffer) {
  const skipped = new SkipTally();
  const { format, entries } = await readEntries(Buffer.from(content), skipped);
  const links = gatherLinks(entries, skipped);
  return {
    format,
    links,
    urls: links.map((link) => link.written),
    labels: links.map((link) => link.labels),
    skipped: countsOf(skipped.list()),
  };
}

/** The command, with short ways to import and to look at the result. */
export async function installImporter(sites = {}) {
  const byway = await installByway(sites);
  const pages = async (...flags: string[]) =>
    (await byway.json("export", ...flags)).sort((a, b) => a.url.localeCompare(b.url));
  return {
    ...byway,
    pages,
    import: (name: string, content: string | Uint8Array, ...flags: string[]) =>
      byway.json("import", savedFile(content, name), ...flags),
    titles: async () => (await pages()).map((page) => page.title).sort(),
    /** The results that have every word. */
    find(query: string) {
      const db = openDatabase(byway.dataFolder);
      try {
        const { relaxed, results } = search(db, { query, limit: 100 });
        return relaxed ? [] : results;
      } finally {
        db.close();
      }
    },
  };
}
