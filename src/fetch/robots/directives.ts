import { skipped } from "../../urls/standing.js";
import { ROBOTS_TOKEN } from "./robots-txt.js";

export interface RobotsDirectives {
  noindex: boolean;
  nofollow: boolean;
}

export const NOINDEX = skipped("noindex", "The page asks not to be indexed.");

/** Directives that take a value after a colon, and so look like a crawler's name. */
const VALUED = /^(unavailable_after|max-[a-z-]+)$/;

/** Reads robots meta tags and X-Robots-Tag headers, each of which may name the crawler it is for. */
export function readRobotsDirectives(values: readonly string[]): RobotsDirectives {
  const words = values.flatMap(wordsForByway);
  return {
    noindex: words.includes("noindex") || words.includes("none"),
    nofollow: words.includes("nofollow") || words.includes("none"),
  };
}

function wordsForByway(value: string): string[] {
  let agent = "*";
  return value
    .toLowerCase()
    .split(",")
    .flatMap((part) => {
      const [, name, rest = part] = /^\s*([\w*-]+)\s*:(.*)/.exec(part) ?? [];
      if (name && VALUED.test(name)) return [];
      agent = name ?? agent;
      return ["*", "robots", ROBOTS_TOKEN].includes(agent) ? rest.trim().split(/[\s;]+/) : [];
    });
}
