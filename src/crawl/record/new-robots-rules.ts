import type { Fetcher } from "../../fetch/fetcher.js";
import * as frontier from "../../frontier/frontier.js";
import { addressesOfHost } from "../../store/addresses.js";
import type { Database } from "../../store/database.js";
import { findHost, updateHost } from "../../store/hosts.js";
import { partsOf } from "../../urls/parts.js";
import type { Visit } from "../checks/response-checks.js";

/**
 * When a site's robots.txt has changed, queues the pages that it now forbids. Their visit then
 * removes them with no request, rather than weeks later when they fall due.
 */
export async function applyNewRobotsRules(
  db: Database,
  fetcher: Fetcher,
  { got }: Visit,
): Promise<void> {
  const { origin, host: name } = partsOf(got.finalUrl);
  const host = findHost(db, name);
  const wasConsulted = got.kind !== "stopped" || got.rejection.reason === "robots";
  if (!host || !wasConsulted) return;
  const outcome = await fetcher.robotsOf(new URL(origin));
  if (outcome.kind !== "rules" || outcome.digest === host.robotsDigest) return;

  db.transaction(() => {
    updateHost(db, host.id, { robotsDigest: outcome.digest });
    for (const address of addressesOfHost(db, name)) {
      const isShown = address.status === "indexed" && address.url.startsWith(origin);
      if (isShown && !outcome.robots.allows(new URL(address.url))) frontier.enqueue(db, address);
    }
  });
}
