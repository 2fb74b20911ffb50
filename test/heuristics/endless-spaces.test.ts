import { expect, test } from "vitest";
import {
  linkMerit,
  listedMerit,
  meritWithFurtherLink,
  pageWorth,
} from "../../src/frontier/merit.js";
import {
  afterVisit,
  isEndless,
  shapePenalty,
  UNTRIED_SHAPE,
} from "../../src/heuristics/traps/endless-spaces.js";
import { RecentWording } from "../../src/heuristics/wording/novelty.js";
import { at, cases, prose, read } from "./samples.js";

const BARREN = { worth: 0, saidNew: false, ledOn: false };
const after = (count, visit, record = UNTRIED_SHAPE) =>
  Array(count).fill(visit).reduce(afterVisit, record);

test("a shape is left after ten barren pages in a row, and no sooner", () => {
  expect(isEndless(after(9, BARREN), at("/shop?size=2"), true)).toBe(false);
  expect(isEndless(after(10, BARREN), at("/shop?size=2"), true)).toBe(true);
});

test.each([
  ["says something new", { ...BARREN, saidNew: true }],
  ["leads on to other pages", { ...BARREN, ledOn: true }],
])("one page that %s starts the count again", (_, visit) => {
  const record = after(9, BARREN, afterVisit(after(9, BARREN), visit));
  expect(isEndless(record, at("/page/20"), true)).toBe(false);
});

test.each(
  cases(`/cal/2031/07 /cal/2031/7/14/ /events/2031-07-14 /cal/2031/july/ /cal/2031-07.html
    /cal?month=7&year=2031 /?m=203107 /rota/2031-W28 /day/20310714?view=list`),
)("the barren calendar's %s is left even when a real page links to it", (address) => {
  expect(isEndless(after(10, BARREN), at(address), false)).toBe(true);
});

test.each(cases("/photo/31 /item/20015 /show?id=19991 /2031/07/14/swifts /reports/2031"))(
  "%s is still read when a real page lists it",
  (address) => {
    expect(isEndless(after(10, BARREN), at(address), false)).toBe(false);
  },
);

test.each([
  [
    "another empty month",
    "Events in May 2031: 1 2 3 none",
    "Events in June 2032: 29 30 31 none",
    false,
  ],
  ["the same goods in another order", "kettle ladder basket", "basket kettle ladder", false],
  ["a new counter", "Nothing here. Visitor 10441", "Nothing here. Visitor 10442", false],
  ["a month with an event", "Events in May: none", "Events in June: regatta", true],
  ["a new entry in old words", prose(1, 600), prose(2, 40), true],
  ["new measurements", "Flow 101 102 103 104 105", "Flow 611 712 813 914 315", true],
])("whether %s says something new", async (_, first, second, isNew) => {
  const recent = new RecentWording();
  recent.absorb((await read("Log", `<p>${first}`)).novelties);
  expect(recent.absorb((await read("Log", `<p>${second}`)).novelties)).toBe(isNew);
});

test.each([
  ["a script-heavy page", { sourceLogQuality: -6 }],
  ["a deeper page", { depth: 5 }],
  ["a barren page", { fromBarrenPage: true }],
])("a link from %s promises less", (_, change) => {
  const link = { sourceLogQuality: -0.3, depth: 2, fromBarrenPage: false };
  expect(linkMerit({ ...link, ...change })).toBeLessThan(linkMerit(link));
});

test("further links lift an address, up to a ceiling", () => {
  expect(meritWithFurtherLink(-3, -5)).toBeGreaterThan(-3);
  expect(Array(100).fill(-1).reduce(meritWithFurtherLink, -3)).toBe(0);
});

test("newer listed pages, fuller pages and fruitful shapes come first", () => {
  expect(listedMerit(1)).toBeGreaterThan(listedMerit(null));
  expect([pageWorth(500, 0), pageWorth(0, -100)]).toEqual([1, 0.1]);
  expect(shapePenalty(after(5, BARREN))).toBeLessThan(shapePenalty(UNTRIED_SHAPE));
});
