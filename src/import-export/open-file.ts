import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { errorCode, UsageError } from "../platform/errors.js";
import { fileFault } from "../platform/files.js";
import { Unreadable } from "./readers/entry.js";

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

/** The error as the user should hear it, if it is of the file that was being read. */
export function asImportError(name: string, error: unknown): unknown {
  if (error instanceof Unreadable) return new UsageError(`${name} ${error.message}`);
  if (errorCode(error).startsWith("Z_")) {
    return new UsageError(
      `${name} is a damaged or incomplete gzip file: copy or download it again.`,
    );
  }
  const fault = fileFault(error);
  return fault ? new UsageError(`${name} cannot be read, as ${fault}: check that.`) : error;
}
