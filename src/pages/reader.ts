import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { DocumentSource } from "../extract/document.js";
import { errorCode } from "../platform/errors.js";
import { packagePath } from "../platform/package.js";
import { SECOND } from "../platform/time.js";
import { skipped } from "../urls/standing.js";
import type { Refusal } from "./page.js";
import type { Job, JobKind, JobResult } from "./reader-worker.js";

export interface ReaderLimits {
  /** For one document. */
  deadlineMs: number;
  heapMegabytes: number;
}

/** A small young generation makes V8 collect early, which keeps the whole process small. */
const YOUNG_HEAP_MEGABYTES = 16;
const LIMITS: ReaderLimits = { deadlineMs: 30 * SECOND, heapMegabytes: 384 };
/** One core is the main thread's, and beyond three workers the database is the limit. */
const MAX_WORKERS = Math.max(1, Math.min(3, availableParallelism() - 1));
/** A worker costs some 50 MB, and one keeps up with small pages. The next starts past this backlog. */
const BACKLOG_BYTES = 250_000;

interface PendingJob extends Job {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Reads documents off the main thread. One that hangs or exhausts its worker costs only itself. */
export class Reader {
  private readonly limits: ReaderLimits;
  private readonly lanes: ReaderLane[];

  constructor(limits: Partial<ReaderLimits> = {}) {
    this.limits = { ...LIMITS, ...limits };
    this.lanes = [new ReaderLane(this.limits)];
  }

  read<Kind extends JobKind>(kind: Kind, source: DocumentSource): Promise<JobResult<Kind>> {
    const lane = this.freestLane();
    return new Promise((resolve, reject) => lane.add({ kind, source, resolve, reject }));
  }

  /** Jobs still in hand reject. */
  async close(): Promise<void> {
    await Promise.all(this.lanes.map((lane) => lane.close()));
  }

  private freestLane(): ReaderLane {
    const freest = this.lanes.reduce((best, next) => (next.backlog < best.backlog ? next : best));
    if (freest.backlog <= BACKLOG_BYTES || this.lanes.length >= MAX_WORKERS) return freest;
    const lane = new ReaderLane(this.limits);
    this.lanes.push(lane);
    return lane;
  }
}

/** One worker, started on first use, and the jobs that it has been sent. */
class ReaderLane {
  private worker: Worker | undefined;
  private deadline: NodeJS.Timeout | undefined;
  private readonly jobs: PendingJob[] = [];
  private isClosed = false;

  constructor(private readonly limits: ReaderLimits) {}

  /** The bytes that it has yet to read. */
  get backlog(): number {
    return this.jobs.reduce((sum, { source }) => sum + source.bytes.length, 0);
  }

  add(job: PendingJob): void {
    if (this.isClosed) throw new Error("The reader is closed");
    this.jobs.push(job);
    this.worker ??= this.startWorker();
    this.worker.postMessage({ kind: job.kind, source: job.source } satisfies Job);
    if (this.jobs.length === 1) this.restartClock();
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.failAll(new Error("The reader was closed"));
  }

  private startWorker(): Worker {
    const worker = new Worker(packagePath("dist/src/pages/reader-worker.js"), {
      resourceLimits: {
        maxOldGenerationSizeMb: this.limits.heapMegabytes,
        maxYoungGenerationSizeMb: YOUNG_HEAP_MEGABYTES,
      },
    });
    worker.on("message", (result) => {
      this.jobs.shift()?.resolve(result);
      this.restartClock();
    });
    worker.on("error", (error) => {
      if (worker !== this.worker) return;
      if (errorCode(error) === "ERR_WORKER_OUT_OF_MEMORY") this.giveUpOnJob("too much memory");
      else void this.failAll(error);
    });
    return worker;
  }

  private restartClock(): void {
    clearTimeout(this.deadline);
    if (this.jobs.length === 0) return;
    const { deadlineMs } = this.limits;
    this.deadline = setTimeout(() => this.giveUpOnJob(`over ${deadlineMs / SECOND} s`), deadlineMs);
  }

  /** Refuses the job in hand, and gives the rest to a new worker. */
  private giveUpOnJob(cost: string): void {
    void this.stopWorker();
    const [culprit, ...rest] = this.jobs.splice(0);
    const rejection = skipped("too-large", `Reading it took ${cost}.`);
    culprit?.resolve({ kind: "refused", rejection } satisfies Refusal);
    for (const job of rest) this.add(job);
  }

  private failAll(error: unknown): Promise<void> {
    for (const job of this.jobs.splice(0)) job.reject(error);
    return this.stopWorker();
  }

  private async stopWorker(): Promise<void> {
    clearTimeout(this.deadline);
    const { worker } = this;
    this.worker = undefined;
    await worker?.removeAllListeners("message").terminate();
  }
}
