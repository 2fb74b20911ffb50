import { ownerDomain } from "../../urls/domain.js";
import { partsOf } from "../../urls/parts.js";
import { wordsOf } from "../wording/words.js";

export interface FarmEvidence {
  url: string;
  prose: string;
  links: readonly { url: string; text: string }[];
}

/** Shorter texts repeat themselves by chance. */
const MIN_WORDS_TO_JUDGE = 80;
/** Only the start is measured, since any long text reuses its words. */
const MEASURED_WORDS = 400;
/** Prose has some 45 distinct words in 100, and a song with a chorus 25. */
const STUFFED_VARIETY = 0.12;
/** In prose the five commonest words, "the" and "of" among them, are under a third of all. */
const KEYWORDS = 5;
const STUFFED_KEYWORD_SHARE = 0.6;
/** Tables, verse and code repeat themselves too, but in shorter lines than this. */
const MIN_RUN_ON_WORDS = 25;
/** A script's warning may fill a page, but it does not repeat itself within one line. */
const RUN_ON_VARIETY = 0.8;
const MANY_HOSTS = 15;
/** Of a farm's links to other hosts, at least this share have one of a few anchor texts. */
const SAME_ANCHOR_SHARE = 0.8;

/** Hosts of many people's blogs, which the public suffix list does not name. */
const BLOG_HOSTS =
  /^(wordpress|tumblr|livejournal|substack|medium|typepad)\.com$|^(dreamwidth|neocities)\.org$|^micro\.blog$/;
const PLAIN_ANCHOR =
  /^((visit|view|official|go to)( the)? )?(web ?site|site|home ?page)$|^(read|learn) more$|^click here$/;

/** How many of the marks of a link farm a page bears. One may be innocent; two are not. */
export function farmSigns(page: FarmEvidence): number {
  const { host } = partsOf(page.url);
  const outward = page.links.filter((link) => partsOf(link.url).host !== host);
  const hosts = [...new Set(outward.map((link) => partsOf(link.url).host))];
  const linksWidely = hosts.length >= MANY_HOSTS;
  const lines = page.prose.split("\n").map((line) => wordsOf(line).filter(isWord));
  // Stuffed paragraphs are there for crawlers alone, so they need no second sign.
  const stuffing = isStuffed(lines.filter(runsOn)) ? 2 : Number(linksWidely && isStuffed(lines));
  return (
    stuffing +
    Number(linksWidely && countSiblings(host, hosts) >= MANY_HOSTS) +
    Number(linksWidely && repeatsAnchors(outward.map((link) => link.text)))
  );
}

/** Numbers and single letters are the stuff of tables and formulas, though not of Chinese. */
function isWord(word: string): boolean {
  return !/^(\d+|[a-z])$/.test(word);
}

function runsOn(line: string[]): boolean {
  return line.length >= MIN_RUN_ON_WORDS && new Set(line).size < line.length * RUN_ON_VARIETY;
}

function isStuffed(lines: string[][]): boolean {
  const words = lines.flat().slice(0, MEASURED_WORDS);
  if (words.length < MIN_WORDS_TO_JUDGE) return false;
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const commonest = [...counts.values()].sort((a, b) => b - a).slice(0, KEYWORDS);
  const keywordShare = commonest.reduce((sum, count) => sum + count) / words.length;
  return counts.size < words.length * STUFFED_VARIETY || keywordShare >= STUFFED_KEYWORD_SHARE;
}

/** Other subdomains of the same domain. Language editions (`de.`, `zh-yue.`) do not count. */
function countSiblings(host: string, others: string[]): number {
  const domain = ownerDomain(host);
  if (BLOG_HOSTS.test(domain)) return 0;
  return others.filter((other) => other.endsWith(`.${domain}`) && !/^[a-z]{2,3}[.-]/.test(other))
    .length;
}

/** A blogroll names each site; a farm repeats its keywords. "Link" or "[1]" is merely lazy. */
function repeatsAnchors(anchors: string[]): boolean {
  const phrases = anchors
    .map((text) => wordsOf(text).join(" "))
    .filter((phrase) => phrase.includes(" ") && !PLAIN_ANCHOR.test(phrase));
  const distinct = new Set(phrases).size;
  return phrases.length - distinct >= anchors.length * SAME_ANCHOR_SHARE;
}
