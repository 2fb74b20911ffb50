import * as frontier from "../../frontier/frontier.js";
import { PRIORITY } from "../../frontier/priority.js";
import { type Address, findAddress } from "../../store/addresses.js";
import type { Database } from "../../store/database.js";
import { partsOf, resourceOf } from "../../urls/parts.js";
import { originsLike } from "../../urls/spellings.js";

/** A few more than it takes to learn that two origins are one. */
const PAGES_TO_COMPARE = 6;

/**
 * Whether `www` and the bare host, or http and https, are one site shows only when the same path
 * has been fetched from both. So the twins of an origin's first pages go to the front of the queue.
 */
export class TwinOrigins {
  private readonly compared = new Map<string, number>();

  constructor(private readonly db: Database) {}

  hastenTwinsOf({ url }: Address): void {
    const { origin } = partsOf(url);
    const compared = this.compared.get(origin) ?? 0;
    if (compared >= PAGES_TO_COMPARE) return;
    this.compared.set(origin, compared + 1);
    for (const twinOrigin of originsLike(origin)) {
      const twin = findAddress(this.db, twinOrigin + resourceOf(url));
      if (twin?.status === "queued" && twin.priority !== null) {
        frontier.enqueue(this.db, twin, PRIORITY.recent);
      }
    }
  }
}
