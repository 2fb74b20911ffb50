import type { Retrieval, RetrieveOptions } from "../fetch/retrieval.js";
import type { Database } from "../store/database.js";

/** What learning needs of the crawl that it runs in. */
export interface Fieldwork {
  db: Database;
  /** Runs `work` in the crawl's transaction. */
  write<T>(work: () => T): T;
  /**
   * Fetches a page to look at, and stores nothing. It is as polite and as guarded as any request;
   * `alsoDomain` lets redirects go to one domain outside the user's sites.
   */
  look(
    url: string,
    options?: Pick<RetrieveOptions, "validators"> & { alsoDomain?: string },
  ): Promise<Retrieval>;
}
