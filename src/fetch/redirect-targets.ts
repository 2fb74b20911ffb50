import { isUtf8 } from "node:buffer";
import type { PageRedirect } from "../extract/document.js";
import type { ReadPage } from "../pages/page.js";
import { normaliseUrl, parseWebUrl } from "../urls/normalise.js";

/** A page with more to read than this, that also moves on after a while, is a page in its own right. */
const MAX_STUB_WORDS = 80;
const MAX_REFRESH_SECONDS = 120;

/** Where a Location header points. Servers send raw bytes in it, which arrive here as Latin-1. */
export function redirectTarget(location: string | null, base: URL): URL | null {
  if (location === null) return null;
  const bytes = Buffer.from(location, "latin1");
  const text = isUtf8(bytes)
    ? bytes.toString()
    : location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
  const target = parseWebUrl(text, base.href);
  if (target) Object.assign(target, { hash: "", username: "", password: "" });
  return target;
}

/** The move that a page or its Refresh header asks for, if it is to be taken as a redirect. */
export function pageRedirect(
  page: ReadPage,
  refreshHeader: string | null,
  url: URL,
): PageRedirect | null {
  const redirect = page.redirect ?? readRefreshHeader(refreshHeader, url);
  if (!redirect || normaliseUrl(redirect.url) === normaliseUrl(url.href)) return null;
  const isStub = page.wordCount <= MAX_STUB_WORDS && redirect.delaySeconds <= MAX_REFRESH_SECONDS;
  return isStub || redirect.delaySeconds <= 1 ? redirect : null;
}

function readRefreshHeader(value: string | null, base: URL): PageRedirect | null {
  const [, seconds, address] =
    /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(value ?? "") ?? [];
  const target = redirectTarget(address ?? null, base);
  return target && { kind: "refresh", url: target.href, delaySeconds: Number(seconds) };
}
