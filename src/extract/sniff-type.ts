import { decodeFile, isUtf16 } from "../platform/decoding.js";
import type { DocumentSource, DocumentType } from "./document.js";

/** What a document is, or for the user what it is instead. */
export type Sniffed = { type: DocumentType } | { type: null; looksLike: string };

const SNIFFED_BYTES = 2048;

const HTML_TYPE = /^(text\/html|application\/(xhtml\+xml|vnd\.wap\.xhtml\+xml|html))$/;
const TEXT_TYPE = /^text\/(plain|(x-)?(markdown|rst)|gemini)$/;
/** Types that servers give to whatever they do not know. */
const VAGUE_TYPE = /^(|[^/]*|\*\/\*|.*\/(octet-stream|(x-)?unknown|x-httpd-php|.*download))$/;

const PROLOGUE = /^(?:\s+|<\?[^>]*>|<!--[\s\S]*?-->)*/;
const HTML_DOCUMENT = /^<(!doctype\s+html|html|head|body|frameset)[\s>]/i;
const HTML_TAG =
  /<(html|head|body|title|meta|script|style|h[1-6]|p|div|table|ul|br|font|center|pre|b|a)[\s>/]/i;
const XML_DATA = /^<(rss|feed|rdf:RDF|urlset|sitemapindex|opml|svg|!doctype\s+(svg|rss))[\s>]/i;
const JSON_DATA = /^(\{\s*"[^"\n]*"\s*:|\[\s*(\{\s*"|\[|"[^"\n]*"\s*[,\]]))/;
const CODE_FILE = /\.(css|m?js|json|map)$/i;
/** The way a style sheet or a script begins, and prose does not. */
const CODE_OPENING =
  /^(\/\*|@(charset|import|media)\b|["']use strict|[!(;]*function\b[ \w]*\(|(var|let|const) \w+ ?=|[\w.#:*, -]{1,80}\{\s*[\w-]+ ?:)/;
const BINARY_SIGNATURE = /^(GIF8[79]a|\x89PNG|\xff\xd8\xff|%!PS|\{\\rtf)/;

/** Believes the Content-Type header unless the bytes plainly say otherwise. */
export function sniffType({ bytes, contentType, url }: DocumentSource): Sniffed {
  const declared = (contentType ?? "").split(/[;,]/, 1).join("").trim().toLowerCase();
  const first = Buffer.from(bytes.subarray(0, SNIFFED_BYTES));
  const raw = first.toString("latin1");
  if (/^[^<]{0,1024}?%PDF-\d\.\d\s*[\r\n%]/.test(raw)) return { type: "pdf" };

  const opening = isUtf16(first) ? decodeFile(first) : raw;
  if (isBinary(opening)) return other(declared.startsWith("text/") ? "" : declared, "binary data");
  const unmarked = opening.replace(/^\xef\xbb\xbf/, "");
  const start = unmarked.replace(PROLOGUE, "");
  const isDocument = HTML_DOCUMENT.test(start);

  if (XML_DATA.test(start) && !(HTML_TYPE.test(declared) && /^<svg/i.test(start))) {
    return other("", "a feed or other XML data");
  }
  const isVague = VAGUE_TYPE.test(declared);
  if (!isVague && !HTML_TYPE.test(declared) && !TEXT_TYPE.test(declared)) {
    // An error page or a login form often stands where a file was promised.
    return isDocument ? { type: "html" } : other(declared, "");
  }
  if (isDocument) return { type: "html" };
  if (JSON_DATA.test(start)) return other("", "JSON data");
  if (HTML_TYPE.test(declared)) return { type: "html" };
  if (isVague && CODE_OPENING.test(start)) return other("", "program code");
  if (isVague && HTML_TAG.test(start)) return { type: "html" };
  if (/^\s*<\?xml/.test(unmarked)) return other("", "XML data");
  if (CODE_FILE.test(url.split("?", 1).join(""))) return other("", "program code or data");
  return { type: "text" };
}

function other(declared: string, otherwise: string): Sniffed {
  return { type: null, looksLike: VAGUE_TYPE.test(declared) ? otherwise : declared.slice(0, 80) };
}

/** Text has a stray control character at most; about a tenth of compressed data is controls. */
export function isBinary(opening: string, maxControlShare = 0.03): boolean {
  if (BINARY_SIGNATURE.test(opening)) return true;
  let controls = 0;
  for (let index = 0; index < opening.length; index++) {
    const code = opening.charCodeAt(index);
    if (code < 8 || (code > 13 && code < 32 && code !== 27)) controls++;
  }
  return controls > 2 && controls > opening.length * maxControlShare;
}
