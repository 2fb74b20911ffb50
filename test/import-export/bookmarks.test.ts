import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { essay, htmlPage, journal, journalTitles, movedTo } from "../support/pages.js";
import { installImporter, savedFile } from "./importing.js";

const bookmarkFile = (urls: string[]) => {
  const items = urls.map(
    (url, i) =>
      `<DT><H3>folder${i}x</H3><DL><DT><A HREF="${url}" TAGS="tag${i}x">title${i}x</A><DD>note${i}x</DL>`,
  );
  return `<!DOCTYPE NETSCAPE-Bookmark-file-1><DL>${items.join("\n")}</DL>`;
};
const wordsFor = (i: number) => `title${i}x folder${i}x tag${i}x note${i}x`;
const NOINDEX = '<meta name="robots" content="noindex">';
const LOGIN = htmlPage("Sign in", '<form><input name="user"><input type="password"></form>');

test("a bookmark is found by all that was saved with it, whatever its fetch gives", async () => {
  const fates = {
    "http://a.test/alive": { type: "html", title: "Alive" },
    "http://a.test/missing": { type: "bookmark", gone: true },
    "http://a.test/walled": { type: "bookmark", gone: false },
    "http://a.test/refusing": { type: "bookmark", gone: false },
    "http://a.test/forbidden": { type: "bookmark", gone: false },
    "http://a.test/unlisted": { type: "bookmark", gone: false },
    "http://a.test/moved": { url: "http://b.test/arrived", title: "Arrived" },
    "http://a.test/strayed": { type: "bookmark", gone: true },
    "http://a.test/circular": { type: "bookmark", gone: true },
    "http://a.test/original": { title: "Twin" },
    "http://b.test/duplicate": { title: "Twin" },
    "http://a.test/picture": { type: "bookmark", gone: false },
    "http://nowhere.test/vanished": { type: "bookmark" },
    "http://c.test/swallowed": { type: "bookmark", gone: true },
  };
  const byway = await installImporter({
    "a.test": {
      "/robots.txt": "User-agent: *\nDisallow: /forbidden",
      "/alive": essay("Alive", { links: ["/unasked"] }),
      "/walled": LOGIN,
      "/refusing": { status: 403, body: "No" },
      "/unlisted": essay("Unlisted", { head: NOINDEX }),
      "/moved": movedTo("http://b.test/arrived"),
      "/strayed": movedTo("http://b.test/nothing"),
      "/circular": movedTo("/circular"),
      "/original": essay("Twin"),
      "/picture": { headers: { "content-type": "image/png" }, body: "PNG" },
    },
    "b.test": { "/arrived": essay("Arrived"), "/duplicate": essay("Twin") },
    "c.test": () =>
      htmlPage("Not found", "<p>Sorry, we could not find the page that you wanted.</p>"),
  });
  const urls = Object.keys(fates);
  await byway.import("marks.html", bookmarkFile(urls));
  const findEach = () =>
    Object.fromEntries(
      urls.map((url, i) => [url, byway.find(`${wordsFor(i)} ${url.split("/").at(-1)}`)]),
    );
  const expected = (of) => Object.fromEntries(urls.map((url, i) => [url, [of(url, i)]]));

  expect(byway.web.requests).toEqual([]);
  expect(findEach()).toMatchObject(expected((url, i) => ({ url, title: `title${i}x` })));
  await byway.crawl();
  expect(findEach()).toMatchObject(expected((url) => ({ bookmarked: true, ...fates[url] })));
  expect(byway.web.asked(/unasked|forbidden/)).toEqual([]);
});

test("a bookmark outlives its page, with the saved copy if the page died", async () => {
  const pages = {
    "/0": essay("Dies"),
    "/1": essay("Hides"),
    "/2": essay("Moves"),
    "/3": essay("Stays"),
  };
  const byway = await installImporter({ "a.test": pages });
  await byway.import(
    "marks.html",
    bookmarkFile(Object.keys(pages).map((path) => `http://a.test${path}`)),
  );
  await byway.crawl();
  Object.assign(pages, {
    "/0": undefined,
    "/1": essay("Hides", { head: NOINDEX }),
    "/2": movedTo("/3"),
  });
  for (const days of [40, 40]) {
    byway.passDays(days);
    await byway.crawl();
  }
  expect(byway.find(wordsFor(0))).toMatchObject([{ title: "Dies", gone: true, hasCopy: true }]);
  expect(byway.find(wordsFor(1))).toMatchObject([{ title: "title1x", hasCopy: false }]);
  expect(byway.find(wordsFor(2))).toMatchObject([{ title: "Stays" }]);
});

test("importing twice adds nothing and fetches nothing, but takes new labels", async () => {
  const byway = await installImporter({ "a.test": { "/tea": essay("Tea") } });
  const file = bookmarkFile(["http://a.test/tea", "http://a.test/lost"]);
  expect(await byway.import("marks.html", file)).toMatchObject({ added: 2 });
  await byway.crawl();
  const before = [await byway.json("sites"), await byway.pages(), byway.web.asked()];

  expect(await byway.import("marks.html", gzipSync(file))).toMatchObject({ added: 0 });
  await byway.crawl();
  expect([await byway.json("sites"), await byway.pages(), byway.web.asked()]).toEqual(before);
  await byway.import("marks.html", "http://a.test/tea oolong");
  expect(await byway.json("search", `oolong ${wordsFor(0)}`)).toMatchObject({
    total: 1,
    relaxed: false,
  });
});

test("removing a collection leaves what a site or another collection holds", async () => {
  const byway = await installImporter({
    "a.test": journal("A", 2, ["http://b.test/linked"]),
    "b.test": { "/linked": essay("Linked"), "/both": essay("Both") },
  });
  await byway.run("add", "http://a.test/");
  await byway.crawl();
  const urls = [
    "http://a.test/",
    "http://a.test/notes/1.html",
    "http://a.test/lost",
    "http://b.test/linked",
    "http://b.test/both",
  ];
  await byway.import("marks.html", bookmarkFile(urls));
  await byway.import("other.txt", "http://b.test/both");
  await byway.crawl();
  expect(await byway.titles()).toEqual([...journalTitles("A", 2), "Both", "Linked", "title2x"]);

  await byway.run("remove", "marks.html");
  expect(await byway.titles()).toEqual([...journalTitles("A", 2), "Both"]);
  expect(byway.find("tag0x OR tag1x OR tag2x OR tag3x OR tag4x")).toEqual([]);
});

test("removing a site leaves its bookmarked pages", async () => {
  const byway = await installImporter({ "a.test": journal("A", 2) });
  await byway.import(
    "marks.html",
    bookmarkFile(["http://a.test/notes/1.html", "http://a.test/lost"]),
  );
  await byway.run("add", "http://a.test/");
  await byway.crawl();
  await byway.run("remove", "http://a.test/");
  expect(await byway.titles()).toEqual(["A 1", "title1x"]);
});

test("a private address is kept, but fetched only with --private", async () => {
  const byway = await installImporter({ "127.0.0.1": { "/wiki": essay("Wiki") } });
  const url = `http://127.0.0.1:${byway.web.port}/wiki`;
  expect(await byway.import("list", `${url} Ours`)).toMatchObject({ added: 1, heldPrivate: 1 });
  await byway.crawl();
  expect(await byway.json("why", url)).toMatchObject({ reason: "private-address" });
  expect([await byway.titles(), byway.web.requests]).toEqual([["Ours"], []]);

  await byway.import("list", `${url} Ours`, "--private");
  await byway.crawl();
  expect(await byway.titles()).toEqual(["Wiki"]);
});

test("a dry run and an unreadable file change nothing", async () => {
  const byway = await installImporter();
  const report = await byway.import("list", "http://a.test\nhttp://a.test/\nnonsense", "--dry-run");
  expect(report).toMatchObject({ format: "list", urls: ["http://a.test", "http://a.test/"] });
  const unreadable = {
    "is not valid JSON": savedFile('[{"url": "http://a.test/"},'),
    "holds no web address": savedFile("Only words"),
    "damaged or incomplete gzip": savedFile(
      gzipSync(bookmarkFile(["http://a.test/"])).subarray(0, -12),
    ),
    "damaged WARC": savedFile("WARC/1.0\r\nContent-Length: 90\r\n\r\nshort"),
    "does not exist": `${byway.dataFolder}/absent`,
    "is a folder": byway.dataFolder,
  };
  for (const [cause, file] of Object.entries(unreadable)) {
    const { status, stderr } = await byway.start("import", file).ended;
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(stderr).toContain(`byway: ${file} `);
  }
  expect(await byway.json("sites")).toEqual([]);
});
