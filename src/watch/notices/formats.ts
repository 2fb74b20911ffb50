// A notice as each service's own documentation asks for it.

import type { Settings } from "../../settings/definitions.js";
import type { Notice } from "./notice.js";

type Format = NonNullable<Settings["notify-format"]>;

export interface Post {
  headers: Record<string, string>;
  body: string;
}

const MAX_BYTES = { discord: 2000, slack: 4000, ntfy: 4096 };
const NO_LINK_PREVIEWS = 1 << 2;

const FORMATS: Record<Format, (notice: Notice) => Post> = {
  json: ({ event, headline, lines, links }) =>
    asJson({ event, text: [`Byway: ${headline}.`, ...lines].join("\n"), links }),
  discord: (notice) =>
    asJson({
      content: fitted(notice, MAX_BYTES.discord, withoutMarkdown),
      allowed_mentions: { parse: [] },
      flags: NO_LINK_PREVIEWS,
    }),
  slack: (notice) =>
    asJson({ text: fitted(notice, MAX_BYTES.slack, withSlackEscapes), mrkdwn: false }),
  // A longer body would arrive as an attachment.
  ntfy: (notice) => ({
    headers: { "content-type": "text/plain; charset=utf-8" },
    body: fitted(notice, MAX_BYTES.ntfy, (line) => line),
  }),
};

export function postFor(notice: Notice, url: URL, format: Format | null): Post {
  return FORMATS[format ?? formatAt(url)](notice);
}

function formatAt({ hostname, pathname }: URL): Format {
  const [, discordHook, ending] =
    /^(\/api(?:\/v\d+)?\/webhooks\/\d+\/[^/]+)(\/slack)?\/?$/.exec(pathname) ?? [];
  if (discordHook) return ending ? "slack" : "discord";
  if (/^\/services\/T\w+\/B\w+\//.test(pathname)) return "slack";
  return /(^|[.-])ntfy([.-]|$)/.test(hostname) ? "ntfy" : "json";
}

function asJson(value: object): Post {
  return { headers: { "content-type": "application/json" }, body: JSON.stringify(value) };
}

/** As many whole lines as fit, and a count of the rest. */
function fitted(
  { headline, lines }: Notice,
  maxBytes: number,
  quote: (line: string) => string,
): string {
  const rest = (count: number): string => `\nAnd ${count} more: see Byway's watched links.`;
  let text = `Byway: ${headline}.`;
  for (const [index, line] of lines.entries()) {
    const longer = `${text}\n${quote(line)}`;
    if (Buffer.byteLength(longer + rest(lines.length)) > maxBytes)
      return text + rest(lines.length - index);
    text = longer;
  }
  return text;
}

function withoutMarkdown(line: string): string {
  return line.replace(
    /(https?:\/\/\S+)|[\\*_~`|<>[\]]/g,
    (sign, address) => address ?? `\\${sign}`,
  );
}

function withSlackEscapes(line: string): string {
  return line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
