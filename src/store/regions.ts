import type { Address } from "./addresses.js";
import type { Database } from "./database.js";

export interface LookedLink {
  url: string;
  text: string;
  /** The parts of the template in which it stands. */
  regions: string[];
}

/** What a second look says of one part of a template. */
export type RegionVerdict =
  | { kind: "steady" }
  | { kind: "transient"; destinations: string[] }
  /** Adverts among real links: those that lead to these destinations are transient. */
  | { kind: "mixed"; destinations: string[] };

/** A part of one host's template that holds links. */
export interface Region {
  id: number;
  /** The page whose second look decides it. */
  sampleUrl: string;
  linkCount: number;
  /** A link followed on trust has led back into the site, as adverts do not. */
  paidOff: 0 | 1;
  /** Null while the second look is awaited. */
  verdict: RegionVerdict | null;
}

/** A page's links, kept until its second look. */
export interface FirstLook {
  url: string;
  hostId: number;
  siteId: number;
  links: LookedLink[];
  lookedAt: number;
}

export function findRegion(db: Database, hostId: number, name: string): Region | undefined {
  const row = db.get<Omit<Region, "verdict"> & { verdict: string | null }>(
    "SELECT id, sampleUrl, linkCount, paidOff, verdict FROM regions WHERE hostId = ? AND name = ?",
    hostId,
    name,
  );
  return row && { ...row, verdict: row.verdict === null ? null : JSON.parse(row.verdict) };
}

export function insertRegion(
  db: Database,
  hostId: number,
  name: string,
  { sampleUrl, linkCount }: Pick<Region, "sampleUrl" | "linkCount">,
): Region {
  const sql = "INSERT INTO regions (hostId, name, sampleUrl, linkCount) VALUES (?, ?, ?, ?)";
  const id = db.insert(sql, hostId, name, sampleUrl, linkCount);
  return { id, sampleUrl, linkCount, paidOff: 0, verdict: null };
}

export function saveVerdict(db: Database, id: number, verdict: RegionVerdict): void {
  db.update("regions", id, { verdict: JSON.stringify(verdict), judgedAt: Date.now() });
}

export function regionsAwaiting(db: Database, look: FirstLook): { id: number; name: string }[] {
  const sql = "SELECT id, name FROM regions WHERE hostId = ? AND sampleUrl = ? AND verdict IS NULL";
  return db.all(sql, look.hostId, look.url);
}

export function forgetVerdictsBefore(db: Database, time: number): void {
  db.run("DELETE FROM regions WHERE judgedAt < ?", time);
}

export function holdLink(db: Database, regionId: number, addressId: number): void {
  db.run("INSERT OR IGNORE INTO heldLinks VALUES (?, ?)", regionId, addressId);
}

export function isHeld(db: Database, addressId: number): boolean {
  return db.value("SELECT 1 FROM heldLinks WHERE addressId = ?", addressId) !== undefined;
}

export function addressesHeldBy(db: Database, regionId: number): Address[] {
  return db.all(
    `SELECT addresses.* FROM heldLinks JOIN addresses ON addresses.id = addressId
     WHERE regionId = ? AND unproven`,
    regionId,
  );
}

export function releaseHeldLinks(db: Database, regionId: number): void {
  db.run("DELETE FROM heldLinks WHERE regionId = ?", regionId);
}

/** Marks the regions that hold an address as having paid off, and gives those newly marked. */
export function markPaidOff(db: Database, addressId: number): number[] {
  return db.column(
    `UPDATE regions SET paidOff = 1
     WHERE NOT paidOff AND id IN (SELECT regionId FROM heldLinks WHERE addressId = ?) RETURNING id`,
    addressId,
  );
}

export function saveFirstLook(db: Database, look: FirstLook): void {
  db.run("INSERT OR REPLACE INTO firstLooks VALUES (@url, @hostId, @siteId, @links, @lookedAt)", {
    ...look,
    links: JSON.stringify(look.links),
  });
}

export function findFirstLook(db: Database, url: string): FirstLook | undefined {
  const row = db.get<FirstLook & { links: string }>("SELECT * FROM firstLooks WHERE url = ?", url);
  return row && Object.assign(row, { links: JSON.parse(row.links) });
}

export function listFirstLooks(db: Database): Omit<FirstLook, "links">[] {
  return db.all("SELECT url, hostId, siteId, lookedAt FROM firstLooks ORDER BY lookedAt");
}

export function deleteFirstLook(db: Database, url: string): void {
  db.run("DELETE FROM firstLooks WHERE url = ?", url);
}
