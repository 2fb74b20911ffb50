import { withoutPunctuation } from "../urls/typed-address.js";

const FENCED_CODE = /^ {0,3}(`{3,}|~{3,})[^\n]*\n[\s\S]*?(?:^ {0,3}\1[`~]*[ \t]*$|(?![\s\S]))/gm;
const CODE_SPAN = /`[^`\n]+`/g;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;

/** Each has one group: the address. They follow CommonMark §4.7, §6.3 and §6.5. */
const MARKED_LINKS = [
  // The label is passed over, since it may spell out an address too.
  /(?:\[[^[\]\n]{0,500})?\]\(\s*(<[^<>\n]+>|(?:\\.|[^\s()\\]|\([^\s()]*\))+)/,
  /^ {0,3}\[(?!\^)[^\]\n]{1,500}\]:\s*(<[^<>\n]+>|\S+)/,
  /(<https?:\/\/[^\s<>]+>)/,
  /\b(?:href|src)\s*=\s*("[^"\n]*"|'[^'\n]*')/,
];
const BARE_ADDRESS = /(?<![a-z\d@./-])((?:https?:\/\/|www\.)[^\s<>"`|“”，。、（）]+)/;
const LINK = new RegExp(
  [...MARKED_LINKS, BARE_ADDRESS].map(({ source }) => source).join("|"),
  "gim",
);

/** The links in Markdown or plain text, as written. Addresses in code are examples, and are left out. */
export function writtenLinks(source: string): string[] {
  const text = source
    .replace(/\r\n?/g, "\n")
    .replace(FENCED_CODE, "")
    .replace(CODE_SPAN, " ")
    .replace(COMMENT, " ");
  return [...text.matchAll(LINK)]
    .map((match) => {
      const marked = match.slice(1, -1).find((group) => group !== undefined);
      return marked?.replace(/^[<"'](.*)[>"']$/, "$1") ?? bareLink(match.at(-1) ?? "");
    })
    .map((link) => link.replace(/\\([!-/:-@[-`{-~])/g, "$1").replaceAll("&amp;", "&"))
    .filter((link) => link !== "" && !link.startsWith("#"));
}

function bareLink(written: string): string {
  const link = withoutPunctuation(written.slice(0, 4000).replace(/[_~]+(?=\W*$)/, ""));
  return /^www\./i.test(link) ? `http://${link}` : link;
}
