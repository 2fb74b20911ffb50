import { readFileSync } from "node:fs";
import { decodeFile } from "../platform/decoding.js";
import { errorCode, UsageError } from "../platform/errors.js";
import { parseWebUrl } from "../urls/normalise.js";
import { writtenLinks } from "./written-links.js";

/** Stands for the file's own address, which shows up the links that were relative to it. */
const NOWHERE = "http://file.invalid/";
const HTML_DOCUMENT =
  /^\s*(?:<\?[^>]*>\s*|<!--[\s\S]*?-->\s*)*<(?:!doctype|html|head|body|meta)\b/i;

export interface FileLinks {
  /** Distinct, in the file's order. */
  urls: string[];
  /** Links that mean nothing without the address that the file is published at. */
  relative: number;
}

/** Every web link in an HTML page, a PDF, or a Markdown or plain text file. */
export async function linksInFile(file: string, base = NOWHERE): Promise<FileLinks> {
  const links = await linksIn(readInput(file), file, base);
  const all = [...new Set(links.flatMap((link) => parseWebUrl(link, base)?.href ?? []))];
  const urls = all.filter((url) => new URL(url).hostname !== new URL(NOWHERE).hostname);
  return { urls, relative: all.length - urls.length };
}

async function linksIn(bytes: Buffer, file: string, base: string): Promise<string[]> {
  const isPdf = /^[^<]{0,1024}?%PDF-\d\.\d\s*[\r\n%]/.test(bytes.toString("latin1", 0, 2048));
  if (!isPdf) {
    const text = decodeFile(bytes);
    if (text.slice(0, 2048).includes("\0")) {
      throw new UsageError(`${file} is no HTML, Markdown or PDF file: save it as one of those.`);
    }
    const isHtml =
      /\.x?html?$/i.test(file) || (!/\.(md|markdown)$/i.test(file) && HTML_DOCUMENT.test(text));
    if (!isHtml) return writtenLinks(text);
  }
  const { extractDocument } = await import("../extract/extract-document.js");
  const extraction = await extractDocument({ bytes, contentType: "text/html", url: base });
  if (extraction.kind === "refused") {
    throw new UsageError(`Cannot read ${file}. ${extraction.detail}`);
  }
  return extraction.document.links.map((link) => link.url);
}

function readInput(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new UsageError(`Cannot read ${file} (${errorCode(error)}): name a file on this machine.`);
  }
}
