import { noteDocumentChanged } from "../index/entries.js";
import { deleteIfForgotten, documentIdOf } from "../store/addresses.js";
import type { Database } from "../store/database.js";
import { deleteLink, type OutgoingLinks, outgoingLinks, saveLink } from "../store/links.js";

/** Stores a document's links, and tells the index of each page that gained or lost one. */
export function replaceLinks(db: Database, documentId: number, links: OutgoingLinks): void {
  const before = outgoingLinks(db, documentId);
  const noteTarget = (addressId: number): void => {
    const target = documentIdOf(db, addressId);
    if (target !== null && target !== documentId) noteDocumentChanged(db, target);
  };
  for (const [addressId, text] of links) {
    if (before.get(addressId) === text) continue;
    saveLink(db, documentId, addressId, text);
    noteTarget(addressId);
  }
  for (const addressId of before.keys()) {
    if (links.has(addressId)) continue;
    deleteLink(db, documentId, addressId);
    noteTarget(addressId);
    // Session ids and adverts would otherwise pile up night after night.
    deleteIfForgotten(db, addressId);
  }
}
