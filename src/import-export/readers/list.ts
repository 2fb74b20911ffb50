import { withoutPunctuation } from "../../urls/typed-address.js";
import type { SkipTally } from "../skipped.js";
import type { Entry } from "./entry.js";
import { addressName, fieldName } from "./fields.js";
import { isBareAddress } from "./written-address.js";

/** Longer lines are cut into pieces at spaces, which keeps the patterns' work linear. */
const PIECE = /\S.{0,4000}(?=\s|$)|\S+/g;
const BULLET = /^(?:>\s*)*(?:[-*+•–]\s*|\d+[.)]\s+)?(?:\[[ xX]\]\s+)?/;
const HEADING = /^(#{1,6})\s*(.*?)[\s#]*$/;
const COMMENTED_OUT = /^(?:#|\/\/|;)\s*https?:\/\//i;

const MARKDOWN_LINK =
  /(?<image>!?)\[(?<label>(?:[^[\]]|\[[^[\]]{0,300}\]){0,500})\]\(\s*<?(?<target>(?:[^\s()<>]|\([^\s()]*\))+)>?(?:\s+["'][^)]{0,300}["'])?\s*\)/;
const ORG_LINK = /\[\[(https?:[^\s\]]+)\]\[([^\]]*)\]\]/g;
const PLAIN_ADDRESS =
  /(?<plain>(?:\b[a-z]{2,12}:\/\/|(?<![\w./@-])www\.)(?:(?![,;]https?:\/\/)[^\s<>"“”«»`|，。、）」])+)/;
const LINK = new RegExp(`${MARKDOWN_LINK.source}|${PLAIN_ADDRESS.source}`, "gi");

/** Reads plain text or Markdown. Headings are folders, and a line's other words describe its link. */
export function readList(text: string, skipped: SkipTally): Entry[] {
  const entries: Entry[] = [];
  let headings: string[] = [];
  for (const line of text.split("\n").flatMap((whole) => whole.match(PIECE) ?? [])) {
    if (COMMENTED_OUT.test(line)) {
      skipped.add("commented-out", line);
      continue;
    }
    const [, marks, heading = ""] = HEADING.exec(line) ?? [];
    const links = linksIn(marks ? heading : line.replace(BULLET, "").trim());
    for (const link of links) entries.push({ ...link, folders: headings });
    if (links.length > 0) continue;
    if (marks) headings = [...headings.slice(0, marks.length - 1), heading];
    else if (/[\p{L}\p{N}]/u.test(line) && !addressName([fieldName(line)])) {
      skipped.add("no-address", line);
    }
  }
  return entries;
}

function linksIn(line: string): Entry[] {
  const links: Entry[] = [];
  const rest = line
    .replace(ORG_LINK, "[$2]($1)")
    .replaceAll("&amp;", "&")
    .replace(LINK, (...match) => {
      const { image, label = "", target, plain }: Record<string, string | undefined> = match.at(-1);
      // An address that has a line to itself ends where the line does, even with a full stop.
      const address =
        plain === line ? plain.replace(/[,;]+$/, "") : plain && withoutPunctuation(plain);
      if (address) links.push({ address });
      else if (target && !image) links.push({ address: target, title: label });
      return " ";
    });
  if (links.length === 0) return bareLinkIn(line);
  const [link] = links;
  if (!link || links.length > 1) return links;
  return [link.title ? { ...link, notes: wordsOf(rest) } : { ...link, title: wordsOf(rest) }];
}

/** An address with no scheme counts if it is alone on its line, leads it, or has a path. */
function bareLinkIn(line: string): Entry[] {
  const words = line.split(/\s+/);
  const isSetApart = words.length === 1 || /^\S+(\t| {2}| [-–—|#] )/.test(line);
  const addresses = words.map((word) => withoutPunctuation(word.replace(/^[<("'“]+/, "")));
  const at = addresses.findIndex(
    (word, index) => (word.includes("/") || (index === 0 && isSetApart)) && isBareAddress(word),
  );
  const address = addresses[at];
  return address ? [{ address, title: wordsOf(words.toSpliced(at, 1).join(" ")) }] : [];
}

function wordsOf(rest: string): string {
  const words = rest.split(/\s+/);
  const isWord = (word: string): boolean => /[\p{L}\p{N}]/u.test(word);
  return words
    .slice(words.findIndex(isWord), words.findLastIndex(isWord) + 1)
    .join(" ")
    .replace(/[:,;]$/, "");
}
