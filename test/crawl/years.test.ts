// Years of nights over sites that change, with accidents drawn at random.
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Reader } from "../../src/pages/reader.js";
import readInThisThread from "../../src/pages/reader-worker.js";
import { startCrawler } from "../support/crawler.js";
import { essay, htmlPage, served, upTo, wordFor } from "../support/pages.js";
import { propertyRuns } from "../support/property.js";

const { seed, numRuns } = propertyRuns(1);
const YEARS = Math.min(10, 2 + numRuns);
const DAYS_TO_RECOVER = 10;
const TABLES =
  "links hosts probes shapes regions heldLinks firstLooks listings rules representatives";

/** A post appears every month and lasts four. Only the newest two are linked, beside a broken link. */
function blog(name, day) {
  const month = Math.floor(day / 30);
  const posts = [0, 1, 2, 3].map((age) => month - age).filter((number) => number >= 0);
  const pathOf = (number) => `/posts/${wordFor(name + number)}`;
  const links = [
    ...posts.slice(0, 2).map(pathOf),
    `/offers/${wordFor(month)}`,
    `http://${wordFor(month)}.example/`,
  ];
  const head = `<link rel="alternate" type="application/rss+xml" href="/${wordFor(Math.floor(day / 100))}.rss">`;
  return {
    "/": { title: name, since: 0, page: essay(name, { links, head }) },
    ...Object.fromEntries(
      posts.map((number) => {
        const title = `${name} ${number}`;
        return [
          pathOf(number),
          { title, since: number * 30, page: essay(title, { links: ["/"] }) },
        ];
      }),
    ),
  };
}

const everyPage = (reply) => (path, page) => (path === "/robots.txt" ? undefined : reply(page));
const SITE_ACCIDENTS = {
  noindex: everyPage((page) => page && served("text/html", page, { "x-robots-tag": "noindex" })),
  gone: everyPage(() => ({ status: 410 })),
  missing: everyPage(() => undefined),
  parked: everyPage(() => htmlPage("For sale", "<p>This domain is for sale.</p>")),
  refused: everyPage(() => ({ status: 999 })),
  down: () => ({ status: 500 }),
  robots: (path, page) => (path === "/robots.txt" ? "User-agent: *\nDisallow: /" : page),
};
const accident = fc.record({
  kind: fc.constantFrom(
    ...Object.keys(SITE_ACCIDENTS),
    "offline",
    "clock ahead",
    "clock lost",
    "narrowed",
    "added as a page",
  ),
  host: fc.constantFrom("alder", "birch"),
  days: fc.integer({ min: 1, max: 25 }),
  delay: fc.nat(20),
});

test("no live page is out for long after its accident, and requests and rows level off", async () => {
  // A worker's start would take longer than a night's work.
  const reading = vi
    .spyOn(Reader.prototype, "read")
    .mockImplementation((kind, source) =>
      readInThisThread({ kind, source, threadId: new Int32Array(1) }),
    );
  onTestFinished(() => reading.mockRestore());
  const accidents = fc
    .sample(fc.noBias(accident), { seed, numRuns: YEARS * 6 })
    .map((each, index) => {
      const from = 20 + index * 60 + each.delay;
      return { ...each, from, to: from + (each.kind.startsWith("clock") ? 1 : each.days) };
    });

  let day = 0;
  const current = () => accidents.find(({ from, to }) => from <= day && day < to);
  const site =
    (name) =>
    ({ url }) => {
      const page = blog(name, day)[url.pathname]?.page;
      const { kind, host } = current() ?? {};
      if (kind === "offline") return { status: 502 };
      return host === name && SITE_ACCIDENTS[kind]
        ? SITE_ACCIDENTS[kind](url.pathname, page)
        : page;
    };
  const crawler = await startCrawler({
    "alder.example": site("alder"),
    "birch.example": site("birch"),
  });
  for (const name of ["alder", "birch"]) crawler.add(`http://${name}.example/`);

  const years = upTo(YEARS).map(() => ({ requests: 0, nights: 0, rows: 0 }));
  const edges = accidents.flatMap(({ from, to }) => [from, to]);
  while (day < YEARS * 360) {
    const { kind, host, from } = current() ?? {};
    const ended = accidents.find(({ to }) => to === day);
    if (day === from && kind === "narrowed") crawler.add(`${host}.example`, { scope: "/typo/" });
    if (day === from && kind === "added as a page")
      crawler.add(`${host}.example`, { kind: "page" });
    if (ended?.kind === "narrowed") crawler.add(`${ended.host}.example`, { scope: "/" });

    const error = { "clock ahead": 3000, "clock lost": -20_000 }[kind] ?? 0;
    const { requests } = await crawler.crawlAfter(error);
    crawler.passDays(-error);
    const year = years[Math.floor(day / 360)];
    const count = (from) => crawler.db.value(`SELECT count(*) FROM ${from}`);
    const rows = [...TABLES.split(" "), "addresses WHERE documentId IS NULL"].reduce(
      (sum, table) => sum + count(table),
      0,
    );
    Object.assign(year, {
      requests: year.requests + requests,
      nights: year.nights + 1,
      rows: Math.max(year.rows, rows),
    });

    expect(crawler.titles()).not.toContain("For sale");
    if (!accidents.some(({ from, to }) => from <= day && day < to + DAYS_TO_RECOVER)) {
      const live = ["alder", "birch"].flatMap((name) => Object.values(blog(name, day)));
      const titles = live.filter(({ since }) => since <= day).map(({ title }) => title);
      const last = accidents.findLast(({ to }) => to <= day);
      expect(crawler.titles(), `day ${day}, after ${JSON.stringify(last)}`).toEqual(
        expect.arrayContaining(titles),
      );
    }
    const next = Math.min(day + (numRuns > 1 ? 1 : 5), ...edges.filter((edge) => edge > day));
    crawler.passDays(next - day);
    day = next;
  }

  const [second, last] = [years[1], years.at(-1)];
  expect(last.requests / last.nights).toBeLessThan((1.25 * second.requests) / second.nights);
  expect(last.rows).toBeLessThan(1.25 * second.rows);
});
