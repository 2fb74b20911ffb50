import type { Database } from "../database.js";

/** Beyond this many links, more of them say nothing new about a page. */
const MAX_LINKS_READ = 2000;

const LINKS_TO_DOCUMENT = `FROM addresses JOIN links ON links.targetId = addresses.id
  WHERE addresses.documentId = @documentId AND links.sourceId != @documentId`;

/** How many other documents link to any address of this one, and each one's anchor texts. */
export function incomingLinks(
  db: Database,
  documentId: number,
): { sources: number; texts: string[] } {
  const sources = db.value<number>(`SELECT count(DISTINCT sourceId) ${LINKS_TO_DOCUMENT}`, {
    documentId,
  });
  if (!sources) return { sources: 0, texts: [] };
  const sql = `SELECT links.text ${LINKS_TO_DOCUMENT} LIMIT ${MAX_LINKS_READ}`;
  return { sources, texts: db.column(sql, { documentId }) };
}

/** The titles, folders, tags, notes and addresses of a document's bookmarks, a line for each. */
export function bookmarkText(db: Database, documentId: number): string {
  const bookmarks = db.all<Record<string, string>>(
    `SELECT title, folder, tags, notes, url
     FROM addresses JOIN bookmarks ON bookmarks.addressId = addresses.id
     WHERE addresses.documentId = ? ORDER BY addresses.id, bookmarks.siteId`,
    documentId,
  );
  const lines = bookmarks.flatMap((bookmark) => Object.values(bookmark));
  return [...new Set(lines.filter((line) => line !== ""))].join("\n");
}
