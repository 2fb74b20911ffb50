import { Decompress } from "fzstd";
import { codedError, errorCode } from "../platform/errors.js";

/** RFC 8878 §3.1.1. */
const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const SINGLE_SEGMENT = 0x20;
/** RFC 9659 allows HTTP a window of 8 MB. The decoder would take up to 2 GB at a frame's word. */
const MAX_WINDOW_EXPONENT = 14;
/** Each block costs a copy of the window, and a file can have millions of empty ones. */
const MAX_BLOCKS = 2000;

/** Byway never asks for zstd, but some servers send it regardless. Throws as `zlib` would. */
export function unzstd(bytes: Buffer, maxBytes: number): Buffer {
  const blocks: Uint8Array[] = [];
  let size = 0;
  const decoder = new Decompress((block) => {
    size += block.length;
    if (size > maxBytes || blocks.push(block) > MAX_BLOCKS)
      throw codedError("ERR_BUFFER_TOO_LARGE");
  });

  try {
    for (let at = bytes.indexOf(MAGIC); at >= 0; at = bytes.indexOf(MAGIC, at + 1)) {
      if (!hasModestWindow(bytes.subarray(at + MAGIC.length), maxBytes))
        throw codedError("ERR_BUFFER_TOO_LARGE");
    }
    decoder.push(bytes, true);
  } catch (error) {
    throw errorCode(error) === "ERR_BUFFER_TOO_LARGE" ? error : codedError("Z_DATA_ERROR");
  }
  return Buffer.concat(blocks, size);
}

function hasModestWindow(header: Buffer, maxBytes: number): boolean {
  const descriptor = header.readUInt8();
  if (!(descriptor & SINGLE_SEGMENT)) return header.readUInt8(1) >> 3 <= MAX_WINDOW_EXPONENT;
  // The window is then the content, whose size takes four bytes only if it is large.
  const sizeAt = 1 + ([0, 1, 2, 4][descriptor & 3] ?? 0);
  return descriptor >> 6 < 2 || header.readUInt32LE(sizeAt) <= maxBytes;
}
