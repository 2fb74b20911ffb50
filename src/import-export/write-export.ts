import { createWriteStream } from "node:fs";
import { lstat, rename, rm } from "node:fs/promises";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Failure } from "../platform/errors.js";
import { fileFault } from "../platform/files.js";

/** Writes a file whole or not at all, so that a failed export never costs an earlier one. */
export async function writeExport(content: Readable, file: string): Promise<void> {
  const existing = await lstat(file).catch(() => undefined);
  // A link, a device or a pipe is written through, not replaced.
  const draft = existing && !existing.isFile() ? file : `${file}.${process.pid}.part`;
  try {
    await pipeline(content, createWriteStream(draft));
    if (draft !== file) await rename(draft, file);
  } catch (error) {
    if (draft !== file) await rm(draft, { force: true }).catch(() => {});
    const fault = fileFault(error);
    throw fault
      ? new Failure(`${file} cannot be written, as ${fault}: choose another --output.`)
      : error;
  }
}
