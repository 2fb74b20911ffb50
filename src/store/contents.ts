import type { DocumentSource } from "../extract/document.js";
import type { Database } from "./database.js";
import { pack, unpack } from "./packing.js";

/** What results and comparisons need of a document's words, without parsing it again. */
export interface StoredText {
  summary: string | null;
  /** The main text, a line for each block. */
  text: string;
  /** Every other visible block, a line for each. */
  otherText: string;
}

/** A fetched document, with a hash of its bytes. */
export interface Copy extends DocumentSource {
  digest: string;
}

export function readText(db: Database, documentId: number): StoredText {
  const packed = db.value<Buffer>("SELECT packed FROM texts WHERE documentId = ?", documentId);
  if (!packed) return { summary: null, text: "", otherText: "" };
  const fields: [string | null, string, string] = JSON.parse(unpack(packed).toString());
  return { summary: fields[0], text: fields[1], otherText: fields[2] };
}

export function saveText(
  db: Database,
  documentId: number,
  { summary, text, otherText }: StoredText,
): void {
  const packed = pack(JSON.stringify([summary, text, otherText]));
  db.run("INSERT OR REPLACE INTO texts VALUES (?, ?)", documentId, packed);
}

/** The bytes as they were fetched. A bookmark that never answered has none. */
export function readCopy(db: Database, documentId: number): DocumentSource | undefined {
  const copy = db.get<Omit<Copy, "bytes"> & { packed: Buffer }>(
    "SELECT * FROM copies WHERE documentId = ?",
    documentId,
  );
  if (!copy) return undefined;
  return { url: copy.url, contentType: copy.contentType, bytes: unpack(copy.packed) };
}

export function copyDigest(db: Database, documentId: number): string | undefined {
  return db.value("SELECT digest FROM copies WHERE documentId = ?", documentId);
}

export function saveCopy(db: Database, documentId: number, copy: Copy): void {
  db.run(
    "INSERT OR REPLACE INTO copies VALUES (?, ?, ?, ?, ?)",
    documentId,
    copy.url,
    copy.contentType,
    copy.digest,
    pack(copy.bytes),
  );
}

export function deleteContents(db: Database, documentId: number): void {
  db.run("DELETE FROM texts WHERE documentId = ?", documentId);
  db.run("DELETE FROM copies WHERE documentId = ?", documentId);
}
