import { shippedPhrases, titleParts } from "../wording/phrases.js";
import { markShared, ownWords } from "../wording/text-difference.js";
import { isFleeting, wordsOf } from "../wording/words.js";

/** What two pages are compared by. */
export interface PageText {
  title: string;
  /** The main text. */
  text: string;
  /** Menus, footers and whatever else is visible. */
  otherText: string;
}

/** With fewer main words than this a page is a list of links, and all its text is compared. */
const MIN_MAIN_WORDS = 4;
/** Distinct real pages share up to 89% of their runs, so this alone never folds two. */
const MAX_OWN_SHARE = 0.15;
/** A copy may add a line ("Printed from..."), but when each has this much of its own, they differ. */
const OWN_WORDS = { share: 0.03, least: 2, most: 10 };
/** A timestamp and a counter. More numbers than this are data. */
const MAX_OWN_NUMBERS = 12;
/** Under different titles, less text than this is too little to call two pages one. */
const MIN_WORDS_TO_OVERRULE_TITLES = 50;
/** When this much of a page is new, it is another page rather than an edit. */
const REPLACED_SHARE = 0.7;

/** A line that is this long is no clock, counter or print notice, whatever words it has. */
const MAX_FURNITURE_WORDS = 16;
/** Opening lines of their own set two pages apart: a short one in each, or a sentence in either. */
const OWN_OPENING_WORDS = { each: 3, either: 8 };

const PRINT_VIEW = shippedPhrases("page-phrases.txt", "print view");
const FURNITURE = shippedPhrases("page-phrases.txt", "furniture");
const DATE_OR_TIME = /\d:\d\d|\b(19|20)\d\d\b/;

/** A page's text as it is compared. */
interface Lines {
  lines: { text: string; words: string[] }[];
  words: string[];
}

/** What one text has and another lacks. */
interface Surplus {
  words: number;
  numbers: number;
  /** The most new words in a line that is mainly new and stands in the text's first half. */
  opening: number;
}

/** Whether two pages are one: the same main text, give or take a timestamp or a print view's line. */
export function isCopy(first: PageText, second: PageText): boolean {
  const sameTitle = titlesAgree(first.title, second.title);
  if (sameTitle && first.text === second.text && first.otherText === second.otherText) return true;
  if (!sameTitle && first.text !== second.text) return false;

  const [a, b] = [comparedLines(first), comparedLines(second)];
  if (!sameTitle) {
    return a.words.length >= MIN_WORDS_TO_OVERRULE_TITLES && oneHoldsOther(first, second);
  }

  const [ownA, ownB] = [surplusOf(a, b), surplusOf(b, a)];
  const isSmall = (own: Surplus, { words }: Lines): boolean =>
    own.words + own.numbers <= words.length * MAX_OWN_SHARE;
  if (!isSmall(ownA, a) || !isSmall(ownB, b)) return false;
  // A short entry above a long footer is a small share of its page, but it comes first.
  if (Math.min(ownA.opening, ownB.opening) >= OWN_OPENING_WORDS.each) return false;
  if (Math.max(ownA.opening, ownB.opening) >= OWN_OPENING_WORDS.either) return false;

  const length = Math.min(a.words.length, b.words.length);
  const allowed = Math.min(OWN_WORDS.most, OWN_WORDS.least + length * OWN_WORDS.share);
  return [ownA, ownB].some((own) => own.numbers <= MAX_OWN_NUMBERS && own.words <= allowed);
}

/** Whether a page has changed in a way that a reader would mind: a new timestamp is no change. */
export function hasReallyChanged(before: PageText, after: PageText): boolean {
  if (before.title !== after.title) return true;
  const [a, b] = [comparedWords(before), comparedWords(after)];
  const steady = (words: string[]): string =>
    words
      .filter((word) => !isFleeting(word))
      .join(" ")
      .replace(/\b(an? )?(second|minute|hour|day|week|month|year)s? ago\b/g, "ago");
  return steady(a) !== steady(b) || ownWords(b, a).length > MAX_OWN_NUMBERS;
}

/** Whether next to nothing is left of what a page said. */
export function isReplaced(before: PageText, after: PageText): boolean {
  if (before.text === after.text) return false;
  const old = comparedWords(before);
  return ownWords(old, comparedWords(after)).length > old.length * REPLACED_SHARE;
}

/** Titles agree when one only adds a part to the other: a site's name, or "Print view". */
export function titlesAgree(first: string, second: string): boolean {
  if (first === second) return true;
  const [a, b] = [namingParts(first), namingParts(second)];
  if (a.join(" ") === b.join(" ")) return true;
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a];
  const extra = longer.filter((part) => !shorter.includes(part));
  // "Sonnet" and "Sonnet (2)" are two pages.
  const isNumbered = extra.some((part) => /^((page|part) )?(\d+|[ivx]+)( of \d+)?$/.test(part));
  return !isNumbered && shorter.every((part) => longer.includes(part));
}

function namingParts(title: string): string[] {
  const parts = titleParts(title);
  const named = parts.filter((part) => !PRINT_VIEW.makeUp(part));
  return (named.length > 0 ? named : parts).map((part) => wordsOf(part).join(" "));
}

function comparedWords({ text, otherText }: PageText): string[] {
  const main = wordsOf(text);
  return main.length >= MIN_MAIN_WORDS ? main : wordsOf(`${text}\n${otherText}`);
}

function comparedLines({ text, otherText }: PageText): Lines {
  const main = linesOf(text);
  return main.words.length >= MIN_MAIN_WORDS ? main : linesOf(`${text}\n${otherText}`);
}

function linesOf(whole: string): Lines {
  const lines = whole.split("\n").map((text) => ({ text, words: wordsOf(text) }));
  return { lines, words: lines.flatMap((line) => line.words) };
}

function surplusOf(page: Lines, other: Lines): Surplus {
  const shared = markShared(page.words, other.words);
  const surplus = { words: 0, numbers: 0, opening: 0 };
  let end = 0;
  for (const { text, words } of page.lines) {
    const start = end;
    end += words.length;
    const own = words.filter((_, at) => shared[start + at] === 0);
    if (own.length === 0) continue;

    const steady = own.filter((word) => !isFleeting(word)).length;
    surplus.words += steady;
    if (words.length <= MAX_FURNITURE_WORDS && FURNITURE.occurIn(text)) continue;
    surplus.numbers += own.length - steady;
    const figures = DATE_OR_TIME.test(text) ? [] : own.filter((word) => /^\d{1,4}$/.test(word));
    const news = steady + figures.length;
    if (start < page.words.length / 2 && news >= words.length / 2) {
      surplus.opening = Math.max(surplus.opening, news);
    }
  }
  return surplus;
}

/** If each has words of its own beside the main text, then that text may be mere boilerplate. */
function oneHoldsOther(first: PageText, second: PageText): boolean {
  const [a, b] = [wordsOf(first.otherText), wordsOf(second.otherText)];
  return ownWords(a, b).length === 0 || ownWords(b, a).length === 0;
}
