// Bytes to text, for pages and for the user's files.
import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { isomorphicDecode, legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { getEncoding } from "encoding-sniffer/sniffer";
import type * as Detector from "jschardet";

/** Browsers look through 1,024 bytes, then start again if a later `<meta>` disagrees. */
const DECLARATION_BYTES = 16_384;
/** What the detector may guess, by its own names: the character sets that the web has used. */
const GUESSABLE = `cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 iso8859-2
  iso8859-5 iso8859-7 koi8-r koi8-u cp932 euc-jp gb18030 big5 cp949`.split(/\s+/);
/** The Encoding Standard's names for those that the detector spells otherwise. */
const STANDARD_NAMES: Record<string, string> = {
  cp874: "windows-874",
  cp932: "shift_jis",
  cp949: "euc-kr",
};
/** A guess from one or two accented letters is less sure than this, and no better than chance. */
const MIN_CONFIDENCE = 0.1;

/** Decodes as a browser does: by the byte order mark, the header, then the markup's own word. */
export function decodePage(
  bytes: Uint8Array,
  contentType: string | null,
  kind: "markup" | "text",
): { text: string; encoding: string } {
  const stated = getEncoding(bytes, {
    ...(kind === "text" && { maxBytes: 0 }),
    transportLayerEncodingLabel: charsetIn(contentType ?? ""),
    defaultEncoding: "utf-8",
  });
  // Servers put "utf-8" on every file, old ones included, so the bytes must bear that out.
  const encoding = stated === "UTF-8" || isUtf16(bytes) ? encodingOf(bytes) : stated;
  return { text: legacyHookDecode(bytes, encoding), encoding };
}

/** Decodes a file as editors and spreadsheets save them. */
export function decodeFile(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, encodingOf(bytes));
}

/** By its mark, or by the zero beside each of the first letters. */
export function isUtf16([a, b, c, d]: Uint8Array): boolean {
  const isMarked = (a === 0xff && b === 0xfe) || (a === 0xfe && b === 0xff);
  return isMarked || Boolean((a && b === 0 && c && d === 0) || (a === 0 && b && c === 0 && d));
}

function encodingOf(bytes: Uint8Array): string {
  if (isUtf16(bytes)) return bytes[0] === 0 ? "utf-16be" : "utf-16le";
  if (isUtf8(bytes) || isMostlyUtf8(bytes)) return "utf-8";
  // Bookmark files name theirs in a tag that lacks the `http-equiv` which the standard asks for.
  const tag = /<meta[^<>]*/i.exec(isomorphicDecode(bytes.subarray(0, DECLARATION_BYTES)))?.[0];
  const defaultEncoding = normalizeEncoding(charsetIn(tag ?? "") ?? "") ?? "utf-8";
  const declared = getEncoding(bytes, { maxBytes: DECLARATION_BYTES, defaultEncoding });
  return declared === "UTF-8" ? guessEncoding(bytes) : declared;
}

function charsetIn(text: string): string | undefined {
  return /charset\s*=\s*["']?\s*([\w:.-]+)/i.exec(text)?.[1];
}

/** One excerpt cut in the middle of a character must not garble all the rest. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes);
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(/[\u0080-\ufffc]/g) >= 2 * count(/\ufffd/g);
}

function guessEncoding(bytes: Uint8Array): string {
  // Its models are large, and few documents need them.
  const { detect }: typeof Detector = createRequire(import.meta.url)("jschardet");
  const { encoding, confidence } = detect(bytes, { detectEncodings: GUESSABLE });
  const name = confidence >= MIN_CONFIDENCE ? (encoding?.toLowerCase() ?? "") : "";
  return normalizeEncoding(STANDARD_NAMES[name] ?? name) ?? "windows-1252";
}
