import { threadId } from "node:worker_threads";
import pLimit from "p-limit";
import type { DocumentSource } from "../extract/document.js";
import type { Stopped } from "../fetch/fetcher.js";
import { errorMessage } from "../platform/errors.js";
import { skipped } from "../urls/standing.js";
import { readPage } from "./read-page.js";

const JOBS = {
  page: readPage,
  async feed(source: DocumentSource) {
    const { readFeed } = await import("../extract/listings/feed.js");
    return { kind: "feed", feed: readFeed(source) } as const;
  },
  async sitemap(source: DocumentSource) {
    const { readSitemap } = await import("../extract/listings/sitemap.js");
    return { kind: "sitemap", sitemap: readSitemap(source) } as const;
  },
};

export type JobKind = keyof typeof JOBS;
export type JobResult<Kind extends JobKind> = Awaited<ReturnType<(typeof JOBS)[Kind]>> | Stopped;
export interface Job {
  kind: JobKind;
  source: DocumentSource;
  /** Shared memory, where a worker keeps its id for as long as it works on this job. */
  threadId: Int32Array;
}

async function perform(job: Job): Promise<JobResult<JobKind>> {
  Atomics.store(job.threadId, 0, threadId);
  try {
    return await JOBS[job.kind](job.source);
  } catch (error) {
    const detail = `It could not be read (${errorMessage(error)}).`;
    return { kind: "stopped", rejection: skipped("unsupported-type", detail) };
  } finally {
    Atomics.store(job.threadId, 0, 0);
  }
}

/** So that it is plain which job is at fault when the worker hangs or dies. */
const oneAtATime = pLimit(1);

export default (job: Job): Promise<JobResult<JobKind>> => oneAtATime(perform, job);
