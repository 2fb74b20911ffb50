import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { stoppedByFault } from "../../src/fetch/fetcher.js";
import { explainNetworkError, RequestError } from "../../src/fetch/network-errors.js";
import { codedError } from "../../src/platform/errors.js";
import { addWatch, pointWatch, removeWatch } from "../../src/watch/edit-watches.js";
import { faultBehind } from "../../src/watch/finding.js";
import { linksInFile } from "../../src/watch/links-in-file.js";
import { destinationOf, listWatches } from "../../src/watch/watch-list.js";
import { installByway } from "../support/command.js";
import { temporaryDatabase, temporaryFolder } from "../support/folder.js";

function saved(name, content) {
  const file = path.join(temporaryFolder(), name);
  writeFileSync(file, content);
  return file;
}

test("adding an address again changes its watch, in any spelling", () => {
  const db = temporaryDatabase();
  addWatch(db, "http://ann:secret@a.test/cv?utm_source=x", { expect: ["Robin"] });
  expect(addWatch(db, "HTTP://A.test:80/cv").outcome).toBe("unchanged");
  expect(addWatch(db, "a.test/cv", { name: "cv" }).outcome).toBe("changed");
  expect(listWatches(db)).toMatchObject([
    { url: "http://a.test/cv?utm_source=x", name: "cv", expect: ["Robin"], state: "unchecked" },
  ]);
  expect(addWatch(db, "http://a.test/cv", { expect: [""] }).watch.expect).toEqual([]);
});

test("a name can be pointed elsewhere, and a second name leaves the first working", () => {
  const db = temporaryDatabase();
  addWatch(db, "http://a.test/", { name: "cv" });
  addWatch(db, "http://a.test/", { name: "résumé" });
  addWatch(db, "http://b.test/");
  pointWatch(db, "cv", "http://b.test/");
  const destinations = ["cv", "résumé", "other"].map((name) => destinationOf(db, name));
  expect(destinations).toEqual(["http://b.test/", "http://a.test/", null]);
  expect(() => pointWatch(db, "other", "http://c.test/")).toThrow("No watched link is named");
  removeWatch(db, "cv");
  removeWatch(db, "a.test");
  expect(listWatches(db)).toEqual([]);
});

test("a bad certificate is a refusal, and a refused connection an outage", () => {
  const kindOf = (code) => {
    const error = new RequestError(codedError(code), { isConnected: false, isReused: false });
    return faultBehind(stoppedByFault(explainNetworkError(error, "a.test"))).kind;
  };
  expect(["CERT_HAS_EXPIRED", "ECONNREFUSED"].map(kindOf)).toEqual(["refused", "down"]);
});

test.each([
  [["add"], 2, "Give either one address"],
  [["add", "ftp://a.test/"], 2, "is no web address"],
  [["add", "http://a.test/", "--name", "a/b"], 2, "cannot be a link's name"],
  [["add", "--from", "absent.md"], 2, "Cannot read absent.md"],
  [["remove", "cv"], 1, "is not watched"],
])("watch %j says what is wrong", async (args, status, message) => {
  const byway = await installByway();
  const ended = await byway.start("watch", ...args).ended;
  expect(ended).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

const MARKDOWN = `# CV
See [my *work*](https://a.test/work "Work"), [Fox](https://a.test/Fox_(animal)) and <https://a.test/auto>.
[![badge](https://a.test/badge.svg)](https://a.test/ci) (also https://a.test/bare?a=1&amp;b=2), **www.b.test**.
[https://a.test/label](https://a.test/real) <a href="https://a.test/html">x</a> [top](#cv) [mail](mailto:a@a.test)
[near](notes.md) \`https://a.test/code\`

~~~
https://a.test/fenced
~~~
[ref]: <https://a.test/two words>
`;

test.each([
  ["as typed", MARKDOWN],
  ["from Windows", Buffer.from(`\ufeff${MARKDOWN.replaceAll("\n", "\r\n")}`, "utf16le")],
])("every link of a Markdown file %s is found", async (_, content) => {
  const at = (...paths) => paths.map((each) => `https://a.test/${each}`);
  expect(await linksInFile(saved("cv.md", content))).toEqual({
    urls: [
      ...at("work", "Fox_(animal)", "auto", "badge.svg", "ci", "bare?a=1&b=2"),
      "http://www.b.test/",
      ...at("real", "html", "two%20words"),
    ],
    relative: 1,
  });
});

test("a PDF gives its annotations and the addresses in its text", async () => {
  const drawing = "BT /F 10 Tf 50 700 Td (Read https://a.test/text.) Tj ET";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R
      /Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>
      /Annots [<< /Subtype /Link /Rect [0 0 9 9] /A << /S /URI /URI (https://a.test/click) >> >>] >>`,
    `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
  ].map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`);
  const file = saved("cv.pdf", `%PDF-1.4\n${objects.join("")}trailer\n<< /Root 1 0 R >>\n%%EOF\n`);
  expect((await linksInFile(file)).urls).toEqual(["https://a.test/click", "https://a.test/text"]);
});

test("--from watches a page's links once each, its relative ones given --base, and fetches nothing", async () => {
  const byway = await installByway();
  const file = saved(
    "cv.html",
    '<a href="http://a.test/?a=1&amp;b=2">A</a> <a href="work">Work</a>',
  );
  const first = await byway.start("watch", "add", "--from", file).ended;
  expect(first.stderr).toContain("Left out 1 relative link");
  await byway.run("watch", "add", "--from", file, "--base", "http://me.test/cv/");
  const urls = (await byway.json("watch", "list")).map(({ url }) => url);
  expect(urls).toEqual(["http://a.test/?a=1&b=2", "http://me.test/cv/work"]);
  expect(byway.web.requests).toEqual([]);
});
