import { isUtf8 } from "node:buffer";
import { normaliseUrl, parseWebUrl } from "../urls/normalise.js";
import type { Hop } from "../urls/redirects.js";
import type { Redirect, WebResponse } from "./fetcher.js";
import { headerOf } from "./http-client.js";

export function httpRedirect(response: WebResponse): Redirect | null {
  if (response.status < 300 || response.status >= 400) return null;
  const to = redirectTarget(headerOf(response, "location"), response.url);
  return to && { kind: "redirect", to, by: "http", delaySeconds: 0 };
}

export function headerRefresh(response: WebResponse): Redirect | null {
  const [, seconds, address] =
    /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(
      headerOf(response, "refresh") ?? "",
    ) ?? [];
  const to = redirectTarget(address ?? null, response.url);
  return to && { kind: "redirect", to, by: "refresh", delaySeconds: Number(seconds) };
}

/** Null if the redirect leads to no web address. */
export function hopOf(from: string, status: number, redirect: Redirect): Hop | null {
  const to = normaliseUrl(redirect.to.href);
  return to ? { from, to, kind: redirect.by, status, delaySeconds: redirect.delaySeconds } : null;
}

/** Servers send raw bytes in these headers, which arrive here as Latin-1. */
function redirectTarget(location: string | null, base: string): URL | null {
  if (location === null) return null;
  const bytes = Buffer.from(location, "latin1");
  const text = isUtf8(bytes)
    ? bytes.toString()
    : location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
  const target = parseWebUrl(text, base);
  if (target) Object.assign(target, { hash: "", username: "", password: "" });
  return target;
}
