import { expect, test } from "vitest";
import {
  hasReallyChanged,
  isCopy,
  isReplaced,
  titlesAgree,
} from "../../src/heuristics/duplicates/copies.js";
import { isFleeting, wordsOf } from "../../src/heuristics/wording/words.js";
import { prose, read } from "./samples.js";

const page = (title, lines, otherText = "") => ({ title, text: lines.join("\n"), otherText });
const ESSAY = prose(1, 300);
const FOOTER = prose(2, 400);
const essay = (...after) => page("Kilns", [ESSAY, ...after]);
const entry = (line) => page("Glossary", [line, FOOTER]);
const bothWays = (first, second) => [isCopy(first, second), isCopy(second, first)];

test.each([
  ["other menus", page("Kilns", [ESSAY], "Home About"), page("Kilns", [ESSAY], "Start Contact us")],
  [
    "a timestamp",
    essay("Made Monday 3 May 2021 10:15:02"),
    essay("Made Friday 7 June 2024 23:59:41"),
  ],
  [
    "a print view",
    page("Kilns | Clay Notes", [ESSAY]),
    page("Print: Kilns", ["Printed from Clay Notes, all rights kept by the author", ESSAY]),
  ],
  [
    "a counter at the top",
    page("Kilns", ["You are visitor 1041", ESSAY]),
    page("Kilns", ["You are visitor 1042", ESSAY]),
  ],
  ["a saying at the foot", essay("Haste makes waste"), essay("Still waters run deep")],
  ["a mended word", essay("It was a grate day"), essay("It was a great day")],
  ["another title", essay(), page("Untitled document", [ESSAY])],
  [
    "a clock under one sentence",
    page("Note", [prose(3, 14), "Generated 2024-05-01 10:15:02"]),
    page("Note", [prose(3, 14), "Generated 2025-06-02 11:16:03"]),
  ],
])("two pages that differ by %s are one", (_, first, second) => {
  expect(bothWays(first, second)).toEqual([true, true]);
});

test.each([
  ["short entries above a long footer", entry(prose(4, 8)), entry(prose(5, 8))],
  ["one-line facts above a long footer", entry("Lima lies in Peru"), entry("Quito crowns Ecuador")],
  ["an entry and the bare template", entry(prose(4, 14)), page("Glossary", [FOOTER])],
  ["readings above a long footer", entry("High 41 low 12 wind 7"), entry("High 38 low 15 wind 22")],
  [
    "entries between header and footer",
    page("G", [ESSAY, prose(4, 14), FOOTER]),
    page("G", [ESSAY, prose(5, 14), FOOTER]),
  ],
  [
    "two functions' pages",
    page("sin", [ESSAY, "Gives the sine"]),
    page("cos", [ESSAY, "Gives the cosine"]),
  ],
  [
    "stubs with like titles",
    page("run", ["The entry is at run now"]),
    page("run_count", ["The entry is at run_count now"]),
  ],
  [
    "photographs with one caption",
    page("Heron", ["Click to enlarge this"]),
    page("Egret", ["Click to enlarge this"]),
  ],
  ["lists of links", page("Index", [], "ash beech cedar"), page("Index", [], "dace eel gudgeon")],
  [
    "pages whose footer was taken for the text",
    page("A", [FOOTER], prose(4, 12)),
    page("B", [FOOTER], prose(5, 12)),
  ],
  ["an essay and its first half", essay(FOOTER), essay()],
])("%s stay apart", (_, first, second) => {
  expect(bothWays(first, second)).toEqual([false, false]);
});

test.each([
  ["Kilns", "Kilns - Clay Notes", true],
  ["Kilns (print view)", "Clay Notes » Kilns", true],
  ["KILNS!", "Kilns", true],
  ["Sonnet", "Sonnet 2", false],
  ["Archive", "Archive - Page 2", false],
  ["Kilns", "Gas kilns", false],
  ["print", "input", false],
  ["Kilns | Clay Notes", "Glazes | Clay Notes", false],
])("whether the titles %s and %s agree is %s", (first, second, agree) => {
  expect(titlesAgree(first, second)).toBe(agree);
});

test.each([
  ["a new date", "Updated 3 May 2021", "Updated 9 June 2022", false],
  ["an ageing post", "Posted 50 minutes ago", "Posted 2 days ago", false],
  ["one new word", "The road is open", "The road is not open", true],
  [
    "a new table of figures",
    "1 2 3 4 5 6 7 8 9 10 11 12 13",
    "21 22 23 24 25 26 27 28 29 30 31 32 33",
    true,
  ],
])("whether %s is a real change", (_, before, after, changed) => {
  expect(hasReallyChanged(essay(before), essay(after))).toBe(changed);
});

test("a page is replaced when its text goes, not when more is added", () => {
  expect(isReplaced(essay(), page("Kilns", ["This domain is for sale today"]))).toBe(true);
  expect(isReplaced(essay(), essay(FOOTER, prose(6, 900)))).toBe(false);
});

test.each([
  ["an essay and its print view", ESSAY, `${ESSAY} Printed on 3 May`, true],
  ["a note at two times", "Swifts are back today 10:15", "Swifts are back today 11:20", true],
  ["unrelated pages", ESSAY, FOOTER, false],
])("whether %s share a fingerprint", async (_, first, second, share) => {
  const [a, b] = [await read("Kilns", `<p>${first}`), await read("Kilns", `<p>${second}`)];
  expect(a.fingerprints.some((key) => b.fingerprints.includes(key))).toBe(share);
});

test("words are found in any script, and those of clocks and calendars are fleeting", () => {
  expect(wordsOf("Größe, МИР & 東京 v2")).toEqual(["größe", "мир", "東", "京", "v2"]);
  expect(wordsOf("March Dienstag février 9f3a kiln").filter((w) => !isFleeting(w))).toEqual([
    "kiln",
  ]);
});
