import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { LimitFunction } from "p-limit";
import pLimit from "p-limit";
import { operatorDomain } from "../urls/domain.js";
import { HttpClient, type HttpOutcome, type HttpRequest, headerOf } from "./http-client.js";
import { CONNECTIONS_PER_DOMAIN, MAX_WAIT_MS } from "./limits.js";
import { retryAfterMs } from "./retry-after.js";
import type { TransportOptions } from "./transport.js";

export interface PoliteOptions extends TransportOptions {
  /** The least pause between the end of one response and the next request to that host. */
  delayMs: number;
  connections: number;
  /** Aborting it makes every request, waiting or running, reject. */
  signal: AbortSignal;
}

/** The host wants a longer wait than one crawl will sit through. */
export interface Postponed {
  kind: "postponed";
  host: string;
  /** By the calendar, to be stored. */
  until: number;
}

interface HostTurn {
  oneAtATime: LimitFunction;
  domain: LimitFunction;
  delayMs: number;
  /** By `performance.now()`, which a change of the clock does not move. */
  readyAt: number;
  hasAnswered: boolean;
}

/** Tries for one request when the host says "later". */
const MAX_TRIES = 3;
/** For a 429 that names no wait; it doubles with each try. */
const DEFAULT_BACK_OFF_MS = 2000;

/** Every request goes through here: one at a time to each host, with its pause, under the caps. */
export class PoliteClient {
  readonly totals = { requests: 0, bytes: 0, answers: 0 };
  private readonly client: HttpClient;
  private readonly connections: LimitFunction;
  private readonly hosts = new Map<string, HostTurn>();
  private readonly domains = new Map<string, LimitFunction>();

  constructor(private readonly options: PoliteOptions) {
    this.client = new HttpClient(options);
    this.connections = pLimit(options.connections);
    setMaxListeners(0, options.signal);
  }

  get(request: HttpRequest): Promise<HttpOutcome | Postponed> {
    const { host } = request.url;
    const turn = this.turnOf(host);
    return turn.oneAtATime(async () => {
      for (let tries = 1; ; tries++) {
        const wait = this.waitFor(host);
        if (wait > MAX_WAIT_MS) return { kind: "postponed", host, until: Date.now() + wait };
        await this.pause(host);
        const mayBeStale = turn.hasAnswered;
        const outcome = await this.send(request, turn);
        if (outcome.kind === "fault") {
          if (outcome.wasReset && mayBeStale) continue;
          return outcome;
        }
        const backOff = backOffMs(outcome, tries);
        if (backOff === null) return outcome;
        this.holdOff(host, backOff);
        if (tries >= MAX_TRIES) return outcome;
      }
    });
  }

  /** Milliseconds until the host may be asked again. */
  waitFor(host: string): number {
    return Math.max(0, (this.hosts.get(host)?.readyAt ?? 0) - performance.now());
  }

  /** Milliseconds between one of the host's responses and the next request. */
  pauseOf(host: string): number {
    return this.turnOf(host).delayMs;
  }

  holdOff(host: string, waitMs: number): void {
    const turn = this.turnOf(host);
    turn.readyAt = Math.max(turn.readyAt, performance.now() + waitMs);
  }

  /** Obeys a Crawl-delay. One too long to wait for starts after the next page, so each crawl gets one. */
  slowDown(host: string, delayMs: number): void {
    const turn = this.turnOf(host);
    turn.delayMs = Math.max(turn.delayMs, delayMs);
    if (delayMs <= MAX_WAIT_MS) this.holdOff(host, delayMs);
  }

  close(): Promise<void> {
    return this.client.close();
  }

  private async pause(host: string): Promise<void> {
    // A timer may fire a moment early.
    while (this.waitFor(host) > 0) {
      await sleep(Math.ceil(this.waitFor(host)), undefined, { signal: this.options.signal });
    }
  }

  private async send(request: HttpRequest, turn: HostTurn): Promise<HttpOutcome> {
    const outcome = await turn.domain(() =>
      this.connections(() => this.client.get(request, this.options.signal)),
    );
    turn.readyAt = performance.now() + turn.delayMs;
    turn.hasAnswered = outcome.kind === "response";
    this.totals.requests++;
    if (outcome.kind === "response") {
      this.totals.bytes += outcome.body.length;
      // A proxy whose own network is down answers 502 to 504 for everything.
      if (outcome.status < 502) this.totals.answers++;
    }
    return outcome;
  }

  private turnOf(host: string): HostTurn {
    let turn = this.hosts.get(host);
    if (!turn) {
      const name = operatorDomain(host);
      const domain = this.domains.get(name) ?? pLimit(CONNECTIONS_PER_DOMAIN);
      this.domains.set(name, domain);
      const isSample = this.options.loopbackHosts?.has(host);
      const delayMs = isSample ? 0 : this.options.delayMs;
      turn = { oneAtATime: pLimit(1), domain, delayMs, readyAt: 0, hasAnswered: false };
      this.hosts.set(host, turn);
    }
    return turn;
  }
}

function backOffMs(response: HttpOutcome & { kind: "response" }, tries: number): number | null {
  if (response.status !== 429 && response.status !== 503) return null;
  const asked = retryAfterMs(headerOf(response, "retry-after"), headerOf(response, "date"));
  return asked ?? (response.status === 429 ? DEFAULT_BACK_OFF_MS * 2 ** (tries - 1) : null);
}
