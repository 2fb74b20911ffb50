import { noteDocumentChanged } from "../index/entries.js";
import {
  type Address,
  addressesOfDocument,
  getAddress,
  updateAddress,
} from "../store/addresses.js";
import type { Database } from "../store/database.js";
import { getDocument, updateDocument } from "../store/documents.js";
import type { Rejection } from "../urls/standing.js";
import { keepBookmarkSearchable } from "./bookmark-documents.js";
import { handOver, settleDocument } from "./identity.js";
import { removeDocument } from "./remove-document.js";
import { holdsLivePage, ownDocument } from "./store-page.js";

/**
 * Records that an address gives no page any more. A copy elsewhere takes its place if there is
 * one. Otherwise a page that died keeps its last good copy, and one that is merely not to be
 * indexed is deleted. Tells whether a page left the results. Needs an open transaction.
 */
export function retireAddress(db: Database, address: Address, rejection: Rejection): boolean {
  const own = ownDocument(db, [address]);
  const { documentId } = address;
  updateAddress(db, address, { ...rejection, etag: null, lastModified: null, missingSince: null });
  if (documentId === null) return false;

  if (own?.type !== "bookmark") {
    updateAddress(db, address, { documentId: null });
    const livesOn = own ? handOver(db, documentId) : settleDocument(db, documentId);
    if (livesOn || !own) {
      keepBookmarkSearchable(db, address);
      markGone(db, address.documentId, rejection);
      return false;
    }
    updateAddress(db, address, { documentId });
    if (rejection.status === "skipped") erase(db, documentId, address);
  }
  markGone(db, documentId, rejection);
  return own !== undefined && holdsLivePage(own);
}

function markGone(db: Database, documentId: number | null, rejection: Rejection): void {
  if (documentId === null || rejection.status === "skipped") return;
  if (getDocument(db, documentId)?.goneAt !== null) return;
  updateDocument(db, documentId, { goneAt: Date.now() });
  noteDocumentChanged(db, documentId);
}

function erase(db: Database, documentId: number, retired: Address): void {
  const addresses = addressesOfDocument(db, documentId);
  removeDocument(db, documentId);
  for (const { id } of addresses) {
    const address =
      id === retired.id ? Object.assign(retired, { documentId: null }) : getAddress(db, id);
    if (!address) continue;
    const { status, reason, detail } = retired;
    if (address.status === "indexed") updateAddress(db, address, { status, reason, detail });
    keepBookmarkSearchable(db, address);
  }
}
