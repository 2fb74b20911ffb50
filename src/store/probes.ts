import type { ProbeAnswer } from "../heuristics/soft-404/verdict.js";
import type { Database } from "./database.js";

export interface StoredProbe {
  answer: ProbeAnswer;
  probedAt: number;
}

export function findProbe(db: Database, hostId: number, place: string): StoredProbe | undefined {
  const row = db.get<{ answer: string; probedAt: number }>(
    "SELECT answer, probedAt FROM probes WHERE hostId = ? AND place = ?",
    hostId,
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
