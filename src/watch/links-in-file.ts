import { extractDocument } from "../extract/extract-document.js";
import { sniffType } from "../extract/sniff-type.js";
import { decodeFile } from "../platform/decoding.js";
import { UsageError } from "../platform/errors.js";
import { readUsersFile } from "../platform/files.js";
import { parseWebUrl } from "../urls/normalise.js";
import { writtenLinks } from "./written-links.js";

/** Stands for the file's own address, which shows up the links that were relative to it. */
const NOWHERE = "http://file.invalid/";

export interface FileLinks {
  /** Distinct, in the file's order. */
  urls: string[];
  /** Links that mean nothing without the address that the file is published at. */
  relative: number;
}

/** Every web link in an HTML page, a PDF, or a Markdown or plain text file. */
export async function linksInFile(file: string, base = NOWHERE): Promise<FileLinks> {
  const links = await linksIn(await readUsersFile(file), file, base);
  const all = [...new Set(links.flatMap((link) => parseWebUrl(link, base)?.href ?? []))];
  const urls = all.filter((url) => new URL(url).hostname !== new URL(NOWHERE).hostname);
  return { urls, relative: all.length - urls.length };
}

async function linksIn(bytes: Buffer, file: string, base: string): Promise<string[]> {
  const source = {
    bytes,
    contentType: /\.x?html?$/i.test(file) ? "text/html" : "text/plain",
    url: base,
  };
  const { type } = sniffType(source);
  const isMarkdown = type === "text" || (type !== "pdf" && /\.(md|markdown)$/i.test(file));
  if (isMarkdown) return writtenLinks(decodeFile(bytes));
  const extraction = await extractDocument(source);
  if (extraction.kind === "refused") {
    throw new UsageError(`Cannot read ${file}. ${extraction.detail}`);
  }
  return extraction.document.links.map((link) => link.url);
}
