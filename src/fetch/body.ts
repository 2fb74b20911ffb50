import type { Readable } from "node:stream";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { errorCode } from "../platform/errors.js";

export const ACCEPT_ENCODING = "gzip, br, deflate";
/** RFC 1952 §2.3, with none of the optional fields. */
const GZIP_HEADER_BYTES = 10;

type Decoder = (bytes: Buffer, options: zlib.ZlibOptions) => Promise<Buffer>;

const gunzip: Decoder = promisify(zlib.gunzip);
const inflate: Decoder = promisify(zlib.inflate);
const inflateRaw: Decoder = promisify(zlib.inflateRaw);
const unbrotli: Decoder = promisify(zlib.brotliDecompress);

/** Reads up to `maxBytes`, and hangs up if there is more. */
export async function readAtMost(
  stream: Readable,
  maxBytes: number,
): Promise<{ bytes: Buffer; whole: boolean }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) return { bytes: Buffer.concat(chunks, maxBytes), whole: false };
  }
  return { bytes: Buffer.concat(chunks, size), whole: true };
}

/** Undoes a Content-Encoding. Null if the result would pass `maxBytes`; throws if it is corrupt. */
export async function decompress(
  bytes: Buffer,
  contentEncoding: string,
  maxBytes: number,
): Promise<Buffer | null> {
  let decoded = bytes;
  try {
    for (const coding of contentEncoding.toLowerCase().split(",").reverse()) {
      decoded = await decodeOne(decoded, coding.trim(), maxBytes);
    }
    return decoded;
  } catch (error) {
    if (errorCode(error) === "ERR_BUFFER_TOO_LARGE") return null;
    throw error;
  }
}

async function decodeOne(bytes: Buffer, coding: string, maxOutputLength: number): Promise<Buffer> {
  if (bytes.length < 2) return bytes;
  // Browsers show a stream that lacks its trailer, so a missing end is no error here either.
  const lenient = { maxOutputLength, finishFlush: zlib.constants.Z_SYNC_FLUSH };
  switch (coding) {
    case "gzip":
    case "x-gzip":
      return bytes.readUInt16BE() === 0x1f8b ? gunzipLeniently(bytes, lenient) : bytes;
    case "deflate": {
      // RFC 1950 §2.2. Some servers leave this header off.
      const hasHeader = (bytes.readUInt8() & 0x0f) === 8 && bytes.readUInt16BE() % 31 === 0;
      return (hasHeader ? inflate : inflateRaw)(bytes, lenient);
    }
    case "br":
      return unbrotli(bytes, { ...lenient, finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH });
    case "zstd":
      return (await import("./zstd.js")).unzstd(bytes, maxOutputLength);
    default:
      // Servers put "none", "identity" and even "utf-8" here.
      return bytes;
  }
}

/** Some scripts print a line after their gzip stream. Browsers ignore it, as raw inflation does. */
async function gunzipLeniently(bytes: Buffer, options: zlib.ZlibOptions): Promise<Buffer> {
  try {
    return await gunzip(bytes, options);
  } catch (error) {
    const hasPlainHeader = bytes[3] === 0;
    if (errorCode(error) !== "Z_DATA_ERROR" || !hasPlainHeader) throw error;
    return inflateRaw(bytes.subarray(GZIP_HEADER_BYTES), options);
  }
}
