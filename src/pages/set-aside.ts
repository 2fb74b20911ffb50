// Pages that leave the results though they have not died. All need an open transaction.

import * as frontier from "../frontier/frontier.js";
import { noteDocumentChanged } from "../index/entries.js";
import type { Address } from "../store/addresses.js";
import type { Database } from "../store/database.js";
import type { DocumentRecord } from "../store/documents.js";
import { documentOf, updateDocument } from "../store/documents.js";
import { settleDocument } from "./identity.js";

/** How long a page that its site's scope leaves out is kept. */
export const LEFT_OUT_DAYS = 30;

/** Takes a live page out of the results, and keeps all that is stored of it. */
export function setAside(
  db: Database,
  document: DocumentRecord,
  reason: NonNullable<DocumentRecord["setAside"]>,
): void {
  updateDocument(db, document.id, { goneAt: Date.now(), setAside: reason });
  noteDocumentChanged(db, document.id);
}

/** Undoes a narrower scope's work on an address. Tells whether that brought a page back. */
export function bringBack(db: Database, address: Address): boolean {
  if (!address.abandoned) return false;
  if (address.ruleId === null) frontier.resume(db, address);
  const document = documentOf(db, address);
  if (!document || address.reason !== "out-of-scope") return false;

  const isBack = document.setAside === "out-of-scope";
  if (isBack) updateDocument(db, document.id, { goneAt: null, setAside: null });
  if (isBack || document.goneAt === null) frontier.markIndexed(db, address);
  settleDocument(db, document.id);
  return isBack;
}
