import type { Database } from "../database.js";

export function isKnownFeed(db: Database, url: string): boolean {
  return db.value("SELECT 1 FROM listings WHERE kind = 'feed' AND url = ?", url) !== undefined;
}

/** Hands a listing to another site, in place of any that the site has at the same address. */
export function moveListing(db: Database, id: number, siteId: number): void {
  db.run("UPDATE OR REPLACE listings SET siteId = ? WHERE id = ?", siteId, id);
}
