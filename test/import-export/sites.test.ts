import { parseOpml } from "feedsmith";
import { expect, test } from "vitest";
import { siteAddressOf } from "../../src/sites/site-from-feed.js";
import { essay, journal, journalTitles, served } from "../support/pages.js";
import { installImporter } from "./importing.js";

const opml = (...outlines: string[]) =>
  `<opml><body>${outlines.map((outline) => `<outline type="rss" ${outline}/>`).join("")}</body></opml>`;
const rss = (site: string, ...entries: string[]) => {
  const items = entries.map((url) => `<item><title>Post</title><link>${url}</link></item>`);
  return served(
    "application/rss+xml",
    `<rss version="2.0"><channel><title>B</title><link>${site}</link>${items.join("")}</channel></rss>`,
  );
};

test("each feed brings its site, from the file or from its own links, and all go with the collection", async () => {
  const byway = await installImporter({
    "a.test": { ...journal("A", 1), "/rss": rss("", "http://a.test/new"), "/new": essay("A new") },
    "b.test": { ...journal("B", 1), "/new": essay("B new") },
    "c.test": journal("C", 1),
    "burner.test": { "/": essay("Burner"), "/b": rss("http://b.test/", "http://b.test/new") },
  });
  await byway.run("add", "http://c.test/");
  const file = opml(
    'text="Tea &amp; &lt;cake&gt;" xmlUrl="http://a.test/rss" htmlUrl="http://a.test/"',
    'xmlUrl="http://burner.test/b" htmlUrl="http://burner.test/b"',
    'xmlUrl="http://c.test/rss" htmlUrl="http://c.test/"',
  );
  expect(await byway.import("feeds.opml", file)).toMatchObject({ format: "opml", added: 3 });
  expect(byway.web.requests).toEqual([]);
  await byway.crawl();
  expect(await byway.titles()).toEqual(["A", "A 1", "A new", "B", "B 1", "B new", "C", "C 1"]);
  expect(byway.web.asked(/burner/)).toEqual(["http://burner.test/b"]);

  const sites = await byway.json("sites");
  expect(sites.find(({ kind }) => kind === "collection")).toMatchObject({ members: 2 });
  expect(await byway.import("feeds.opml", file)).toMatchObject({ added: 0 });
  expect(await byway.json("sites")).toEqual(sites);

  expect(parseOpml(await byway.run("export", "--format", "opml")).body.outlines).toMatchObject([
    { htmlUrl: "http://c.test/" },
    { text: "Tea & <cake>", xmlUrl: "http://a.test/rss", htmlUrl: "http://a.test/" },
    { xmlUrl: "http://burner.test/b", htmlUrl: "http://b.test/" },
  ]);
  await byway.run("remove", "feeds.opml");
  expect(await byway.titles()).toEqual(journalTitles("C", 1));
});

test("a list can be of sites, and one that the user then adds is theirs to keep", async () => {
  const byway = await installImporter({ "a.test": journal("A", 1), "b.test": journal("B", 1) });
  await byway.import("blogs.txt", "a.test\nhttp://b.test/", "--sites");
  await byway.crawl();
  expect(await byway.titles()).toEqual(["A", "A 1", "B", "B 1"]);
  const exported = await byway.run("export", "--format", "opml");
  expect((await byway.import("out", exported, "--dry-run")).urls).toEqual([
    "http://a.test/",
    "http://b.test/",
  ]);

  await byway.run("add", "http://b.test/");
  await byway.run("remove", "blogs.txt");
  expect(await byway.titles()).toEqual(["B", "B 1"]);
});

test("a site from a file is private only by leave, which a feed cannot extend to another host", async () => {
  const byway = await installImporter();
  const own = `http://127.0.0.1:${byway.web.port}`;
  const other = `http://localhost:${byway.web.port}`;
  Object.assign(byway.web.sites, {
    "127.0.0.1": { ...journal("Ours", 1), "/own": rss(`${own}/`), "/other": rss(`${other}/`) },
    localhost: journal("Other", 1),
  });
  const file = opml(`xmlUrl="${own}/own"`, `xmlUrl="${own}/other"`);
  await byway.import("feeds", file);
  await byway.crawl();
  expect(byway.web.requests).toEqual([]);

  await byway.import("feeds", file, "--private");
  await byway.crawl();
  expect(await byway.titles()).toEqual(journalTitles("Ours", 1));
  expect(byway.web.asked(/localhost/)).toEqual([]);
});

test.each([
  [
    "the site that it names",
    "http://a.example/blog/",
    ["http://x.example/1"],
    "http://a.example/blog/",
  ],
  [
    "its entries' folder, if it names none",
    null,
    ["http://a.example/~ann/one", "http://a.example/~ann/b/two.html"],
    "http://a.example/~ann/",
  ],
  [
    "the blog above its dated posts",
    null,
    ["http://a.example/blog/2020/01/one"],
    "http://a.example/blog/",
  ],
  [
    "the site above its posts",
    "http://relay.example/ann",
    ["http://a.example/posts/one/"],
    "http://a.example/",
  ],
  [
    "its entries' site, if it names the service",
    "http://relay.example/",
    ["http://a.example/one"],
    "http://a.example/",
  ],
  [
    "no site, if all its links are a service's",
    "http://feeds.feedburner.com/a",
    ["http://feedproxy.google.com/~r/a"],
    null,
  ],
  [
    "no site, if its entries are scattered",
    null,
    ["http://a.example/1", "http://b.example/2"],
    null,
  ],
])("a feed belongs to %s", (_, siteUrl, urls, expected) => {
  const feed = { title: null, siteUrl, entries: urls.map((url) => ({ url })) };
  expect(siteAddressOf(feed, "http://relay.example/ann")).toBe(expected);
});
