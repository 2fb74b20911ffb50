import {
  confirmationTime,
  GIVE_UP_MS,
  isConfirmedMissing,
  MAX_INTERVAL_DAYS,
  nextIntervalDays,
  retryDays,
} from "../frontier/revisits.js";
import { retireAddress } from "../pages/retire.js";
import { DAY, isoDate } from "../platform/time.js";
import { type Address, findAddress, insertAddress, updateAddress } from "../store/addresses.js";
import { partsOf } from "../urls/parts.js";
import type { Rejection } from "../urls/standing.js";
import { hasLivePage } from "./admit.js";
import type { Crawl } from "./context.js";
import type { Verdict, Visit } from "./judge-visit.js";

/** A link is often published just before its page, so a dead one is first tried again this soon. */
const FIRST_RECHECK_DAYS = 2;
/** Asking robots.txt again costs the site nothing more. */
const ROBOTS_RECHECK_DAYS = 1;
const FAILURES_TO_GIVE_UP = 5;

/** Records that an address gave no page, without losing a good copy to one bad answer. */
export function recordRejection(
  crawl: Crawl,
  visit: Visit,
  verdict: Verdict & { kind: "rejection" | "outage" },
): void {
  const { address, site } = visit;
  const { rejection } = verdict;
  const { host } = partsOf(address.url);
  const isHostsFault = verdict.kind === "outage" || verdict.isHostFault === true;
  const hadPage = hasLivePage(crawl, address);
  crawl.tally.rejection(rejection);

  if (
    address.fetchedAt === null &&
    !isHostsFault &&
    (rejection.reason !== "robots" || visit.got.hops.length > 0)
  ) {
    crawl.shapes.recordNoPage(address);
    crawl.budgets.noteFruitless(site);
  }
  if (rejection.status === "failed") recordFailure(crawl, address, rejection, isHostsFault);
  else if (hadPage && verdict.kind === "rejection" && !verdict.isFinal && !isConfirmed(address)) {
    recordFirstMiss(crawl, address, rejection);
  } else recordLoss(crawl, visit, rejection);

  if (verdict.kind === "outage") crawl.troubles.closeForOutage(host, rejection);
  else if (rejection.status === "failed" && (isHostsFault || address.via === "seed" || hadPage)) {
    crawl.troubles.noteOutage(host, rejection);
  }
}

function isConfirmed({ missingSince }: Address): boolean {
  return missingSince !== null && isConfirmedMissing(missingSince, Date.now());
}

function recordFailure(
  crawl: Crawl,
  address: Address,
  rejection: Rejection,
  isHostsFault: boolean,
): void {
  const { db, troubles, tally } = crawl;
  const now = Date.now();
  // A host's bad nights are counted for the host, so that its pages are all tried when it is back.
  const failures = address.failures + Number(!isHostsFault);
  const failingSince = isHostsFault ? address.failingSince : (address.failingSince ?? now);
  const isHopeless =
    failures >= FAILURES_TO_GIVE_UP &&
    now - (failingSince ?? now) >= GIVE_UP_MS &&
    rejection.reason !== "refused" &&
    troubles.gavePage(partsOf(address.url).host);
  if (isHopeless && retireAddress(db, address, rejection)) tally.report.gone++;

  const days = address.via === "seed" ? 0 : isHopeless ? MAX_INTERVAL_DAYS : retryDays(failures);
  // What an alias or a dead address is known to be outlasts a bad night.
  const keepsStanding = address.status === "alias" || address.status === "dead";
  updateAddress(db, address, {
    ...(!keepsStanding && rejection),
    failures,
    failingSince,
    priority: null,
    dueAt: now + days * DAY,
  });
}

function recordFirstMiss({ db }: Crawl, address: Address, rejection: Rejection): void {
  const missingSince = address.missingSince ?? Date.now();
  const dueAt = confirmationTime(missingSince);
  const detail = `${rejection.detail} It stays in the results unless that is still so on ${isoDate(dueAt)}.`;
  const standing = address.status === "failed" && ({ status: "indexed", reason: null } as const);
  updateAddress(db, address, { ...standing, detail, missingSince, dueAt, priority: null });
}

function recordLoss(crawl: Crawl, { address, site, got }: Visit, rejection: Rejection): void {
  const { db, tally, gate } = crawl;
  const now = Date.now();
  const wasSo = address.reason === rejection.reason;
  if (retireAddress(db, address, rejection)) tally.report.gone++;

  const intervalDays = wasSo ? nextIntervalDays(address.intervalDays, false) : FIRST_RECHECK_DAYS;
  const days =
    address.via === "seed" ? 0 : recheckDays(rejection, intervalDays, got.hops.length > 0);
  const redirects = got.hops.length > 0 ? JSON.stringify(got.hops) : null;
  updateAddress(db, address, {
    redirects,
    intervalDays,
    priority: null,
    fetchedAt: now,
    dueAt: now + days * DAY,
  });

  // Where it led has been seen too, and so has a status.
  if (!findAddress(db, got.finalUrl)) {
    const siteId = (gate.sites.covering(got.finalUrl) ?? site).id;
    insertAddress(db, {
      url: got.finalUrl,
      siteId,
      via: "redirect",
      depth: address.depth,
      ...rejection,
    });
  }
}

function recheckDays(
  { status, reason }: Rejection,
  intervalDays: number,
  wasRedirected: boolean,
): number {
  if (status === "dead") return intervalDays;
  return reason === "robots" && !wasRedirected ? ROBOTS_RECHECK_DAYS : MAX_INTERVAL_DAYS;
}
