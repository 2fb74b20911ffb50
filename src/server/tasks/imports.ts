import { readFile, writeFile } from "node:fs/promises";
import type { ImportOptions } from "../../import-export/import-file.js";
import { UsageError } from "../../platform/errors.js";
import type { Database } from "../../store/database.js";
import type { ThreadWorkspace } from "../../threads/thread-pool.js";

/** Replaces a saved multipart body with the file in it, and gives the form's other fields. */
export async function unpackForm(_: Database, file: string, contentType: string) {
  const body = new Response(await readFile(file), { headers: { "content-type": contentType } });
  const form = await body.formData().catch(() => new FormData());
  const fields: Record<string, string> = {};
  let upload: File | undefined;
  for (const [name, value] of form) {
    if (typeof value !== "string") upload = value;
    else if (value !== "") fields[name] = value;
  }
  if (!upload?.name) throw new UsageError("No file came with the form: choose one.");
  await writeFile(file, new Uint8Array(await upload.arrayBuffer()));
  return { fileName: upload.name, fields };
}

export async function importUpload(
  this: ThreadWorkspace,
  _: Database,
  file: string,
  options: ImportOptions,
) {
  const { importFile } = await import("../../import-export/import-file.js");
  return importFile(this, file, options);
}
