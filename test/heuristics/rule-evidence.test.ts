import { expect, test } from "vitest";
import { inferMirror, inferRepeat, inferRule } from "../../src/heuristics/url-rules/inference.js";
import { soleDifference } from "../../src/urls/difference.js";
import { at, cases } from "./samples.js";

/** Each argument lists the addresses that gave one page. */
const seen = (...pages) =>
  pages.flatMap((page, documentId) => cases(page).map((url) => ({ url: at(url), documentId })));

/** The rule drawn when the first two addresses turn out to be copies. */
function ruleFrom(...pages) {
  const observations = seen(...pages);
  const [{ url }, copy] = observations;
  return inferRule(url, soleDifference(url, copy.url), observations)?.rule ?? null;
}

const [A, B, C, D] = ["9f3k2m8q1z", "7c1d5x0b4w", "2h6j8n3v5t", "4r9s1y7p6e"];
const twice = (path) => `${path}?v=${A} ${path}?v=${B}`;
const sorted = (path) => `${path}?sort=up ${path}?sort=down`;

test("a random value that never changes the page is noise, whatever its name", () => {
  expect(ruleFrom([A, B, C, D].map((v) => `/show?id=1&zz=${v}`).join(" "))).toMatchObject({
    names: ["zz"],
    paths: "/show",
    randomOnly: true,
  });
});

test("a rule widens to a folder and then the host as its evidence does", () => {
  expect(ruleFrom(...["/a/x", "/a/y", "/a/z"].map(twice)).paths).toBe("/a/*");
  expect(ruleFrom(...["/a/x", "/b/y", "/c/z"].map(twice)).paths).toBe("*");
});

test("a parameter may be noise on one path and the key on another", () => {
  const rule = ruleFrom(
    ...["/list/1", "/list/2", "/list/3"].map(sorted),
    "/poll?sort=up",
    "/poll?sort=down",
  );
  expect(rule).toMatchObject({ names: ["sort"], paths: "/list/0", randomOnly: false });
});

test("a session in the path is learnt", () => {
  const pages = [`/s/${A}/a /s/${B}/a /s/${C}/a`, `/s/${C}/b /s/${D}/b`];
  expect(ruleFrom(...pages)).toEqual({ kind: "segment", prefix: "/s/", randomOnly: true });
});

test.each([
  ["two agreements", [twice("/a/1"), twice("/a/2")]],
  ["page numbers past the end of one list", ["/l?page=7 /l?page=8 /l?page=9 /l?page=10"]],
  [
    "a value that matters on one page",
    [...["/l/1", "/l/2", "/l/3"].map(sorted), "/l/4?sort=up", "/l/4?sort=down"],
  ],
  [
    "random keys of which a few were deleted",
    [[A, B, C, D].map((v) => `/d?k=${v}`).join(" "), "/d?k=1a2b3c4d5e", "/d?k=6f7a8b9c0d"],
  ],
  ["pages not yet translated", ["/en/a /de/a", "/en/b /de/b", "/en/c /de/c", "/en/d /de/d"]],
  [
    "pages that several versions of a manual share",
    ["/v/1/a /v/2/a /v/3/a /v/4/a", "/v/1/b /v/2/b", "/v/3/b"],
  ],
])("%s teach no rule", (_, pages) => {
  expect(ruleFrom(...pages)).toBeNull();
});

test("two hosts are one after three shared pages, unless any path differs", () => {
  const both = (path) => `${path} http://www.example.org${path}`;
  const mirror = (...pages) =>
    inferMirror("http://www.example.org", "http://example.org", seen(...pages));
  const shared = ["/", "/a", "/b"].map(both);
  expect(mirror(...shared).evidence).toHaveLength(3);
  expect(mirror(...shared.slice(1))).toBeNull();
  expect(mirror(...shared, "/c", "http://www.example.org/c")).toBeNull();
});

test("a repeated segment is a trap only if it never led to a page of its own", () => {
  const copies = ["/img/a /img/img/a /img/img/img/a", "/img/b /img/img/b"];
  expect(inferRepeat("img", seen(...copies)).rule).toEqual({ kind: "repeat", segment: "img" });
  expect(inferRepeat("img", seen(...copies, "/img/img/real"))).toBeNull();
});
