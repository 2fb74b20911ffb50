import type { Address } from "../store/addresses.js";

/** Bands of priority. Merit orders the addresses inside one. */
export const PRIORITY = {
  seed: 4000,
  /** A feed's newest entries and a site's new links, which go before any host's other work. */
  recent: 2000,
  ordinary: 0,
  /** Less the day on which it fell due, so that the longest overdue goes first. */
  revisit: -1000,
} as const;

export function isUrgent(priority: number | null): boolean {
  return priority !== null && priority >= PRIORITY.recent / 2;
}

/** Where an address belongs in the frontier, by how it was found and what it promises. */
export function priorityOf({ via, merit }: Pick<Address, "via" | "merit">): number {
  if (via === "seed") return PRIORITY.seed;
  return merit + (via === "feed" || via === "fresh-link" ? PRIORITY.recent : PRIORITY.ordinary);
}
