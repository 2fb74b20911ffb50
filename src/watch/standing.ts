import { DUE_WINDOW_MS } from "../frontier/revisits.js";
import { DAY } from "../platform/time.js";
import type { WatchStanding } from "../store/watches.js";
import type { Finding } from "./finding.js";

/**
 * What a run showed of this machine's own network. `unknown`: only one host could be asked, and it
 * was silent, so the fault may be at either end.
 */
export type Network = "up" | "down" | "unknown";

const CHECK_INTERVAL_MS = 3 * DAY;
/** A page must be missing at two checks, and a server down at three. */
const MISSING_FOR_MS = CHECK_INTERVAL_MS;
const DOWN_FOR_MS: Record<Network, number> = {
  up: 2 * CHECK_INTERVAL_MS,
  unknown: 5 * CHECK_INTERVAL_MS,
  down: Number.POSITIVE_INFINITY,
};

/** How a link stands after one more check. */
export function nextStanding(
  before: WatchStanding,
  finding: Finding,
  network: Network,
  now: number,
): WatchStanding {
  const checked = { checkedAt: now, dueAt: now + CHECK_INTERVAL_MS };
  if (finding.kind === "sound") {
    const { target } = finding;
    const clean = { reason: null, detail: null, missingSince: null, downSince: null, diedAt: null };
    return { state: target === null ? "ok" : "moved", target, ...clean, ...checked };
  }

  const { kind, reason, detail } = finding;
  const missingSince = before.missingSince ?? (kind === "missing" ? now : null);
  const downSince =
    kind === "down" ? (before.downSince ?? (network === "down" ? null : now)) : null;
  const hasLasted = (since: number | null, time: number): boolean =>
    since !== null && now + DUE_WINDOW_MS >= since + time;
  const dies =
    kind === "missing"
      ? hasLasted(missingSince, MISSING_FOR_MS)
      : hasLasted(downSince, DOWN_FOR_MS[network]);
  // Only a sound answer revives a link, or one death would be told again and again.
  const diedAt = before.diedAt ?? (dies ? now : null);
  const keepsCause = before.diedAt !== null && (kind === "refused" || network === "down");
  const doubt = network === "up" ? "" : " No other host answered, so your own network may be down.";
  return {
    state: diedAt === null ? "failing" : "dead",
    target: before.target,
    reason: keepsCause ? before.reason : reason,
    detail: keepsCause ? before.detail : detail + doubt,
    missingSince,
    downSince,
    diedAt,
    ...checked,
    ...(network === "down" && { dueAt: now }),
  };
}
