import { closeSync, openSync, writeSync } from "node:fs";
import { essay, journal } from "../support/pages.js";
import { installWithSchedulers } from "./schedule/stand-ins.js";

/** Byway after one crawl of a journal, whose front page calls /bird "heron". */
export async function crawled(notes = 5) {
  const site = { ...journal("Notes", notes, [["/bird", "heron"]]), "/bird": essay("Wader") };
  const byway = await installWithSchedulers({ "a.test": site });
  await byway.run("add", "http://a.test/");
  await byway.crawl();
  return {
    ...byway,
    found: async (query: string) =>
      (await byway.json("search", query)).results.map(({ title }) => title),
  };
}

export function overwrite(file: string, position: number, bytes: Buffer) {
  const descriptor = openSync(file, "r+");
  writeSync(descriptor, bytes, 0, bytes.length, position);
  closeSync(descriptor);
}
