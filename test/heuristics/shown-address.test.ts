import { expect, test } from "vitest";
import { chooseShown } from "../../src/heuristics/duplicates/shown-address.js";
import { at } from "./samples.js";

const copy = (address, more = {}) => ({
  ...{ url: at(address), hops: [], incomingLinks: 0, onSitesHost: true, folder: "/" },
  ...more,
});
const moved = (from, status, to) =>
  copy(from, { hops: [{ from: at(from), to: at(to), kind: "http", status, delaySeconds: 0 }] });
const linked = (address, incomingLinks) => copy(address, { incomingLinks });

test.each([
  ["a permanent move's target", [moved("/a", 301, "/longer"), copy("/longer")], "/a", "/longer"],
  ["a temporary move's source", [moved("/latest", 302, "/v9"), copy("/v9")], null, "/latest"],
  [
    "a linked page over /random",
    [moved("/random", 302, "/kilns"), linked("/kilns", 2)],
    null,
    "/kilns",
  ],
  [
    "the root over its start page",
    [moved("/", 301, "/cms/home"), linked("/cms/home", 9)],
    null,
    "/",
  ],
  ["the root over its index file", [copy("/"), linked("/index.html", 9)], null, "/"],
  [
    "the canonical hint over links",
    [linked("/p", 9), copy("/essays/kilns")],
    "/essays/kilns",
    "/essays/kilns",
  ],
  ["links over shortness", [linked("/p", 1), linked("/essays/kilns", 4)], null, "/essays/kilns"],
  ["https over http", [copy("/a"), copy("https://example.org/a")], null, "https://example.org/a"],
  ["the added host", [copy("http://e.org/a", { onSitesHost: false }), copy("/a")], null, "/a"],
  ["a path over a query", [copy("/?p=1"), copy("/kilns")], null, "/kilns"],
  [
    "the shorter, other things equal",
    [copy("/kilns/print"), copy("/kilns")],
    "/elsewhere",
    "/kilns",
  ],
])("results show %s", (_, candidates, hint, shown) => {
  for (const order of [candidates, candidates.toReversed()]) {
    expect(chooseShown(order, hint && at(hint)).url).toBe(at(shown));
  }
});
