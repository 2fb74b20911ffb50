import type { WatchSummary } from "../../contract/watches.js";
import { counted } from "../../platform/wording.js";
import type { Watch } from "../../store/watches.js";
import { summariseWatch } from "../watch-list.js";

/** What one message says, whatever carries it. */
export interface Notice {
  event: "links-died" | "test";
  headline: string;
  /** A paragraph for each link. */
  lines: string[];
  links: WatchSummary[];
}

export const TEST_NOTICE: Notice = {
  event: "test",
  headline: "a test notice",
  lines: ["When a watched link dies, word of it comes this way."],
  links: [],
};

export function deathNotice(deaths: readonly Watch[]): Notice {
  return {
    event: "links-died",
    headline: `${counted(deaths.length, "watched link")} died`,
    lines: deaths.map(describeDeath),
    links: deaths.map(summariseWatch),
  };
}

export function describeDeath({ url, name, detail }: Watch): string {
  return `${url}${name === null ? "" : ` (/go/${name})`} is dead. ${detail}`;
}
