import { resolveAddress } from "../addresses.js";
import type { PageRedirect } from "../document.js";
import type { Declarations } from "./declarations.js";

/** A page with more text than this has something of its own to say. */
const MAX_TEXT_BESIDE_SCRIPT = 300;

/** After the HTML standard's "shared declarative refresh steps", with the delay left optional. */
const REFRESH = /^(\d*)[\d.]*\s*[;,]?\s*(?:url\s*[=:]\s*)?(.*)$/is;

const LOCATION = String.raw`(?:(?:window|document|top|self|parent)\.){0,2}location`;
const QUOTED = String.raw`(?<quote>["'\x60])(?<target>[^"'\x60$]+)\k<quote>`;
const KEPT_PARTS = String.raw`(?:\s*\+\s*${LOCATION}\.(?:hash|search))*`;
const MOVE = String.raw`${LOCATION}(?:(?:\.href)?\s*=|\.(?:replace|assign)\s*\()\s*${QUOTED}${KEPT_PARTS}\s*\)?`;
/** Waiting for the load or for a timer is no condition. */
const WAIT = String.raw`(?:(?:window\.)?(?:onload\s*=|setTimeout\s*\()\s*(?:function\s*\w*\s*\(\)|\(\)\s*=>|")\s*\{?\s*)`;
const DECLARATION = String.raw`(?:(?:var|let|const)\s[^;{}\n]*[;\n]\s*)`;
const VARIABLE = /^(?:var|let|const) (\w+) ?= ?("[^"]*"|'[^']*')[;\r\n]/;
const BARE_MOVE = new RegExp(
  String.raw`^${DECLARATION}{0,5}${WAIT}?${MOVE}(?:$|[\s;}"]*,\s*(?<delay>\d+)|[ \t]*[;}\r\n])`,
);

export function pageRedirect(
  declared: Declarations,
  textLength: number,
  { url, base }: { url: string; base: string },
): PageRedirect | null {
  const requests = declared.refreshes.map(readRefresh);
  if (textLength <= MAX_TEXT_BESIDE_SCRIPT) {
    requests.push(
      ...declared.shortScripts.map(readScript),
      ...declared.fallbackRefreshes.map(readRefresh),
    );
  }
  for (const request of requests) {
    const target = request && resolveAddress(request.url, base);
    if (request && target && target !== resolveAddress(url, undefined)) {
      return { ...request, url: target };
    }
  }
  return null;
}

function readRefresh(content: string): PageRedirect | null {
  const [, delay = "", rest = ""] = REFRESH.exec(content) ?? [];
  if (!/^[\d.;]|^url/i.test(content)) return null;
  const url = (/^(["'])(.*?)(?:\1|$)/s.exec(rest)?.[2] ?? rest).trim().replace(/;$/, "");
  return url === "" ? null : { kind: "refresh", url, delaySeconds: Number(delay.slice(0, 9)) };
}

function readScript(script: string): PageRedirect | null {
  const code = script.replace(/\/\*[\s\S]*?\*\/|^[ \t]*(?:<!--|\/\/).*|^javascript:/gm, "").trim();
  // The address is often put in a variable first.
  const [, name, value = ""] = VARIABLE.exec(code) ?? [];
  const inlined = name
    ? code.replace(new RegExp(String.raw`(?<=[=(]\s?)${name}\b`), () => value)
    : code;
  const { target, delay } = BARE_MOVE.exec(inlined)?.groups ?? {};
  if (target === undefined) return null;
  const url = target.replaceAll("\\/", "/");
  return { kind: "script", url, delaySeconds: Number(delay ?? 0) / 1000 };
}
