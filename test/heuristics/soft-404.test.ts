import { expect, test } from "vitest";
import { folderProbePlace, queryProbePlace } from "../../src/heuristics/soft-404/probe-places.js";
import { matchesProbe, mentionsNotFound } from "../../src/heuristics/soft-404/verdict.js";
import { at, prose } from "./samples.js";

const answer = (address, title, text, final = address) => ({
  url: at(address),
  finalUrl: at(final),
  title,
  prose: text,
});
const FRAME = prose(1, 200);
const SORRY = "Sorry, we have looked everywhere and it is gone.";

test.each([
  [
    "a fixed error in any language",
    answer("/old", "Hups", "Täällä ei ole mitään."),
    answer("/zqx", "Hups", "Täällä ei ole mitään."),
  ],
  ["the front page again", answer("/old", "Home", FRAME), answer("/zqx", "Home", FRAME)],
  [
    "a bounce to the front page",
    answer("/old", "Home", prose(2, 50), "/"),
    answer("/zqx", "Home", prose(3, 50), "/"),
  ],
  [
    "a bounce that passes the address on",
    answer("/old", "Oops", prose(2, 50), "/oops?from=/old"),
    answer("/zqx", "Oops", prose(3, 50), "/oops?from=%2Fzqx"),
  ],
  [
    "an error that echoes the address and a request id",
    answer(
      "/wood-fired-kilns",
      "No wood fired kilns",
      "Nothing at /wood-fired-kilns today (4f1a).",
    ),
    answer("/zqx", "No zqx", "Nothing at /zqx today (77b0)."),
  ],
  [
    "an error with a new saying each time",
    answer("/old", "Page not found", `${SORRY}\n${prose(2, 15)}`),
    answer("/zqx", "Page not found", `${SORRY}\n${prose(3, 18)}`),
  ],
  [
    "an error in a heavy frame",
    answer("/old", "Wiki", `No such topic.\n${FRAME}`),
    answer("/zqx", "Wiki", `No such topic.\n${FRAME}`),
  ],
  [
    "a script's error for a lost id",
    answer("/show?id=9", "Shop", "No such item."),
    answer("/show?id=zqx", "Shop", "No such item."),
  ],
])("%s is a soft 404", (_, page, probe) => {
  expect(matchesProbe(page, probe)).toBe(true);
});

test.each([
  [
    "an article on the error",
    answer("/errors", "Page not found", `${SORRY}\n${FRAME}`),
    answer("/zqx", "Page not found", SORRY),
  ],
  [
    "a four-word entry in a heavy frame",
    answer("/wiki/a", "Wiki", `Small brown wading bird.\n${FRAME}`),
    answer("/wiki/zqx", "Wiki", `This topic does not exist.\n${FRAME}`),
  ],
  [
    "a short entry in a heavy frame, in a language with no list of phrases",
    answer("/wiki/a", "Wiki", `Aderyn bach brown sy'n rhydio.\n${FRAME}`),
    answer("/wiki/zqx", "Wiki", `Nid yw'r pwnc yma eto.\n${FRAME}`),
  ],
  [
    "a page whose address's end is ignored",
    answer("/p/7/wood-kilns", "Wood kilns", FRAME),
    answer("/p/7/zqx", "Wood kilns", FRAME),
  ],
  [
    "the start page, where probes land",
    answer("/start", "Home", FRAME),
    answer("/zqx", "Home", FRAME, "/start"),
  ],
  [
    "the start page, less its slash",
    answer("/start", "Home", FRAME, "/start/"),
    answer("/zqx", "Home", FRAME, "/start/"),
  ],
  [
    "a post that moved to a query",
    answer("/kilns", "Kilns", prose(2, 80), "/?p=12"),
    answer("/zqx", "Home", FRAME, "/"),
  ],
  [
    "a post on 404s at a query",
    answer("/?p=13", "My 404 page", prose(2, 80)),
    answer("/zqx", "Home", FRAME, "/"),
  ],
  [
    "a page on a site that moves to https",
    answer("/a", "A", prose(2, 80), "https://example.org/a"),
    answer("/zqx", "Oops", SORRY, "https://example.org/zqx"),
  ],
  [
    "an article on 404s that ignores its query",
    answer("/guide?ref=menu", "What to do when a page is not found", FRAME),
    answer("/guide?ref=zqx", "What to do when a page is not found", FRAME),
  ],
  [
    "a list of links under the site's one title",
    answer("/a", "Site", ""),
    answer("/zqx", "Site", ""),
  ],
])("%s is a real page", (_, page, probe) => {
  expect(matchesProbe(page, probe)).toBe(false);
});

test.each([
  ["We couldn’t find that", true],
  ["Página no encontrada", true],
  ["Страница не найдена", true],
  ["ページが見つかりません", true],
  ["Room 4040", false],
  ["Lost and found", false],
])("whether the title %s speaks of a missing page is %s", (title, mentions) => {
  expect(mentionsNotFound(answer("/", title, ""))).toBe(mentions);
});

test.each([
  ["an ordinary page in a small folder", "/notes/a.html", 2, false, "/zqx.html"],
  ["a page in a large folder", "/notes/a.html", 8, false, "/notes/zqx.html"],
  ["a suspect page in a top folder", "/notes/a.php", 1, true, "/notes/zqx.php"],
  ["a suspect page in a shared deep folder", "/a/b/c/", 3, true, "/a/b/zqx/"],
  ["a suspect page alone in a deep folder", "/a/b/c", 1, true, "/a/zqx"],
  ["a page under an id", "/posts/71/kilns", 8, true, "/posts/zqx"],
  ["a page under a date", "/2020/05/kilns/", 8, true, "/zqx/"],
])("the probe for %s goes where it tells most", (_, address, count, isSuspect, probe) => {
  const place = folderProbePlace(at(address), { folder: "/", isSuspect, countUnder: () => count });
  expect(place.addressFor("zqx")).toBe(at(probe));
});

test("a probe stays inside the site's folder", () => {
  const context = { folder: "/~ann/", isSuspect: false, countUnder: () => 1 };
  expect(folderProbePlace(at("/~ann/cv.html"), context).addressFor("zqx")).toBe(
    at("/~ann/zqx.html"),
  );
});

test.each([
  ["/show.php?cat=2&id=7", "/show.php?cat=5&id=1", "/show.php?cat=zqx&id=zqx"],
  ["/wiki.cgi?FrontPage", "/wiki.cgi?OtherPage", "/wiki.cgi?zqx"],
])("%s and %s share the probe %s", (address, sibling, probe) => {
  expect(queryProbePlace(at(address)).addressFor("zqx")).toBe(at(probe));
  expect(queryProbePlace(at(address)).key).toBe(queryProbePlace(at(sibling)).key);
});
