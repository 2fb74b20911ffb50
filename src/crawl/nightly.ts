import { DUE_WINDOW_MS } from "../frontier/revisits.js";
import { finishIndex } from "../index/finish-index.js";
import { needsReindex } from "../maintenance/derivation.js";
import { reindex } from "../maintenance/reindex.js";
import { openWebSession, type WebSession } from "../pages/web-session.js";
import { isoTime, SECOND } from "../platform/time.js";
import { counted } from "../platform/wording.js";
import type { Settings } from "../settings/definitions.js";
import { isParentPaused, siteProblem } from "../sites/site-summary.js";
import { UsersHosts } from "../sites/users-hosts.js";
import { type CrawlReport, saveCrawlReport, startCrawlRecord } from "../store/crawls.js";
import type { Database } from "../store/database.js";
import { countWaiting } from "../store/frontier.js";
import { withCrawlLock } from "../store/lock.js";
import { RollingTransaction } from "../store/rolling-transaction.js";
import { countPages } from "../store/site-counts.js";
import { listSites, type Site } from "../store/sites.js";
import { returnFreeSpace } from "../store/space.js";
import { watchesDue } from "../store/watches.js";
import { checkWatches, hostsOf } from "../watch/check-watches.js";
import { sendDeaths, takeDeathsForReport } from "../watch/notices/tell-deaths.js";
import { crawlSites } from "./crawl.js";
import { Tally } from "./tally.js";

export interface NightlyOptions {
  db: Database;
  dataFolder: string;
  settings: Settings;
  /** Every known page is due. */
  all?: boolean;
  /** Crawl only these sites and collections, and leave watched links for the whole run. */
  siteIds?: number[];
  /** Stops the run at once. What was finished is kept. */
  signal?: AbortSignal;
  /** Hears the report so far, every second. */
  onProgress?(report: CrawlReport): void;
  /** The sample sites' names and their port. Without it they are not crawled. */
  loopbackHosts?: ReadonlyMap<string, number>;
}

const PROGRESS_MS = SECOND;

/** The nightly run: checks watched links, crawls what is due, finishes the index, and stores the report. */
export function runNightly(options: NightlyOptions): Promise<CrawlReport> {
  return withCrawlLock(options.dataFolder, async () => {
    const { db, settings, signal, loopbackHosts } = options;
    const tally = new Tally();
    const { report } = tally;

    const stop = new AbortController();
    const stopFor = (cause: CrawlReport["stoppedBy"], error?: unknown): void => {
      report.stoppedBy ??= cause;
      stop.abort(error);
    };
    const batch = new RollingTransaction(db, (error) => stopFor("fault", error));
    const usersHosts = new UsersHosts(db);
    const isWhole = options.siteIds === undefined;
    const watches = isWhole ? watchesDue(db, Date.now() + DUE_WINDOW_MS) : [];
    const watchedHosts = hostsOf(watches);
    const web = openWebSession(settings, {
      signal: stop.signal,
      isUsersHost: (host) => usersHosts.has(host) || watchedHosts.has(host),
      loopbackHosts,
    });
    // Only now, so that a crawl refused for its proxy settings leaves no record of running.
    takeStock(db, web, report);
    const crawlId = db.transaction(() => startCrawlRecord(db, report));

    const interrupt = (): void => stopFor("interrupt");
    signal?.addEventListener("abort", interrupt);
    if (signal?.aborted) interrupt();
    const maxTime = settings["max-time"];
    let deadline: NodeJS.Timeout | undefined;
    const ticker = setInterval(() => {
      if (stop.signal.aborted && report.stoppedBy === "fault") return;
      try {
        takeStock(db, web, report);
        batch.write(() => saveCrawlReport(db, crawlId, report));
        // The steps around the crawl make transactions of their own, which must not join a batch.
        batch.commit();
        options.onProgress?.(report);
      } catch (error) {
        stopFor("fault", error);
      }
    }, PROGRESS_MS);

    try {
      // Watched links come before the clock starts, so that no limit on the crawl can starve them.
      await checkWatches(db, web, watches).catch((error: unknown) => {
        if (!stop.signal.aborted) throw error;
      });
      watchedHosts.clear();
      if (isWhole && !stop.signal.aborted) report.notices.push(...(await sendDeaths(db, settings)));

      if (maxTime !== null) deadline = setTimeout(() => stopFor("max-time"), maxTime * SECOND);
      if (isWhole && !stop.signal.aborted) await catchUpIndex(db, report, stop.signal);
      const ending = await crawlSites({
        db,
        settings,
        web,
        tally,
        stop,
        all: options.all ?? false,
        write: (work) => batch.write(work),
        isWanted: (site) => isWanted(site, options),
      });
      if (ending === "allowance") report.stoppedBy = "max-pages";
      clearTimeout(deadline);
      batch.commit();
      await finishIndex(db, signal);
      if (!signal?.aborted) returnFreeSpace(db);
    } finally {
      clearTimeout(deadline);
      clearInterval(ticker);
      signal?.removeEventListener("abort", interrupt);
      await web.close();
      batch.commit();
    }

    takeStock(db, web, report);
    report.troubles = listSites(db).flatMap((site) => {
      const isPaused = site.paused === 1 || isParentPaused(db, site);
      const problem = isWanted(site, options) && !isPaused && siteProblem(db, site);
      return problem ? [{ site: site.url, ...problem }] : [];
    });
    Object.assign(report, { endedAt: isoTime(Date.now()), current: null });
    db.transaction(() => {
      if (isWhole) report.notices.push(...takeDeathsForReport(db));
      saveCrawlReport(db, crawlId, report);
    });
    return report;
  });
}

/** Reindexes if another release made the index, or if a reindex was cut short. */
async function catchUpIndex(db: Database, report: CrawlReport, signal: AbortSignal): Promise<void> {
  if (!needsReindex(db)) return;
  const { done, finished } = await reindex(db, { signal });
  if (done === 0) return;
  const rest = finished ? "" : " The next crawl goes on with the rest.";
  report.notices.push(`Reindexed ${counted(done, "page")} to bring the index up to date.${rest}`);
}

function isWanted(site: Site, { siteIds, loopbackHosts }: NightlyOptions): boolean {
  if (site.kind === "sample" && !loopbackHosts) return false;
  const collectionId = site.kind === "site" ? site.parentId : null;
  return siteIds?.some((id) => id === site.id || id === collectionId) ?? true;
}

function takeStock(db: Database, { client }: WebSession, report: CrawlReport): void {
  const { requests, bytes } = client.totals;
  Object.assign(report, { requests, bytes, waiting: countWaiting(db), pages: countPages(db) });
}
