import type { Fetcher } from "../fetch/fetcher.js";
import { isPrivateName } from "../fetch/private-addresses.js";
import type { Database } from "../store/database.js";
import { listSites } from "../store/sites.js";
import { allWatches } from "../store/watches.js";
import { parseWebUrl } from "../urls/normalise.js";
import type { Inspector } from "./inspector.js";
import type { Network } from "./standing.js";

/** Other hosts to try before concluding that this machine is offline. */
const MAX_WITNESSES = 5;

/** A host on the local network answers even when the line is down. */
export function isOnTheWeb(url: string): boolean {
  const hostname = parseWebUrl(url)?.hostname;
  return hostname !== undefined && !isPrivateName(hostname);
}

/** Whether the silence of these addresses is their own: it is if any host gives its robots.txt. */
export async function testNetwork(
  db: Database,
  fetcher: Fetcher,
  inspector: Inspector,
  silent: string[],
): Promise<Network> {
  const watches = allWatches(db);
  const likeliestFirst = [
    ...watches.filter(({ state }) => state === "ok" || state === "moved"),
    ...listSites(db).filter((site) => !site.paused),
    ...watches,
  ].map(({ url }) => url);
  const originsOf = (urls: string[]): string[] => [
    ...new Set(urls.map((url) => new URL(url).origin)),
  ];
  const suspects = originsOf(silent);
  const witnesses = originsOf(likeliestFirst.filter(isOnTheWeb))
    .filter((origin) => !suspects.includes(origin) && inspector.forbids(`${origin}/`) === null)
    .slice(0, MAX_WITNESSES);

  // The suspects' own answers are already at hand.
  for (const origin of [...suspects, ...witnesses]) {
    if ((await fetcher.robotsOf(new URL(origin))).kind === "rules") return "up";
  }
  return suspects.length + witnesses.length > 1 ? "down" : "unknown";
}
