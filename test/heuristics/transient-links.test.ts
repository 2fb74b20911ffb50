import { expect, test } from "vitest";
import {
  findReplacements,
  isMostlyTransientTarget,
  isTransientIn,
  judgeRegion,
  verdictCarriesOver,
} from "../../src/heuristics/transient-links/verdict.js";
import { at, cases } from "./samples.js";

const judge = (stayed, vanished) =>
  judgeRegion([...stayed, ...vanished].map(at), new Set(vanished.map(at)));
const link = (address, text) => ({ url: at(address), text, regions: ["div.side"] });

test.each([
  ["nothing vanishes", ["/a", "/b"], [], "steady"],
  ["one story scrolls off", ["/story/2", "/story/3"], ["/story/1"], "steady"],
  ["a post of last year scrolls off", ["/2026/01/b"], ["/2025/12/a"], "steady"],
  ["every link vanishes", [], ["/out/x1", "http://ads.example/y"], "transient"],
  ["an advert among the menu's links vanishes", ["/about"], ["/click?n=81"], "mixed"],
])("a region in which %s is judged rightly", (_, stayed, vanished, kind) => {
  expect(judge(stayed, vanished).kind).toBe(kind);
});

test("in a mixed region only links like the vanished ones are transient", () => {
  const verdict = judge(["/about"], ["/click?n=81"]);
  const transient = cases("/click?n=99 /contact /notes/1").filter((url) =>
    isTransientIn(verdict, at(url)),
  );
  expect(transient).toEqual(["/click?n=99"]);
});

test.each([
  ["the same kind of link", "/out/z9", 2, true],
  ["a link to any other host", "http://ads.example/", 2, true],
  ["a link to another part of the site", "/essays/kilns", 2, false],
  ["a much longer list", "/out/z9", 30, false],
])("whether a transient verdict carries over to %s", (_, address, linkCount, carries) => {
  const judged = { verdict: judge([], ["/out/x1", "/out/x2"]), linkCount: 2 };
  const here = { pageUrl: at("/next"), linkUrl: at(address), linkCount };
  expect(verdictCarriesOver(judged, here)).toBe(carries);
});

test("vanished links are paired with their stand-ins by text and order", () => {
  const look = (visit, offer) => [
    link("/about", "About"),
    link(`/a?s=${visit}`, "More"),
    link(`/b?s=${visit}`, "More"),
    link(offer, "Offer"),
  ];
  const difference = { kind: "parameters", names: ["s"] };
  expect(findReplacements(look(1, "/x/y"), look(2, "http://ads.example/"))).toEqual([
    { before: at("/a?s=1"), after: at("/a?s=2"), difference },
    { before: at("/b?s=1"), after: at("/b?s=2"), difference },
  ]);
});

test.each([
  [3, 0, true],
  [20, 2, true],
  [2, 0, false],
  [5, 5, false],
])("whether %i transient links and %i steady ones mark an advertiser is %s", (gone, steady, is) => {
  expect(isMostlyTransientTarget(gone, steady)).toBe(is);
});
