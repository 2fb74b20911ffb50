import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { errorCode } from "../platform/errors.js";
import { Unreadable } from "./readers/entry.js";

const CUT_SHORT = "is a damaged or incomplete gzip file: copy or download it again.";
/** By the start of the error's code. */
const FAULTS: Record<string, string> = {
  ENOENT: "does not exist: check its name.",
  ENOTDIR: "does not exist: check its name.",
  EACCES: "may not be read: check its permissions.",
  EPERM: "may not be read: check its permissions.",
  EBUSY: "is held by another program: close that, or import a copy.",
  Z_: CUT_SHORT,
};

/** A file's content, unpacked if it is gzipped. The caller reads it to its end or destroys it. */
export async function openContent(file: string): Promise<Readable> {
  // Its start is read first, to recognise it, and a pipe cannot be read twice.
  if (!(await stat(file)).isFile()) throw new Unreadable("is a folder or a pipe: name a file.");
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0).finally(() => handle.close());
  const stream = createReadStream(file);
  // A fault in either stream reaches the reader of the last.
  return buffer.readUInt16BE() === 0x1f8b ? pipeline(stream, createGunzip(), () => {}) : stream;
}

/** What an error says of the file that was being read, or undefined if it is of something else. */
export function fileFault(error: unknown): string | undefined {
  if (error instanceof Unreadable) return error.message;
  return Object.entries(FAULTS).find(([start]) => errorCode(error).startsWith(start))?.[1];
}
