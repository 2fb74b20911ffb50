import * as frontier from "../frontier/frontier.js";
import { indexDocument } from "../index/entries.js";
import type { Address } from "../store/addresses.js";
import { bookmarksAt } from "../store/bookmarks.js";
import type { Database } from "../store/database.js";
import { insertDocument } from "../store/documents.js";
import { unescaped } from "../urls/parts.js";
import { bareAddress } from "../urls/patterns.js";
import { settleDocument } from "./identity.js";

/**
 * Keeps a bookmarked address searchable by what the user saved with it: through its page if it has
 * one, and otherwise through a document with no content. Needs an open transaction.
 */
export function keepBookmarkSearchable(db: Database, address: Address): void {
  const bookmarks = bookmarksAt(db, address.id);
  if (bookmarks.length === 0) return;
  if (address.documentId !== null) {
    settleDocument(db, address.documentId);
    return;
  }

  const title = bookmarks.find((bookmark) => bookmark.title !== "")?.title;
  const documentId = insertDocument(db, address, title ?? unescaped(bareAddress(address.url)));
  frontier.attach(db, address, documentId);
  settleDocument(db, documentId);
  indexDocument(db, documentId, null);
}
