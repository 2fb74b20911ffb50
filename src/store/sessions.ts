import type { Database } from "./database.js";

/** Sessions are signed, not stored, so only those that were ended early need a record. */
export function saveEndedSession(db: Database, signature: string, expiresAt: number): void {
  db.transaction(() => {
    db.run("DELETE FROM endedSessions WHERE expiresAt < ?", Date.now());
    db.run("INSERT OR IGNORE INTO endedSessions VALUES (?, ?)", signature, expiresAt);
  });
}

export function hasSessionEnded(db: Database, signature: string): boolean {
  return db.value("SELECT 1 FROM endedSessions WHERE signature = ?", signature) !== undefined;
}
