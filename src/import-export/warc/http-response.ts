import type { WebResponse } from "../../fetch/fetcher.js";
import { endOfHead, type Fields, readFields } from "./read-records.js";

/** Reads a response as it came over the wire, leaving it in its Content-Encoding. Null if it is none. */
export function parseResponse(url: string, block: Buffer): WebResponse | null {
  const end = endOfHead(block);
  const head = block.toString("latin1", 0, end < 0 ? Math.min(block.length, 10_000) : end);
  const status = Number(/^HTTP\/[\d.]+ +(\d{3})/.exec(head)?.[1]);
  if (!status) return null;
  const headers = readFields(head);
  const body = block.subarray(end < 0 ? block.length : end);
  const isChunked = /chunked/i.test(headers.get("transfer-encoding") ?? "");
  return responseOf(url, status, headers, isChunked ? joinChunks(body) : body);
}

export function responseOf(url: string, status: number, fields: Fields, body: Buffer): WebResponse {
  const headers = Object.fromEntries([...fields].map(([name, value]) => [name, value.split("\n")]));
  return { url, status, headers, body };
}

/** RFC 9112 §7.1. Some archivers join the chunks but keep the header, so a body may have none. */
function joinChunks(body: Buffer): Buffer {
  const chunks: Buffer[] = [];
  for (let at = 0; at < body.length; ) {
    const line = /^(?:\r?\n)?([\da-f]{1,8})[ \t]*(?:;[^\n]*)?\r?\n/i.exec(
      body.toString("latin1", at, at + 200),
    );
    if (!line) return at === 0 ? body : Buffer.concat(chunks);
    const size = Number.parseInt(line[1] ?? "", 16);
    if (size === 0) break;
    at += line[0].length;
    chunks.push(body.subarray(at, at + size));
    at += size;
  }
  return Buffer.concat(chunks);
}
