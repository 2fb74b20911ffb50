import { expect, test } from "vitest";
import { unreadableExtension } from "../../src/heuristics/files/file-types.js";
import { isFolderListing, refuseListingEntry } from "../../src/heuristics/files/folder-listings.js";
import { isRunawayPath } from "../../src/heuristics/traps/repeating-paths.js";
import { at, cases, prose, read } from "./samples.js";

test.each([
  "Index of /",
  "Index of /pub/old papers",
  "Index of papers/",
  "Directory listing for /notes/",
  "Directory Listing For [/notes]",
  "Directory: /notes/",
  "files.example.org - /notes/old papers/",
])("%s is an open folder's title", async (title) => {
  expect(isFolderListing(await read(title, ""))).toBe(true);
});

test.each([
  "Index of first lines",
  "Index of /proc: a guided tour",
  "Directory of members",
  "Unix - /etc/passwd",
  "/dev/null",
  "/now/",
  "Index",
])("%s is a page's title", async (title) => {
  expect(isFolderListing(await read(title, ""))).toBe(false);
});

const FILES = ["old/", "tide tables.txt", "dump.sql"];
const linkTo = (name) => `<a href="${encodeURI(name)}">${name}</a>`;
const bareNames = `<pre>${FILES.map(linkTo).join("\n")}</pre>`;
const rows = (remark) => FILES.map((name) => `<tr><td>${linkTo(name)}<td>${remark}`).join("");

test.each([
  ["nothing but names", "", bareNames],
  [
    "a table under the folder's name",
    "pub",
    `<table><tr><th><a href="?sort=name">Name</a><th>Size<tr><td><a href="..">Go up</a>
     ${rows("1.2 KiB 03/04/2021 10:15:00 AM")}</table><footer>Served with a server</footer>`,
  ],
])("%s is an open folder", async (_, title, body) => {
  expect(isFolderListing(await read(title, body, "/pub/"))).toBe(true);
});

test.each([
  ["files under a title of their own", "My programs", bareNames],
  ["files that are described", "pub", `<table>${rows(prose(1, 14))}</table>`],
  ["a wiki's topics", "pub", ["bread", "soup"].map(linkTo).join(" ")],
  ["links with wording", "pub", `${bareNames}<a href="about.html">About</a>`],
])("a page of %s is no open folder", async (_, title, body) => {
  expect(isFolderListing(await read(title, body, "/pub/"))).toBe(false);
});

const reasonFor = (name) => refuseListingEntry(at(`/pub/${name}`))?.reason ?? null;

test.each(
  cases(`essay.html notes.txt thesis.pdf README papers/ choosing-a-password.html tokenizer.txt
    secretary-minutes.txt keyboards/ shadows.txt monkeys.md`),
)("%s is taken from an open folder", (name) => {
  expect(reasonFor(name)).toBeNull();
});

test.each(
  cases(`.env .git/ .htpasswd id_rsa id_ed25519.pub passwords.txt passwords.html MyPasswords.txt
    apiKeys.txt db_backup_2021.txt backups/ private/ config.php.txt site.sql.txt credentials.pdf`),
)("%s looks private and is left", (name) => {
  expect(reasonFor(name)).toBe("unsafe-action");
});

test.each(cases("site.sql server.pem install.php access.log notes.txt~ node_modules/"))(
  "%s is no document",
  (name) => {
    expect(reasonFor(name)).toBe("unsupported-type");
  },
);

test.each(["?C=M;O=A", "?N=D", "?sort=size&order=asc"])("the sort order %s is left", (query) => {
  expect(reasonFor(query)).toBe("trap");
});

test.each([
  ["/photos/Heron.JPG", ".jpg"],
  ["/assets/app.js?v=3", ".js"],
  ["/wiki/File:Map.png", null],
  ["/tags/node.js", null],
  ["/blog/why-i-left-vue.js", null],
  ["/view?file=heron.jpg", null],
  ["/thesis.pdf", null],
  ["/release-1.2", null],
])("the unreadable extension of %s is %s", (address, extension) => {
  expect(unreadableExtension(at(address))).toBe(extension);
});

test.each([
  ["/img/img/img/img/a.html", true],
  ["/a1/b1/a1/b1/a1/b1/c", true],
  ["/music/live/get/music/live/get/song", true],
  ["/en/news/en/about/news/en/about/en/x", true],
  ["/2011/11/11/11/post", false],
  ["/docs/docs/intro", false],
  ["/kiln/kiln/blob/main/kiln/admin/templates/admin/base", false],
  ["/a/a/a/aardvark", false],
])("whether %s has run away is %s", (address, isRunaway) => {
  expect(isRunawayPath(at(address))).toBe(isRunaway);
});
