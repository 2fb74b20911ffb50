import { constants, gunzipSync } from "node:zlib";
import { decodePage } from "../../platform/decoding.js";
import type { DocumentSource } from "../document.js";
import { LIMITS } from "../limits.js";

export interface FeedEntry {
  url: string;
  /** ISO 8601 in UTC, as is `updated`. */
  published: string | null;
  updated: string | null;
}

export interface Feed {
  title: string | null;
  siteUrl: string | null;
  /** In the feed's order, one for each address. */
  entries: FeedEntry[];
}

/** The text of a sitemap or feed, which may be gzipped. Null if it is too large or damaged. */
export function listingText({ bytes, contentType }: DocumentSource): string | null {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const plain = isGzip ? gunzip(bytes) : bytes;
  if (plain === null || plain.length > LIMITS.listingBytes) return null;
  // Servers add a default character set to XML, whose own declaration is the better witness.
  const opening = Buffer.from(plain.subarray(0, 200)).toString("latin1");
  const declaresItself =
    /<\?xml[^>]*encoding/.test(opening) && /iso-8859-1\b/i.test(contentType ?? "");
  return decodePage(plain, isGzip || declaresItself ? null : contentType, "markup").text.trim();
}

function gunzip(bytes: Uint8Array): Buffer | null {
  try {
    // The flush setting keeps what there is of a file that was cut short.
    const options = { maxOutputLength: LIMITS.listingBytes, finishFlush: constants.Z_SYNC_FLUSH };
    return gunzipSync(bytes, options);
  } catch {
    return null;
  }
}

const ROOT = /<!--.*?(?:-->|$)|<(?:[\w.-]+:)?(html|body|urlset|sitemapindex|rss|feed|rdf)[\s>/]/gis;

/** The root element's name, even after the warnings that a server's script may print first. */
export function rootName(text: string): string | null {
  for (const [, name] of text.slice(0, 16_384).matchAll(ROOT)) {
    if (name) return name.toLowerCase();
  }
  return null;
}

/** An absolute http(s) address. The fragment stays: some feeds tell their entries apart by it. */
export function listedAddress(reference: string | undefined, base?: string): string | null {
  const trimmed = reference?.trim();
  const address = trimmed ? URL.parse(trimmed, base)?.href : undefined;
  return address !== undefined && /^https?:/.test(address) ? address : null;
}
