import type { CheckedWatches } from "../contract/watches.js";
import { WebSession } from "../pages/web-session.js";
import type { Settings } from "../settings/definitions.js";
import type { Database } from "../store/database.js";
import { allWatches } from "../store/watches.js";
import { checkWatches, hostsOf } from "./check-watches.js";
import { findWatches } from "./edit-watches.js";
import { sendDeaths } from "./notices/tell-deaths.js";
import { listWatches } from "./watch-list.js";

export interface CheckNowOptions {
  db: Database;
  settings: Settings;
  /** Ids, names or addresses. Without any, every link is checked. */
  only?: readonly (string | number)[];
  /** Stops the checks. What was finished is kept. */
  signal?: AbortSignal;
  /** The sample sites' names and their port. */
  loopbackHosts?: ReadonlyMap<string, number>;
}

/** Checks links whether or not they are due, and sends word of those that died. */
export async function checkWatchesNow(options: CheckNowOptions): Promise<CheckedWatches> {
  const { db, settings, only = [], signal = new AbortController().signal, loopbackHosts } = options;
  const ids = new Set(only.flatMap((which) => findWatches(db, which).map(({ id }) => id)));
  const isWanted = ({ id }: { id: number }): boolean => ids.size === 0 || ids.has(id);
  const watches = allWatches(db).filter(isWanted);
  const hosts = hostsOf(watches);
  const isUsersHost = (host: string): boolean => hosts.has(host);
  const web = new WebSession(settings, { signal, isUsersHost, loopbackHosts });
  try {
    await checkWatches(db, web, watches);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await web.close();
  }
  const problems = signal.aborted ? [] : await sendDeaths(db, settings);
  return { watches: listWatches(db).filter(isWanted), problems };
}
