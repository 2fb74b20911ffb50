import { addressesOfHost } from "../store/addresses.js";
import { enqueue } from "../store/frontier.js";
import { findHost, updateHost } from "../store/hosts.js";
import { partsOf } from "../urls/parts.js";
import type { Crawl } from "./context.js";
import type { Visit } from "./judge-visit.js";

/**
 * When a site's robots.txt has changed, queues the pages that it now forbids. Their visit then
 * removes them with no request, rather than weeks later when they fall due.
 */
export async function applyNewRobotsRules(
  { db, web, write }: Crawl,
  { got }: Visit,
): Promise<void> {
  const { origin, host: name } = partsOf(got.finalUrl);
  const host = findHost(db, name);
  const wasConsulted = got.kind !== "stopped" || got.rejection.reason === "robots";
  if (!host || !wasConsulted) return;
  const outcome = await web.retriever.robots.of(new URL(origin));
  if (outcome.kind !== "rules" || outcome.digest === host.robotsDigest) return;

  write(() => {
    updateHost(db, host.id, { robotsDigest: outcome.digest });
    for (const address of addressesOfHost(db, name)) {
      const isShown = address.status === "indexed" && address.url.startsWith(origin);
      if (isShown && !outcome.robots.allows(new URL(address.url))) enqueue(db, address);
    }
  });
}
