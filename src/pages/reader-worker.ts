import { parentPort } from "node:worker_threads";
import type { DocumentSource } from "../extract/document.js";
import { errorMessage } from "../platform/errors.js";
import { skipped } from "../urls/standing.js";
import type { Refusal } from "./page.js";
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
export type JobResult<Kind extends JobKind> = Awaited<ReturnType<(typeof JOBS)[Kind]>> | Refusal;
export interface Job {
  kind: JobKind;
  source: DocumentSource;
}

async function perform({ kind, source }: Job): Promise<JobResult<JobKind>> {
  try {
    return await JOBS[kind](source);
  } catch (error) {
    const detail = `It could not be read (${errorMessage(error)}).`;
    return { kind: "refused", rejection: skipped("unsupported-type", detail) };
  }
}

// Jobs are answered in the order given, which is how the reader matches answers to them.
let previous = Promise.resolve();
parentPort?.on("message", (job: Job) => {
  previous = previous.then(async () => parentPort?.postMessage(await perform(job)));
});
