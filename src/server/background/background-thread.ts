import { parentPort, Worker, type WorkerOptions, workerData } from "node:worker_threads";
import { errorCode, errorMessage, Failure, UsageError } from "../../platform/errors.js";
import { packagePath } from "../../platform/package.js";
import type { Settings } from "../../settings/definitions.js";
import type { Database } from "../../store/database.js";
import { openDatabase } from "../../store/open.js";

/** What a thread needs to open the data folder for itself. */
export interface FolderAccess {
  dataFolder: string;
  settings: Settings;
}

export interface ThreadWorkspace extends FolderAccess {
  db: Database;
  /** Fires when the thread that started this one asks it to stop. */
  signal: AbortSignal;
}

export interface Thread<Result> {
  /** Settles once the thread has ended, with what its work gave or threw. */
  result: Promise<Result>;
  /** Asks it to stop, and ends it if it has not within a moment. */
  stop(): Promise<void>;
}

/** An error loses its class and code between threads, so they travel beside it. */
type Outcome<Result> =
  | { value: Result }
  | { message: string; code: string; stack: string | undefined; exitStatus: number | undefined };

const STOP_PATIENCE_MS = 1500;
/** A small nursery keeps V8 from holding memory that it has no need of. */
const LIMITS: WorkerOptions["resourceLimits"] = { maxYoungGenerationSizeMb: 8 };

/** Runs a built module that calls `workInThread`, such as "src/server/background/background-crawl.js". */
export function startThread<Result>(
  module: string,
  folder: FolderAccess,
  job: unknown,
  transferList: WorkerOptions["transferList"] = [],
): Thread<Result> {
  const { dataFolder, settings } = folder;
  const worker = new Worker(packagePath(`dist/${module}`), {
    workerData: { dataFolder, settings, job },
    transferList,
    resourceLimits: LIMITS,
  });
  const result = new Promise<Result>((resolve, reject) => {
    let settle = (): void =>
      reject(new Failure("Byway stopped before it had finished: try again."));
    worker.once("message", (outcome: Outcome<Result>) => {
      settle = () => ("value" in outcome ? resolve(outcome.value) : reject(errorFrom(outcome)));
    });
    worker.once("error", reject).once("exit", () => settle());
  });
  async function stop(): Promise<void> {
    worker.postMessage("stop");
    const timer = setTimeout(() => worker.terminate(), STOP_PATIENCE_MS);
    await result.catch(() => {});
    clearTimeout(timer);
  }
  return { result, stop };
}

/** The other end of `startThread`. */
export async function workInThread<Job>(
  work: (workspace: ThreadWorkspace, job: Job) => unknown,
): Promise<never> {
  const { dataFolder, settings, job } = workerData as FolderAccess & { job: Job };
  const stopping = new AbortController();
  parentPort?.once("message", () => stopping.abort());
  let db: Database | undefined;
  try {
    db = openDatabase(dataFolder);
    const value = await work({ db, dataFolder, settings, signal: stopping.signal }, job);
    parentPort?.postMessage({ value });
  } catch (error) {
    parentPort?.postMessage({
      message: errorMessage(error),
      code: errorCode(error),
      stack: error instanceof Error ? error.stack : undefined,
      exitStatus: error instanceof Failure ? error.exitStatus : undefined,
    });
  }
  db?.close();
  // In a worker this ends the thread alone, whatever sockets are still being kept alive.
  process.exit();
}

function errorFrom({
  message,
  exitStatus,
  ...rest
}: Exclude<Outcome<unknown>, { value: unknown }>): Error {
  if (exitStatus === undefined) return Object.assign(new Error(message), rest);
  return exitStatus === 2 ? new UsageError(message) : new Failure(message);
}
