import { normaliseEscapes, parseWebUrl } from "../../urls/normalise.js";
import { ruleMatcher } from "./rule-matcher.js";

export const ROBOTS_TOKEN = "byway";

export interface RobotsTxt {
  allows(url: URL): boolean;
  crawlDelaySeconds: number | null;
  sitemaps: string[];
}

export const NO_RULES: RobotsTxt = { allows: () => true, crawlDelaySeconds: null, sitemaps: [] };

type Field = "user-agent" | "allow" | "disallow" | "crawl-delay" | "sitemap";
type Line = { field: Field; value: string };

/** With the misspellings that people make. */
const FIELD_NAMES: [Field, RegExp][] = [
  ["user-agent", /^user[-_ ]?agents?$/],
  ["allow", /^allow$/],
  ["disallow", /^d(?:i|ia)s{1,2}a?l{1,2}[oa]w$/],
  ["crawl-delay", /^crawl[-_ ]?delay$/],
  ["sitemap", /^site-?map$/],
];

/** Reads a robots.txt by RFC 9309. */
export function parseRobotsTxt(bytes: Buffer, url: string, token = ROBOTS_TOKEN): RobotsTxt {
  const lines = readLines(bytes);
  const group = linesFor(token, lines) ?? linesFor("*", lines) ?? [];
  const rules = group
    .filter(({ field, value }) => field !== "crawl-delay" && value !== "")
    .map(({ field, value }) => ({ allows: field === "allow", pattern: rulePattern(value) }));
  const isAllowed = ruleMatcher(rules);
  const delayLine = group.find((line) => line.field === "crawl-delay");
  const delay = Number.parseFloat(delayLine?.value.replace(",", ".") ?? "");

  return {
    allows: ({ pathname, search }) =>
      rules.length === 0 || pathname === "/robots.txt" || isAllowed(comparable(pathname + search)),
    crawlDelaySeconds: delay > 0 && Number.isFinite(delay) ? delay : null,
    sitemaps: lines
      .filter(({ field, value }) => field === "sitemap" && value !== "")
      .flatMap(({ value }) => parseWebUrl(escapeBytes(value), url)?.href ?? []),
  };
}

/** One character for each byte, so that a path in any character set keeps its bytes. */
function readLines(bytes: Buffer): Line[] {
  return asUtf8(bytes)
    .toString("latin1")
    .replace(/^\xef(\xbb\xbf?)?/, "")
    .split(/\r\n?|\n|<br ?\/?>/i)
    .flatMap((line) => {
      const text = line
        .replace(/#.*/s, "")
        // A no-break space, pasted from a web page.
        .replaceAll("\xc2\xa0", " ")
        .replace(/^[ \t]+/, "");
      const parts =
        /^([a-z][a-z_ -]{3,14}?)[ \t]*:(.*)/is.exec(text) ?? /^(\S+)[ \t]+(\S+)\s*$/.exec(text);
      const name = parts?.[1]?.toLowerCase() ?? "";
      const field = FIELD_NAMES.find(([, spelling]) => spelling.test(name))?.[0];
      const value = (parts?.[2] ?? "").replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, "");
      return field ? [{ field, value }] : [];
    });
}

function asUtf8(bytes: Buffer): Buffer {
  const mark = bytes.length >= 2 ? bytes.readUInt16BE() : 0;
  if (mark !== 0xfffe && mark !== 0xfeff) return bytes;
  return Buffer.from(new TextDecoder(mark === 0xfffe ? "utf-16le" : "utf-16be").decode(bytes));
}

/** The lines of every group that names the agent (§2.2.1), or null if none does. */
function linesFor(agent: string, lines: Line[]): Line[] | null {
  let found: Line[] | null = null;
  let applies = false;
  let groupHasRules = false;
  for (const line of lines) {
    if (line.field === "user-agent") {
      if (groupHasRules) applies = false;
      groupHasRules = false;
      if (agentsNamed(line.value).includes(agent.toLowerCase())) applies = true;
      if (applies) found ??= [];
    } else if (line.field !== "sitemap") {
      // §2.2.4: only a rule ends the list of agents.
      if (line.field !== "crawl-delay") groupHasRules = true;
      if (applies) found?.push(line);
    }
  }
  return found;
}

function agentsNamed(value: string): string[] {
  return value
    .toLowerCase()
    .split(",")
    .map((name) => /^\s*(\*(?!\S)|[a-z_-]+)/.exec(name)?.[1] ?? "");
}

function rulePattern(value: string): string {
  const path = escapeBytes(value.replace(/^https?:\/\/[^/]+/i, ""));
  const rooted = /^[/*]/.test(path) ? path : `/${path}`;
  const anchored = rooted.endsWith("$");
  const pieces = (anchored ? rooted.slice(0, -1) : rooted).split(/\*+/).map(comparable);
  return pieces.join("*") + (anchored ? "$" : "");
}

function escapeBytes(text: string): string {
  return text.replace(
    /[^!-~]/g,
    (byte) => `%${Buffer.from(byte, "latin1").toString("hex").toUpperCase()}`,
  );
}

/** One spelling for rule and address alike (§2.2.2). */
function comparable(path: string): string {
  return normaliseEscapes(
    path.replace(/["'<>*$]/g, (character) => `%${character.charCodeAt(0).toString(16)}`),
  );
}
