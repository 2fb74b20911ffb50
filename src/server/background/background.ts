import { errorMessage, Failure } from "../../platform/errors.js";
import { type FolderAccess, startThread, type Thread } from "./background-thread.js";

export interface CrawlJob {
  /** Every site, if not given. */
  siteIds?: number[] | undefined;
  /** Every known page is due. */
  all?: boolean | undefined;
  /** Crawls the sample sites, and nothing else. */
  samples?: boolean | undefined;
}

/** Runs a server's crawls one after another, each in a thread of its own. */
export class BackgroundCrawler {
  /** Why the last crawl could not begin or finish. */
  problem: string | null = null;
  private waiting: CrawlJob[] = [];
  private job: CrawlJob | undefined;
  private thread: Thread<void> | undefined;
  private working: Promise<void> | undefined;

  constructor(
    private readonly folder: FolderAccess,
    private readonly onFault: (error: unknown) => void,
  ) {}

  get isBusy(): boolean {
    return this.working !== undefined;
  }

  /** Settles when no crawl is left to run, and never rejects. */
  request(job: CrawlJob = {}): Promise<void> {
    const isWaiting = this.waiting.some((other) => JSON.stringify(other) === JSON.stringify(job));
    if (!isWaiting) this.waiting.push(job);
    // One site's crawl would keep every other waiting. Its work stays in the frontier for this one.
    if (this.job?.siteIds && !job.siteIds) void this.thread?.stop();
    this.working ??= this.work();
    return this.working;
  }

  /** Stops the running crawl and forgets those that wait. What is left goes on next time. */
  async stop(): Promise<void> {
    this.waiting = [];
    await this.thread?.stop();
  }

  private async work(): Promise<void> {
    for (let job = this.waiting.shift(); job; job = this.waiting.shift()) {
      this.job = job;
      this.problem = null;
      this.thread = startThread("src/server/background/background-crawl.js", this.folder, job);
      await this.thread.result.catch((error: unknown) => {
        const cause = errorMessage(error);
        this.problem = error instanceof Failure ? cause : `The crawl stopped early (${cause}).`;
        this.onFault(error);
      });
    }
    this.job = undefined;
    this.thread = undefined;
    this.working = undefined;
  }
}
