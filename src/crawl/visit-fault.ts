import * as frontier from "../frontier/frontier.js";
import { errorCode, errorMessage, Failure } from "../platform/errors.js";
import { DAY } from "../platform/time.js";
import type { Address } from "../store/addresses.js";
import type { Database } from "../store/database.js";

const SET_ASIDE_MS = 7 * DAY;

/** A fault of Byway's own in handling one address. It ends the crawl, but must not end every crawl. */
export class VisitFault extends Failure {
  constructor(
    private readonly address: Address,
    cause: unknown,
  ) {
    super(
      `Unexpected fault at ${address.url} (${errorMessage(cause)}): crawl again to go on without it.`,
      { cause },
    );
  }

  setAside(db: Database): void {
    const { url, siteId, via, depth } = this.address;
    db.transaction(() => {
      // The batch that was undone may be the one that first stored it.
      const address = frontier.findOrAdd(db, { url, siteId, via, depth });
      frontier.postpone(db, address, Date.now() + SET_ASIDE_MS);
    });
  }
}

/** The error as this address's fault, unless it is the machine's or is explained already. */
export function withAddress(error: unknown, address: Address): unknown {
  const isOwnFault = /^(|ERR_.*|SQLITE_CONSTRAINT.*)$/.test(errorCode(error));
  return isOwnFault && !(error instanceof Failure) ? new VisitFault(address, error) : error;
}
