import { expect, test } from "vitest";
import { recogniseNotice } from "../../src/heuristics/walls/notices.js";
import { sentences } from "../support/pages.js";

test.each([
  ["ann.test", "ann.test is for sale. Make an offer.", "parked"],
  ["Welcome", "This domain has expired. If you own it, renew it now.", "parked"],
  ["Why I sold it", `"This domain is for sale", it said. ${sentences("sale", 40)}`, undefined],
  ["Bicycle", "This bicycle is for sale.", undefined],
  ["Maintenance", "Briefly unavailable for scheduled maintenance.", "maintenance"],
  ["We'll be back soon!", "Sorry for the wait.", "maintenance"],
  ["tinylib", "This library is in maintenance mode, and takes only fixes.", undefined],
  ["Chain maintenance", "Oil it monthly.", undefined],
  ["404 Not Found", "", "soft-404"],
  ["Ann's blog - Page not found", "Try the archive.", "soft-404"],
  ["Room 404", "A short story.", undefined],
  ["Why my keys were not found", "A short story.", undefined],
])("a page titled %j that says %j is %s", (title, text, reason) => {
  const page = { title, text, otherText: "", wordCount: text.split(" ").length, embeds: [] };
  expect(recogniseNotice(page, "http://ann.test/")?.reason).toBe(reason);
});
