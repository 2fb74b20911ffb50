import { expect, test } from "vitest";
import { isAdult } from "../../src/heuristics/spam/adult.js";
import { farmSigns } from "../../src/heuristics/spam/link-farms.js";
import { prose } from "./samples.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const links = (host, text) => times(30, (n) => ({ url: `http://${host(n)}/`, text: text(n) }));
const ESSAY = times(5, (n) => prose(n, 20)).join("\n");
const signsOf = (page) =>
  farmSigns({ url: "http://one.example.org/", prose: ESSAY, links: [], ...page });

test.each([
  ["a paragraph of keywords", { prose: "cheap pills online best price pharmacy ".repeat(30) }],
  [
    "keywords among made-up words",
    { prose: times(40, (n) => `quick payday loans town${n}`).join(" ") },
  ],
  [
    "subdomains under one anchor text",
    {
      links: links(
        (n) => `site${n}.example.org`,
        () => "payday loans",
      ),
    },
  ],
  [
    "stuffed lines that link to many domains",
    {
      prose: "buy cheap pills\n".repeat(40),
      links: links(
        (n) => `pills${n}.example`,
        () => "cheap pills",
      ),
    },
  ],
])("%s make a link farm", (_, page) => {
  expect(signsOf(page)).toBeGreaterThanOrEqual(2);
});

test.each([
  [
    "a blogroll",
    {
      links: links(
        (n) => `friend${n}.example`,
        (n) => `Friend ${n}`,
      ),
    },
  ],
  [
    "a blogroll on a blog host",
    {
      url: "http://ann.wordpress.com/",
      links: links(
        (n) => `friend${n}.wordpress.com`,
        (n) => `Friend ${n}`,
      ),
    },
  ],
  [
    "a directory",
    {
      links: links(
        (n) => `member${n}.example`,
        () => "Visit website",
      ),
    },
  ],
  [
    "a shanty",
    { prose: "Haul away, haul away, Joe\nWay, haul away, we'll haul away together\n".repeat(12) },
  ],
  [
    "a script's warnings",
    {
      prose:
        `Warning: the old gallery plugin should not be called statically from any theme file under /srv/www/blog/content/plugins/gallery/show.php near its first line\n`.repeat(
          30,
        ),
    },
  ],
  ["a table", { prose: times(60, (n) => `Model ${n} yes no yes partly`).join("\n") }],
  [
    "a list of functions",
    { prose: "Matrix solve (const Matrix &a, const Matrix &b) const\n".repeat(40) },
  ],
  [
    "an encyclopaedia's language editions",
    {
      links: links(
        (n) => `${"defnpsrkjz"[n % 10]}${"aei"[n % 3]}.example.org`,
        (n) => `Language ${n}`,
      ),
    },
  ],
])("%s bears no sign of a farm", (_, page) => {
  expect(signsOf(page)).toBe(0);
});

test("a university's list of departments is not enough to condemn it", () => {
  expect(
    signsOf({
      links: links(
        (n) => `school${n}.example.org`,
        (n) => `School ${n}`,
      ),
    }),
  ).toBe(1);
});

test.each([
  ["RTA-5042-1996-1400-1577-RTA", true],
  [" Adult ", true],
  ["mature", true],
  ["general", false],
  ["adult education", false],
  ["4.5", false],
])("whether the label %s marks an adult page is %s", (rating, adult) => {
  expect(isAdult({ ratings: [rating], text: ESSAY })).toBe(adult);
});

test.each([
  [
    "the trade's front page",
    "Free porn and XXX videos: hardcore sex, nude amateur cams, milf porn.",
    true,
  ],
  ["a German one", "Gratis Porno und Sexfilme: geile Titten, nackt, XXX.", true],
  [
    "a clinic's advice",
    "Anal and oral sex can pass on infection, as can naked contact with the penis or vagina.",
    false,
  ],
  [
    "sex education",
    "Porn is not real sex. Hardcore or XXX films and nudes skip consent and condoms, so parents should talk about porn and health.",
    false,
  ],
  [
    "a birdwatcher's diary",
    "Blue tits and two cocks in the pussy willow, for hardcore amateur watchers.",
    false,
  ],
  ["an essay", "Porn pays for the web, porn shaped video, and porn is chapter XXX.", false],
])("whether %s is adult", (_, text, adult) => {
  expect(isAdult({ ratings: [], text: `${text} ${prose(1, 60)}` })).toBe(adult);
});
