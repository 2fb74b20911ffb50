import { unindexDocument } from "../index/entries.js";
import { deleteContents } from "../store/contents.js";
import type { Database } from "../store/database.js";
import { deleteDocument } from "../store/documents.js";
import { saveFingerprints } from "../store/fingerprints.js";
import { replaceLinks } from "./links.js";

/** Deletes a document and everything made from it. Its addresses stay. */
export function removeDocument(db: Database, documentId: number): void {
  unindexDocument(db, documentId);
  replaceLinks(db, documentId, new Map());
  saveFingerprints(db, documentId, []);
  deleteContents(db, documentId);
  deleteDocument(db, documentId);
}
