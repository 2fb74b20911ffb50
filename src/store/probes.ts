import type { Database } from "./database.js";

/** A page as the soft-404 test sees it. */
export interface Answer {
  /** The address asked for, and the one that answered. */
  url: string;
  finalUrl: string;
  title: string;
  /** The main text without its lists of links, which error pages like to shuffle. */
  prose: string;
}

/** What a site gave for an address that cannot exist. */
export type ProbeAnswer =
  | { kind: "hard-404" }
  /** The probe was refused or failed, and proves nothing. */
  | { kind: "unclear" }
  | ({ kind: "page" } & Answer);

export interface StoredProbe {
  answer: ProbeAnswer;
  probedAt: number;
}

export function findProbe(db: Database, host: string, place: string): StoredProbe | undefined {
  const row = db.get<{ answer: string; probedAt: number }>(
    "SELECT answer, probedAt FROM probes JOIN hosts ON id = hostId WHERE name = ? AND place = ?",
    host,
    place,
  );
  return row && { answer: JSON.parse(row.answer), probedAt: row.probedAt };
}

export function saveProbe(db: Database, hostId: number, place: string, probe: StoredProbe): void {
  const answer = JSON.stringify(probe.answer);
  db.run(
    "INSERT OR REPLACE INTO probes VALUES (?, ?, ?, ?)",
    hostId,
    place,
    answer,
    probe.probedAt,
  );
}
