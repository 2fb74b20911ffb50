import { DUE_WINDOW_MS, GIVE_UP_MS } from "../frontier/revisits.js";
import { retireAddress } from "../pages/retire.js";
import { isoDate } from "../platform/time.js";
import { addressesOfHost, getAddress } from "../store/addresses.js";
import type { Database } from "../store/database.js";
import { postponeHost } from "../store/frontier.js";
import { findHost, type Host, hostIdFor, updateHost } from "../store/hosts.js";
import { failed, type Rejection } from "../urls/standing.js";

/** After this many failures in a row, it is worth asking whether the whole host is down. */
const FAILURES_TO_SUSPECT_HOST = 5;
/** One failure, seen again a month later, is too little to call a host gone. */
const MIN_FAILING_NIGHTS = 2;

interface HostNight {
  gavePage: boolean;
  /** The latest fault that was the whole host's. */
  outage: Rejection | null;
  failuresInRow: number;
  isClosed: boolean;
}

/** How each host has fared in this crawl, and what a month of bad nights means. */
export class HostTroubles {
  private readonly nights = new Map<string, HostNight>();

  constructor(private readonly db: Database) {}

  isClosed(host: string): boolean {
    return this.nights.get(host)?.isClosed ?? false;
  }

  gavePage(host: string): boolean {
    return this.nights.get(host)?.gavePage ?? false;
  }

  notePage(host: string): void {
    Object.assign(this.nightOf(host), { gavePage: true, failuresInRow: 0 });
  }

  /** Tells whether failures have come often enough to suspect the host. */
  noteFailure(host: string): boolean {
    return ++this.nightOf(host).failuresInRow % FAILURES_TO_SUSPECT_HOST === 0;
  }

  noteOutage(host: string, rejection: Rejection): void {
    this.nightOf(host).outage = rejection;
  }

  /** Asks no more of a host that is down. Its pages stay as they are. */
  closeForOutage(host: string, rejection: Rejection): void {
    Object.assign(this.nightOf(host), { outage: rejection, isClosed: true, gavePage: false });
    postponeHost(this.db, hostIdFor(this.db, host), rejection, Date.now());
  }

  /** Asks no more of a host in this crawl, nor in any before `until`. */
  closeUntil(host: string, until: number): void {
    this.nightOf(host).isClosed = true;
    updateHost(this.db, hostIdFor(this.db, host), { notBefore: Math.ceil(until) });
  }

  /** When several hosts were tried and none answered, the fault is at this end. */
  looksOffline(answers: number): boolean {
    return answers === 0 && [...this.nights.values()].filter((night) => night.outage).length > 1;
  }

  /** Records the night for each host, and gives the number of pages lost with hosts that are gone. */
  closeNight(now: number): number {
    let lost = 0;
    for (const [name, { gavePage, outage }] of this.nights) {
      const host = findHost(this.db, name);
      if (!host) continue;
      // A host that refuses Byway is still there.
      if (gavePage || outage?.reason === "refused") {
        if (host.failingSince !== null) {
          updateHost(this.db, host.id, { failingSince: null, failingNights: 0 });
        }
      } else if (outage) lost += this.countBadNight(host, outage, now);
    }
    return lost;
  }

  private countBadNight(host: Host, outage: Rejection, now: number): number {
    const failingSince = host.failingSince ?? now;
    const isNewNight =
      host.failingSince === null || now - (host.lastFailedAt ?? 0) >= DUE_WINDOW_MS;
    const failingNights = host.failingNights + Number(isNewNight);
    updateHost(this.db, host.id, {
      failingSince,
      failingNights,
      ...(isNewNight && { lastFailedAt: now }),
    });
    if (failingNights < MIN_FAILING_NIGHTS || now + DUE_WINDOW_MS < failingSince + GIVE_UP_MS) {
      return 0;
    }

    const gone = failed(
      "unreachable",
      `Its host has given no page since ${isoDate(failingSince)}. ${outage.detail}`,
    );
    const holders = addressesOfHost(this.db, host.name).filter(
      ({ documentId, status }) => documentId !== null && status !== "dead",
    );
    // Copies first, so that none of them is named heir to a page that is going too.
    holders.sort((a, b) => Number(b.status === "alias") - Number(a.status === "alias"));
    return holders.filter(({ id }) => {
      const address = getAddress(this.db, id);
      return address && address.ruleId === null && retireAddress(this.db, address, gone);
    }).length;
  }

  private nightOf(host: string): HostNight {
    const night = this.nights.get(host) ?? {
      gavePage: false,
      outage: null,
      failuresInRow: 0,
      isClosed: false,
    };
    this.nights.set(host, night);
    return night;
  }
}
