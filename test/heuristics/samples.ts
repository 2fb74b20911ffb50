import { readPage } from "../../src/pages/read-page.js";
import { normaliseUrl } from "../../src/urls/normalise.js";

/** An address in normal form, on example.org unless it names a host. */
export const at = (address: string) => normaliseUrl(new URL(address, "http://example.org").href);

/** The entries of a table that is written with white space between them. */
export const cases = (table: string) => table.trim().split(/\s+/);

const WORDS = cases(`river stone garden winter letter morning window harbour meadow candle orchard
  ladder valley thunder basket kettle lantern bridge feather compass timber cellar pebble chimney
  saddle barley copper willow anchor furrow the and of under with beyond slowly carried mended found`);

/** Sentences that are the same for one seed, and share next to no run of words with another's. */
export function prose(seed: number, count: number) {
  let state = seed * 7919 + 13;
  return Array.from({ length: count }, (_, index) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    const word = WORDS[(state >>> 16) % WORDS.length];
    return index % 12 === 11 || index === count - 1 ? `${word}.` : word;
  }).join(" ");
}

/** A page as the crawler hands it to the heuristics. */
export async function read(title: string, body: string, address = "/page") {
  const url = at(address);
  const bytes = Buffer.from(`<!doctype html><title>${title}</title><body>${body}`);
  const reading = await readPage({ url, bytes, contentType: "text/html; charset=utf-8" });
  if (reading.kind !== "page") throw new Error(reading.rejection.detail);
  return { ...reading.page, url };
}
