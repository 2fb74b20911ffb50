import type { FetchOptions } from "../fetch/fetcher.js";
import type { FetchedPage } from "../pages/web-session.js";

/**
 * Fetches a page as evidence, and stores nothing. It is as polite and as guarded as any request;
 * `alsoDomain` lets redirects go to one domain outside the user's sites.
 */
export type Look = (
  url: string,
  options?: Pick<FetchOptions, "validators"> & { alsoDomain?: string },
) => Promise<FetchedPage>;
