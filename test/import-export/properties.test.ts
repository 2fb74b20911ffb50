import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { labelsOf, mergeLabels } from "../../src/import-export/labels.js";
import { Unreadable } from "../../src/import-export/readers/entry.js";
import { readRecords } from "../../src/import-export/warc/read-records.js";
import { writeRecord } from "../../src/import-export/warc/write-record.js";
import { normaliseUrl } from "../../src/urls/normalise.js";
import { propertyRuns } from "../support/property.js";
import { read } from "./importing.js";

const word = fc.constantFrom("tea", "Café", "潮", "a,b", "x;y", '"so"', "<b>", "R&D", "it's", "5%");
const phrase = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(" "));
const ending = fc.constantFrom("", "/", "?a=1,2", "?a=1&b=2", ";v=1", "_(meal)", "/%C3%A9", "#top");
const bookmarks = fc
  .array(fc.tuple(phrase, ending), { minLength: 1, maxLength: 6 })
  .map((rows) => rows.map(([title, end], i) => ({ title, url: `https://a.example/p${i}${end}` })));

const markup = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const table = (delimiter) => (rows) => {
  const cell = (text) =>
    text.includes(delimiter) || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
  const lines = [{ title: "Title", url: "URL" }, ...rows];
  return lines.map(({ title, url }) => cell(title) + delimiter + cell(url)).join("\n");
};
const each = (rows, line) => rows.map(line).join("\n");

const writer = fc.constantFrom(
  table(","),
  table(";"),
  table("\t"),
  (rows) => JSON.stringify(rows, null, 1),
  (rows) => each(rows, ({ title, url }) => `- [${title}](${url})`),
  (rows) =>
    `<DL>\n${each(rows, ({ title, url }) => `<DT><A HREF="${markup(url)}">${markup(title)}</A>`)}</DL>`,
  (rows) =>
    `<opml>${each(rows, ({ title, url }) => `<outline text="${markup(title)}" xmlUrl="${markup(url)}"/>`)}</opml>`,
);
const encoder = fc.constantFrom(
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(text, "utf16le"),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
);

test("every format gives back what was written, in any encoding and with any line ends", async () => {
  const lineEnd = fc.constantFrom("\n", "\r\n", "\r", "\n\n");
  await fc.assert(
    fc.asyncProperty(bookmarks, writer, encoder, lineEnd, async (rows, write, encode, end) => {
      const { links } = await read(encode(`${write(rows)}\n`.replaceAll("\n", end)));
      expect(links.map(({ labels, written }) => ({ title: labels.title, url: written }))).toEqual(
        rows,
      );
    }),
    propertyRuns(300),
  );
});

test("a damaged file is refused or gives sound addresses, and never a crash", async () => {
  const damage = fc.tuple(fc.nat(), fc.nat(40), fc.uint8Array({ maxLength: 6 }));
  await fc.assert(
    fc.asyncProperty(bookmarks, writer, damage, async (rows, write, [place, lost, noise]) => {
      const bytes = Buffer.from(write(rows));
      const at = place % bytes.length;
      const damaged = Buffer.concat([bytes.subarray(0, at), noise, bytes.subarray(at + lost)]);
      const result = await read(damaged).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(Unreadable);
      else for (const { url, written } of result.links) expect(normaliseUrl(written)).toBe(url);
    }),
    propertyRuns(500),
  );
});

test("merging a bookmark in a second time changes nothing", () => {
  const labels = fc
    .record({ title: phrase, folders: fc.array(phrase), tags: fc.array(phrase), notes: phrase })
    .map((entry) => labelsOf({ address: "", ...entry }));
  fc.assert(
    fc.property(labels, labels, (first, second) => {
      const merged = mergeLabels(first, second);
      expect(mergeLabels(first, first)).toEqual(first);
      expect(mergeLabels(mergeLabels(merged, first), second)).toEqual(merged);
    }),
    propertyRuns(),
  );
});

test("a WARC's records are the same wherever its chunks end, and a cut one is never passed on", async () => {
  const blocks = fc.array(fc.uint8Array({ maxLength: 60 }), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(
      blocks,
      fc.integer({ min: 1, max: 90 }),
      fc.nat(400),
      async (all, size, cut) => {
        const records = all.map((block) => writeRecord("resource", 0, {}, block));
        const whole = Buffer.concat(records);
        const bytes = whole.subarray(0, Math.max(0, whole.length - cut));
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
          bytes.subarray(i * size, (i + 1) * size),
        );
        const found = await Readable.from(readRecords(Readable.from(chunks), 100)).toArray();
        const isWhole = (_, i) => Buffer.concat(records.slice(0, i + 1)).length - 4 <= bytes.length;
        expect(found.flatMap(({ block }) => (block ? [[...block]] : []))).toEqual(
          all.filter(isWhole).map((block) => [...block]),
        );
      },
    ),
    propertyRuns(),
  );
});
