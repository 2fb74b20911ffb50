import { HOUR, SECOND } from "../platform/time.js";
import { type Address, updateAddress } from "../store/addresses.js";
import { hostsWithWork, isUrgent, nextAddress } from "../store/frontier.js";
import { findHost, updateHost } from "../store/hosts.js";
import type { Crawl } from "./context.js";
import type { Errand } from "./deferred-tasks.js";
import { runErrand } from "./run-errand.js";
import type { Agenda, Task } from "./scheduler.js";
import { visitAddress } from "./visit.js";
import { blame } from "./visit-fault.js";

/** How stale a host's place in tomorrow's order may be. */
const TURN_RECORD_MS = 5 * SECOND;

/** A long Crawl-delay could keep one crawl going for days, and every other site waiting. */
const SLOW_HOST = { pauseMs: 5 * SECOND, timeMs: 2 * HOUR };

/** For a host that needs no pause, where Byway's own speed is the limit. */
const QUICK_HOST = {
  /** It must first give this many pages in a row, since what an overlapped visit teaches comes late. */
  goodRun: 30,
  /** Its next pages are fetched while the last is still being read. */
  visitsInHand: 4,
  /** Its visits come together, since going round a thousand hosts scatters writes all over the file. */
  visitsInTurn: 64,
};

interface HostTurns {
  id: number;
  count: number;
  firstAt: number;
  recordedAt: number;
  /** Visits in a row that ended with a page in the index. */
  goodRun: number;
  /** The ids of the addresses being visited. */
  inHand: Set<number>;
}

/** What each host is to be asked next. */
export class CrawlAgenda implements Agenda {
  private readonly hosts = new Map<string, HostTurns>();

  constructor(private readonly crawl: Crawl) {}

  hostsWithWork(): { host: string; isUrgent: boolean }[] {
    const { db, errands, troubles, gate } = this.crawl;
    gate.refresh();
    const waiting = hostsWithWork(db).map(({ name, priority }) => ({
      host: name,
      isUrgent: isUrgent(priority),
    }));
    const sent = errands
      .hosts()
      .map((host) => ({ host, isUrgent: errands.due(host, true) !== undefined }));
    return [...waiting, ...sent].filter(({ host }) => !troubles.isClosed(host));
  }

  next(host: string): Task | null {
    const { errands, troubles } = this.crawl;
    if (troubles.isClosed(host)) return null;
    const turns = this.turnsOf(host);
    if (turns?.inHand.size) return this.overlappingTask(host, turns);
    const urgentErrand = errands.due(host, true);
    if (urgentErrand) return this.errandTask(host, urgentErrand, true);

    const address = turns && this.bestAddress(turns);
    const errand = isUrgent(address?.priority ?? null) ? undefined : errands.due(host, false);
    if (errand) return this.errandTask(host, errand, false);
    return address ? this.visitTask(host, turns, address) : null;
  }

  /** Also takes up a wait that the host asked for in an earlier crawl. */
  private turnsOf(name: string): HostTurns | undefined {
    if (!this.hosts.has(name)) {
      const host = findHost(this.crawl.db, name);
      if (!host) return undefined;
      this.hosts.set(name, {
        id: host.id,
        count: 0,
        firstAt: Date.now(),
        recordedAt: 0,
        goodRun: 0,
        inHand: new Set(),
      });
      if (host.notBefore !== null) this.crawl.web.client.holdOff(name, host.notBefore - Date.now());
    }
    return this.hosts.get(name);
  }

  /** Another visit beside those in hand. An errand waits until it has the host to itself. */
  private overlappingTask(host: string, turns: HostTurns): Task | null {
    const { errands } = this.crawl;
    if (turns.inHand.size >= QUICK_HOST.visitsInHand || !this.isQuick(host, turns)) return null;
    if (errands.due(host, true) ?? errands.due(host, false)) return null;
    const address = this.bestAddress(turns);
    return address ? this.visitTask(host, turns, address) : null;
  }

  private isQuick(host: string, { goodRun }: HostTurns): boolean {
    return goodRun >= QUICK_HOST.goodRun && this.crawl.web.client.pauseOf(host) === 0;
  }

  private visitTask(host: string, turns: HostTurns, address: Address): Task {
    const isQuick = this.isQuick(host, turns);
    return {
      isUrgent: isUrgent(address.priority),
      mayOverlap: isQuick,
      keepsTurn: isQuick && turns.count % QUICK_HOST.visitsInTurn !== 0,
      run: async () => {
        this.recordTurn(host, turns);
        turns.inHand.add(address.id);
        await visitAddress(this.crawl, address).catch(blame(address));
        turns.inHand.delete(address.id);
        turns.goodRun = address.status === "indexed" ? turns.goodRun + 1 : 0;
      },
    };
  }

  /** Priorities are hopeful until an address reaches the front, where its shape's record is applied. */
  private bestAddress({ id, inHand }: HostTurns): Address | undefined {
    const { db, shapes, write } = this.crawl;
    for (;;) {
      const address = nextAddress(db, id, [...inHand]);
      if (!address || address.fetchedAt !== null || isUrgent(address.priority)) return address;
      const priority = address.merit + shapes.penaltyFor(address);
      if (priority >= (address.priority ?? 0) - 0.5) return address;
      write(() => updateAddress(db, address, { priority }));
    }
  }

  private recordTurn(name: string, turns: HostTurns): void {
    const { db, settings, tally, troubles, write } = this.crawl;
    const now = Date.now();
    const spent = now - turns.firstAt;
    turns.count++;
    if (spent > SLOW_HOST.timeMs && spent / turns.count > settings.delay + SLOW_HOST.pauseMs) {
      write(() => troubles.closeUntil(name, now));
      tally.notice(`${name} is read slowly, so the rest of it is left for the next crawl.`);
    }
    if (now - turns.recordedAt < TURN_RECORD_MS) return;
    turns.recordedAt = now;
    write(() => updateHost(db, turns.id, { visitedAt: now }));
  }

  private errandTask(host: string, errand: Errand, urgent: boolean): Task {
    return {
      isUrgent: urgent,
      mayOverlap: false,
      keepsTurn: false,
      run: () => {
        this.crawl.errands.remove(host, errand);
        return runErrand(this.crawl, errand);
      },
    };
  }
}
