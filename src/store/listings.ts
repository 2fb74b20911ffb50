import type { Database } from "./database.js";

/** A feed or sitemap: a file that lists a site's pages. */
export interface Listing {
  id: number;
  siteId: number;
  kind: "feed" | "sitemap";
  url: string;
  /** Where its redirects ended, which is where its validators came from. */
  finalUrl: string | null;
  /** How many sitemap indexes lie above it. */
  depth: number;
  /** The index that names it. */
  parentId: number | null;
  /** When a page, an index or robots.txt last named it. */
  namedAt: number;
  /** Its index says when it changes. */
  isDated: 0 | 1;
  dueAt: number;
  /** When it was last read whole. */
  readAt: number | null;
  etag: string | null;
  lastModified: string | null;
  failures: number;
}

export type NewListing = Pick<Listing, "siteId" | "kind" | "url"> &
  Partial<Pick<Listing, "depth" | "isDated" | "parentId">>;

/** Adds a listing that is due at once. Gives undefined if the site has it already. */
export function addListing(db: Database, listing: NewListing): Listing | undefined {
  return db.get(
    `INSERT OR IGNORE INTO listings (siteId, kind, url, depth, isDated, parentId, namedAt, dueAt)
     VALUES (@siteId, @kind, @url, @depth, @isDated, @parentId, @namedAt, 0) RETURNING *`,
    { depth: 0, isDated: 0, parentId: null, namedAt: Date.now(), ...listing },
  );
}

export function listingsOf(db: Database, siteId: number, kind: Listing["kind"]): Listing[] {
  return db.all("SELECT * FROM listings WHERE siteId = ? AND kind = ? ORDER BY id", siteId, kind);
}

export function getListing(db: Database, id: number): Listing | undefined {
  return db.get("SELECT * FROM listings WHERE id = ?", id);
}

/** An index goes with all that it names. */
export function deleteListing(db: Database, id: number): void {
  db.run("DELETE FROM listings WHERE id = ?", id);
  const children = db.column<number>("SELECT id FROM listings WHERE parentId = ?", id);
  for (const child of children) deleteListing(db, child);
}

export function listingsDue(db: Database, time: number): Listing[] {
  return db.all("SELECT * FROM listings WHERE dueAt <= ? ORDER BY dueAt, id", time);
}

export function updateListing(db: Database, id: number, changes: Partial<Listing>): void {
  db.update("listings", id, changes);
}

export function isKnownFeed(db: Database, url: string): boolean {
  return db.value("SELECT 1 FROM listings WHERE kind = 'feed' AND url = ?", url) !== undefined;
}

/** Hands a listing to another site, in place of any that the site has at the same address. */
export function moveListing(db: Database, id: number, siteId: number): void {
  db.run("UPDATE OR REPLACE listings SET siteId = ? WHERE id = ?", siteId, id);
}
