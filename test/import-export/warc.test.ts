import { createReadStream, readdirSync } from "node:fs";
import path from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { WARCParser } from "warcio";
import { withCrawlLock } from "../../src/store/lock.js";
import { temporaryFolder } from "../support/folder.js";
import { essay, htmlPage, journal, journalTitles, movedTo } from "../support/pages.js";
import { countsOf, installImporter, savedFile } from "./importing.js";

function record(url: string, block: Buffer, fields = {}) {
  const all = {
    "WARC-Type": "response",
    "WARC-Target-URI": url,
    "WARC-Date": "2020-01-01T00:00:00Z",
    "Content-Length": block.length,
    ...fields,
  };
  return Buffer.concat([head("WARC/1.1", all), block, Buffer.from("\r\n\r\n")]);
}

function head(first: string, fields: object) {
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`${first}\r\n${lines.join("")}\r\n`);
}

const answer = (body: string | Buffer, headers = {}, status = 200) =>
  Buffer.concat([
    head(`HTTP/1.1 ${status} X`, { "Content-Type": "text/html", ...headers }),
    Buffer.from(body),
  ]);
const redirect = (to: string) => answer("", { Location: to }, 301);
const chunked = (body: Buffer) =>
  Buffer.concat([
    Buffer.from("a;x=1\r\n"),
    body.subarray(0, 10),
    Buffer.from(`\r\n${(body.length - 10).toString(16)}\r\n`),
    body.subarray(10),
    Buffer.from("\r\n0\r\n\r\n"),
  ]);

test("an archive's pages are unpacked, joined to their aliases and judged as a crawl's are", async () => {
  const at = (name: string) => `http://a.test/${name}`;
  const records = [
    record(at("older"), redirect("/old")),
    record(at("old"), redirect("/plain")),
    record(`<${at("plain")}>`, answer(essay("Plain", { links: [["/packed", "marmalade"]] })), {
      "WARC-Payload-Digest": "sha1:A",
    }),
    record(
      at("packed"),
      answer(chunked(gzipSync(essay("Packed"))), {
        "Transfer-Encoding": "chunked",
        "Content-Encoding": "gzip",
      }),
    ),
    record(at("brotli"), answer(brotliCompressSync(essay("Brotli")), { "Content-Encoding": "br" })),
    record(
      at("joined"),
      answer(essay("Joined"), { "Transfer-Encoding": "chunked", "Content-Encoding": "br" }),
    ),
    record(at("resource"), Buffer.from(essay("Resource")), {
      "WARC-Type": "resource",
      "Content-Type": "text/html",
    }),
    record(at("plain?again"), answer(""), {
      "WARC-Type": "revisit",
      "WARC-Payload-Digest": "sha1:A",
    }),
    record(
      at("plain?stub"),
      answer(htmlPage("Moved", "", '<meta http-equiv="refresh" content="0;url=/plain">')),
    ),
    record(at("news"), answer(essay("Later")), { "WARC-Date": "2021-01-01T00:00:00Z" }),
    record(at("news"), answer(essay("Earlier"))),
    record(at("unlisted"), answer(essay("Unlisted"), { "X-Robots-Tag": "noindex" })),
    record(at("walled"), answer(htmlPage("Sign in", '<form><input type="password"></form>'))),
    record(at("missing"), answer(essay("Missing"), {}, 404)),
    record(at("bomb"), answer(gzipSync(Buffer.alloc(21e6, "a")), { "Content-Encoding": "gzip" })),
    record(at("robots.txt"), answer("User-agent: *", { "Content-Type": "text/plain" })),
    record(at("circle"), redirect("/round")),
    record(at("round"), redirect("/circle")),
    record("dns:a.test", Buffer.from("a.test. 60 IN A")),
    record(at("cut"), answer(essay("Cut"))).subarray(0, 400),
  ];
  const byway = await installImporter();
  const archive = Buffer.concat(records.map((one) => gzipSync(one)));
  const report = await byway.import("crawl", archive);

  expect(countsOf(report.skipped)).toEqual({
    ...{ noindex: 1, wall: 1, "http-error": 1, "too-large": 1, "unsupported-type": 1 },
    ...{ "missing-target": 2, "not-web": 1, damaged: 1 },
  });
  expect(await byway.titles()).toEqual([
    "Brotli",
    "Joined",
    "Later",
    "Packed",
    "Plain",
    "Resource",
  ]);
  const pages = await byway.pages();
  const plain = pages.find(({ url }) => url === at("plain"));
  expect(plain.aliases.toSorted()).toEqual(["old", "older", "plain?again", "plain?stub"].map(at));
  expect(byway.find("marmalade").map(({ title }) => title)).toContain("Packed");
  expect(await byway.json("why", at("unlisted"))).toMatchObject({ reason: "noindex" });

  expect(await byway.import("crawl", Buffer.concat(records))).toMatchObject({ added: 0 });
  await byway.crawl("--all");
  expect([await byway.pages(), byway.web.requests]).toEqual([pages, []]);
  await byway.run("remove", "crawl");
  expect(await byway.pages("--all")).toEqual([]);
});

test("an export is read by another tool, and rebuilds the same index elsewhere", async () => {
  const site = {
    "/~ann/": movedTo("/~ann/home/start.html"),
    "/~ann/home/start.html": essay("Ann", {
      links: ["/~ann/old", "/~ann/b.html", "/~ann/copy.html", "/~ann/dies"],
    }),
    "/~ann/old": movedTo("/~ann/new"),
    "/~ann/new": essay("New"),
    "/~ann/b.html": essay("Twin"),
    "/~ann/copy.html": essay("Twin"),
    "/~ann/dies": essay("Dies"),
  };
  const here = await installImporter({ "a.test": site });
  await here.run("add", "http://a.test/~ann/");
  await here.import("list", "http://a.test/lost Lost quince\nhttp://a.test/~ann/new medlar");
  await here.crawl();
  site["/~ann/dies"] = { status: 410 };
  await here.crawl("--all");
  const file = path.join(temporaryFolder(), "all.warc.gz");
  await here.run("export", "--all", "--output", file);

  const bodies = {};
  for await (const read of new WARCParser(createReadStream(file))) {
    if (read.warcType !== "response") continue;
    bodies[read.warcTargetURI] =
      read.httpHeaders.headers.get("location") ?? (await read.contentText());
  }
  expect(bodies).toMatchObject({
    "http://a.test/~ann/new": essay("New"),
    "http://a.test/~ann/old": "http://a.test/~ann/new",
  });

  const there = await installImporter();
  expect(await there.json("import", file)).toMatchObject({ skipped: [] });
  const index = async (byway, ...flags) =>
    (await byway.pages(...flags)).map((page) => ({ ...page, aliases: page.aliases.sort() }));
  expect(await there.titles()).toEqual(["Ann", "Lost quince", "New", "Twin"]);
  expect(await index(there, "--all")).toEqual(await index(here, "--all"));
  expect(there.find("medlar")).toMatchObject([{ title: "New" }]);
  expect(there.find("quince")).toMatchObject([{ gone: true }]);

  const before = await index(here, "--all");
  expect(await here.json("import", file)).toMatchObject({ added: 0 });
  expect(await index(here, "--all")).toEqual(before);
});

test("an archived page in one of the user's sites does not stop its crawl", async () => {
  const site = journal("A", 1);
  site["/notes/1.html"] = essay("A 1", { links: ["/notes/2.html"] });
  site["/notes/2.html"] = essay("A 2");
  const byway = await installImporter({ "a.test": site });
  await byway.run("add", "http://a.test/");
  await byway.import("old.warc", record("http://a.test/notes/1.html", answer(essay("Outdated"))));
  await byway.crawl();
  expect(await byway.titles()).toEqual(journalTitles("A", 2));
});

test("an archive waits for a running crawl, and bookmarks do not", async () => {
  const byway = await installImporter();
  const file = savedFile(record("http://a.test/", answer(essay("A"))));
  await withCrawlLock(byway.dataFolder, async () => {
    expect(await byway.start("import", file).ended).toMatchObject({ status: 1 });
    expect(await byway.import("list", "http://a.test/")).toMatchObject({ added: 1 });
  });
});

test("an export that cannot be written says why, and leaves nothing behind", async () => {
  const byway = await installImporter();
  const folder = temporaryFolder();
  const { status, stderr } = await byway.start("export", "--output", `${folder}/no/pages`).ended;
  expect([status, stderr]).toEqual([1, expect.stringContaining("its folder does not exist")]);
  expect(readdirSync(folder)).toEqual([]);
});
