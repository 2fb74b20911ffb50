import { SECOND } from "../platform/time.js";
import type { Listing } from "../store/listings.js";
import type { FirstLook } from "../store/regions.js";
import type { StoredRule } from "../store/rules.js";
import { partsOf } from "../urls/parts.js";

/** Work at a host other than fetching an address from the frontier. */
export type Errand =
  | { kind: "second-look"; url: string }
  | { kind: "listing"; listing: Listing }
  | { kind: "rule-test"; rule: StoredRule };

interface Planned {
  errand: Errand;
  /** By the calendar clock. */
  notBefore: number;
  /** It goes ahead of any host's ordinary work. */
  isUrgent: boolean;
}

/** The errands of this crawl, by host. All can be planned again from the database after a crash. */
export class Errands {
  private readonly byHost = new Map<string, Planned[]>();

  constructor(private readonly recheckSeconds: number) {}

  addSecondLook({ url, lookedAt }: Pick<FirstLook, "url" | "lookedAt">): void {
    const notBefore = lookedAt + this.recheckSeconds * SECOND;
    this.add(partsOf(url).host, {
      errand: { kind: "second-look", url },
      notBefore,
      isUrgent: true,
    });
  }

  addListing(listing: Listing): void {
    const planned = { notBefore: 0, isUrgent: listing.kind === "feed" };
    this.add(partsOf(listing.url).host, { errand: { kind: "listing", listing }, ...planned });
  }

  addRuleTest(rule: StoredRule): void {
    this.add(rule.host, { errand: { kind: "rule-test", rule }, notBefore: 0, isUrgent: false });
  }

  /** The host's first errand that is due and as urgent as asked. */
  due(host: string, isUrgent: boolean): Errand | undefined {
    const now = Date.now();
    return this.byHost
      .get(host)
      ?.find((next) => next.isUrgent === isUrgent && next.notBefore <= now)?.errand;
  }

  remove(host: string, errand: Errand): void {
    const rest = (this.byHost.get(host) ?? []).filter((planned) => planned.errand !== errand);
    if (rest.length > 0) this.byHost.set(host, rest);
    else this.byHost.delete(host);
  }

  hosts(): string[] {
    return [...this.byHost.keys()];
  }

  private add(host: string, planned: Planned): void {
    this.byHost.set(host, [...(this.byHost.get(host) ?? []), planned]);
  }
}
