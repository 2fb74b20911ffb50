import type { ShapeRecord } from "../heuristics/traps/endless-spaces.js";
import type { Database } from "./database.js";

export function findShape(db: Database, hostId: number, shape: string): ShapeRecord | undefined {
  return db.get(
    "SELECT visits, yield, staleRun, barrenRun FROM shapes WHERE hostId = ? AND shape = ?",
    hostId,
    shape,
  );
}

export function saveShape(db: Database, hostId: number, shape: string, record: ShapeRecord): void {
  db.run(
    "INSERT OR REPLACE INTO shapes VALUES (@hostId, @shape, @visits, @yield, @staleRun, @barrenRun)",
    { ...record, hostId, shape },
  );
}
