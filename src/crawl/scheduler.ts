import type { Host } from "../fetch/hosts.js";
import { CONNECTIONS_PER_DOMAIN, MAX_WAIT_MS } from "../fetch/limits.js";
import type { Agenda, Task } from "./agenda.js";

export interface SchedulerOptions {
  agenda: Agenda;
  /** Tasks in hand at once. Each holds at most one page, so this also bounds memory. */
  slots: number;

  /** How many more tasks may be started before the crawl's limit is reached. */
  allowance(): number;
  signal: AbortSignal;
}

/** How often the agenda is searched for hosts that have gained work, at the most. */
const SURVEY_MS = 200;
/** ...and no oftener than takes one part in this many of the time, with very many hosts. */
const SURVEY_THRIFT = 30;
/** Ordinary work stands back for urgent work in hand, but not for a slow host's. */
const URGENT_HEAD_START_MS = 1000;

interface RunningTask {
  host: Host;
  done: Promise<void>;
  holdsBackUntil: number;
}

/** Gives hosts their turns, round and round, urgent work first. */
export class Scheduler {
  private readonly urgent = new Set<Host>();
  private readonly continuing = new Set<Host>();
  private readonly ordinary = new Set<Host>();
  private readonly running = new Map<Task, RunningTask>();

  private nextSurveyAt = 0;
  private fault: { error: unknown } | undefined;
  private wake = (): void => {};

  constructor(private readonly options: SchedulerOptions) {}

  /** Runs until no work is left, the allowance is spent, or the signal stops it. */
  async run(): Promise<"done" | "allowance" | "stopped"> {
    const { signal, allowance } = this.options;
    signal.addEventListener("abort", () => this.wake());
    while (!signal.aborted && !this.fault) {
      const hasWork =
        this.isIdle() || performance.now() >= this.nextSurveyAt ? this.survey() : true;
      if (this.running.size === 0 && !hasWork) return "done";
      if (this.running.size === 0 && allowance() <= 0) return "allowance";
      await this.rest(Math.min(this.startTasks(), SURVEY_MS));
    }
    if (this.fault && !signal.aborted) throw this.fault.error;
    return "stopped";
  }

  /** Resolves when the tasks in hand have ended, as they soon do once the signal is aborted. */
  async drained(): Promise<void> {
    await Promise.all([...this.running.values()].map(({ done }) => done));
  }

  private isIdle(): boolean {
    return this.running.size + this.urgent.size + this.continuing.size + this.ordinary.size === 0;
  }

  private survey(): boolean {
    const startedAt = performance.now();
    const found = this.options.agenda.hostsWithWork();
    const busy = new Set([...this.running.values()].map(({ host }) => host));
    for (const { host, isUrgent } of found) if (!busy.has(host)) this.line(host, isUrgent);
    const now = performance.now();
    this.nextSurveyAt = now + Math.max(SURVEY_MS, (now - startedAt) * SURVEY_THRIFT);
    return found.length > 0;
  }

  private line(host: Host, isUrgent: boolean): void {
    if (isUrgent) {
      this.continuing.delete(host);
      this.ordinary.delete(host);
      this.urgent.add(host);
    } else if (!this.urgent.has(host) && !this.continuing.has(host)) this.ordinary.add(host);
  }

  /** Starts what may start, and gives the milliseconds until something more might. */
  private startTasks(): number {
    const urgentWait = this.startFrom(this.urgent);
    const now = performance.now();
    const heldBack = Math.max(
      0,
      ...[...this.running.values()].map((task) => task.holdsBackUntil - now),
    );
    if (heldBack > 0) return Math.min(urgentWait, heldBack);
    return Math.min(urgentWait, this.startFrom(this.continuing), this.startFrom(this.ordinary));
  }

  private startFrom(queue: Set<Host>): number {
    const { agenda, slots, allowance } = this.options;
    let soonest = Number.POSITIVE_INFINITY;
    for (const host of queue) {
      if (this.running.size >= Math.min(slots, allowance())) break;
      const wait = host.waitMs;
      // A host that wants too long a wait is still given its turn, which records that.
      if (wait > 0 && wait <= MAX_WAIT_MS) soonest = Math.min(soonest, wait);
      else if (host.isQuick || host.domain.tasksInHand < CONNECTIONS_PER_DOMAIN) {
        queue.delete(host);
        const task = agenda.next(host);
        if (task && !task.isUrgent && queue === this.urgent) this.ordinary.add(host);
        else if (task) this.start(host, task);
      }
    }
    return soonest;
  }

  private start(host: Host, task: Task): void {
    host.domain.tasksInHand++;
    const done = task
      .run()
      .catch((error: unknown) => {
        this.fault ??= { error };
      })
      .finally(() => {
        host.domain.tasksInHand--;
        this.running.delete(task);
        if (task.keepsTurn && !this.ordinary.has(host)) this.continuing.add(host);
        this.line(host, task.isUrgent);
        // Urgent work is what leads to urgent work at other hosts, such as a feed's.
        if (task.isUrgent && this.urgent.size <= 1) this.nextSurveyAt -= SURVEY_MS / 4;
        this.wake();
      });
    const holdsBackUntil = task.isUrgent ? performance.now() + URGENT_HEAD_START_MS : 0;
    this.running.set(task, { host, done, holdsBackUntil });
    // Only a slot that no other host is waiting for.
    if (task.mayOverlap && this.ordinary.size === 0) this.line(host, false);
  }

  /** Always passes through the event loop, since many tasks end without a request. */
  private rest(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.isIdle() ? Math.min(ms, 20) : ms);
      this.wake = () => {
        this.wake = () => {};
        clearTimeout(timer);
        setImmediate(resolve);
      };
    });
  }
}
