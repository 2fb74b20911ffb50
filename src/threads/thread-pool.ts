import { MessageChannel, type MessagePort } from "node:worker_threads";
import { Piscina, workerData } from "piscina";
import { errorCode, errorMessage, Failure, UsageError } from "../platform/errors.js";
import { packagePath } from "../platform/package.js";
import type { Settings } from "../settings/definitions.js";
import type { Database } from "../store/database.js";
import { openDatabase } from "../store/open.js";

/** What a thread needs to open the data folder for itself. */
export interface FolderAccess {
  dataFolder: string;
  settings: Settings;
}

export interface ThreadWorkspace extends FolderAccess {
  db: Database;
  /** Fires when the job is asked to stop. */
  signal: AbortSignal;
  /** Tells whoever runs the job how far it has got. */
  onProgress(progress: unknown): void;
}

interface Order<Job> {
  job: Job;
  /** Progress goes out on it, and any message that comes in asks the job to stop. */
  port: MessagePort;
}

/** An error loses its class and code between threads, so they travel beside it. */
type Outcome<Result> =
  | { value: Result }
  | { message: string; code: string; stack: string | undefined; exitStatus: number | undefined };

interface PoolOptions {
  maxThreads: number;
  idleTimeout: number;
  /** A small young generation keeps V8 from holding memory that it has no need of. */
  youngHeapMegabytes?: number;
}

const STOP_PATIENCE_MS = 1500;

/** Threads that work on the data folder, so that the main one is always free to answer. */
export class ThreadPool<Job> {
  private readonly pool: Piscina;
  private readonly running = new Set<() => Promise<void>>();

  /** `module` is a built one whose default export comes from `threadHandler`. */
  constructor(
    module: string,
    { dataFolder, settings }: FolderAccess,
    { youngHeapMegabytes = 8, ...options }: PoolOptions,
  ) {
    this.pool = new Piscina({
      ...options,
      filename: packagePath(`dist/${module}`),
      minThreads: 0,
      workerData: { dataFolder, settings },
      // A thread that blocks between jobs would leave its sockets and streams half closed.
      atomics: "disabled",
      recordTiming: false,
      resourceLimits: { maxYoungGenerationSizeMb: youngHeapMegabytes },
    });
    // A thread that dies between jobs is replaced, and has cost nothing.
    this.pool.on("error", () => {});
  }

  async run<Result>(job: Job, onProgress: (progress: never) => void = () => {}): Promise<Result> {
    const { port1, port2: port } = new MessageChannel();
    port1.on("message", (progress) => onProgress(progress as never));
    const kill = new AbortController();
    const outcome: Promise<Outcome<Result>> = this.pool.run(
      { job, port },
      { signal: kill.signal, transferList: [port] },
    );
    const stop = async (): Promise<void> => {
      port1.postMessage("stop");
      const timer = setTimeout(() => kill.abort(), STOP_PATIENCE_MS);
      await outcome.catch(() => {});
      clearTimeout(timer);
    };
    this.running.add(stop);
    try {
      return unwrapOutcome(await outcome);
    } catch (error) {
      if (!kill.signal.aborted) throw error;
      throw new Failure("Byway stopped before it had finished: try again.");
    } finally {
      this.running.delete(stop);
      port1.close();
    }
  }

  /** Asks every job to stop, and ends those that have not within a moment. */
  async stopJobs(): Promise<void> {
    await Promise.all([...this.running].map((stop) => stop()));
  }

  async close(): Promise<void> {
    await this.stopJobs();
    await this.pool.destroy();
  }
}

/** The other end of a `ThreadPool`. */
export function threadHandler<Job>(
  work: (workspace: ThreadWorkspace, job: Job) => unknown,
): (order: Order<Job>) => Promise<Outcome<unknown>> {
  return async ({ job, port }) => {
    const folder = workerData as FolderAccess;
    const stopping = new AbortController();
    port.once("message", () => stopping.abort());
    const onProgress = (progress: unknown): void => port.postMessage(progress);
    let db: Database | undefined;
    try {
      db = openDatabase(folder.dataFolder);
      return { value: await work({ ...folder, db, signal: stopping.signal, onProgress }, job) };
    } catch (error) {
      return {
        message: errorMessage(error),
        code: errorCode(error),
        stack: error instanceof Error ? error.stack : undefined,
        exitStatus: error instanceof Failure ? error.exitStatus : undefined,
      };
    } finally {
      db?.close();
    }
  };
}

function unwrapOutcome<Result>(outcome: Outcome<Result>): Result {
  if ("value" in outcome) return outcome.value;
  const { message, exitStatus, ...rest } = outcome;
  if (exitStatus === undefined) throw Object.assign(new Error(message), rest);
  throw exitStatus === 2 ? new UsageError(message) : new Failure(message);
}
