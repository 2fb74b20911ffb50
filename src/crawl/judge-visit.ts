import type { PageContent, Retrieval, Stopped } from "../fetch/retrieval.js";
import { isReplaced } from "../heuristics/duplicates/copies.js";
import type { ReadPage } from "../pages/page.js";
import { refuseToIndex } from "../pages/refuse-page.js";
import { holdsLivePage, ownDocument, textOf } from "../pages/store-page.js";
import type { Address } from "../store/addresses.js";
import { copyDigest } from "../store/contents.js";
import type { DocumentRecord } from "../store/documents.js";
import { pageCountOf, type Site } from "../store/sites.js";
import { ownerDomain } from "../urls/domain.js";
import { partsOf } from "../urls/parts.js";
import { isFrontPage } from "../urls/scope.js";
import { failed, type Rejection } from "../urls/standing.js";
import { isNamedByUser } from "./admit.js";
import type { Crawl } from "./context.js";
import { isSiteStart } from "./fetch-address.js";

export type Verdict =
  | { kind: "keep"; content: PageContent }
  /** A real page that is not to be indexed, though its links count. */
  | { kind: "pass-through"; content: PageContent; rejection: Rejection }
  | { kind: "unchanged" }
  | { kind: "rejection"; rejection: Rejection; isFinal?: boolean; isHostFault?: boolean }
  /** The whole host is out of order, so nothing that it says tonight is believed. */
  | { kind: "outage"; rejection: Rejection };

export interface Visit {
  address: Address;
  site: Site;
  got: Exclude<Retrieval, { kind: "postponed" }>;
}

/** A maintenance notice is short. */
const MAX_NOTICE_WORDS = 150;

const ALL_MISSING = failed(
  "server-error",
  "All the site's known pages are missing or blank at once, which looks like an outage.",
);
const ALL_ALIKE = failed(
  "server-error",
  "The site gives one page in place of all its known ones: it is under maintenance or parked.",
);
const ALL_LOOPING = failed("refused", "The whole site has started to redirect in circles.");

function sentAway(url: string): Rejection {
  return failed(
    "server-error",
    `The site now redirects to ${partsOf(url).host}, where none of its known pages is.`,
  );
}

/** Decides what a fetch means, asking the site more where one answer is not enough. */
export async function judgeVisit(crawl: Crawl, visit: Visit): Promise<Verdict> {
  const { address, got } = visit;
  if (got.kind === "not-modified") return { kind: "unchanged" };
  const own = ownDocument(crawl.db, [address]);
  const known = own && holdsLivePage(own) ? own : undefined;
  return got.kind === "stopped"
    ? judgeRejection(crawl, visit, got, known)
    : judgePage(crawl, visit, got, known);
}

async function judgeRejection(
  crawl: Crawl,
  { address, got }: Visit,
  stop: Stopped,
  known?: DocumentRecord,
): Promise<Verdict> {
  const { rejection, status, hostFault } = stop;
  const { host } = partsOf(address.url);
  const stateOfHost = (): Promise<string> => crawl.witnesses.hostState(address, null, got.finalUrl);
  if (hostFault) return { kind: "rejection", rejection, isHostFault: true };

  if (rejection.status === "failed") {
    // A 429 has been asked again and waited for already, so one is enough to suspect the host.
    const isSuspect = crawl.troubles.noteFailure(host) || status === 429;
    const isDown = isSuspect && (await stateOfHost()) === "down";
    return { kind: isDown ? "outage" : "rejection", rejection };
  }
  const isDeliberate =
    status === 410 || ["robots", "noindex", "blocked"].includes(rejection.reason);
  if (!known || isDeliberate) return { kind: "rejection", rejection, isFinal: true };

  const state = await stateOfHost();
  if (state === "up" || (state === "unknown" && !isFrontPage(address.url))) {
    return { kind: "rejection", rejection };
  }
  if (rejection.reason === "redirect-loop") return { kind: "outage", rejection: ALL_LOOPING };
  return {
    kind: "outage",
    rejection: rejection.reason === "out-of-scope" ? sentAway(got.finalUrl) : ALL_MISSING,
  };
}

async function judgePage(
  crawl: Crawl,
  visit: Visit,
  content: PageContent,
  known?: DocumentRecord,
): Promise<Verdict> {
  const { db, gate } = crawl;
  const { address, site, got } = visit;
  const { page } = content;
  const sameBytes = known !== undefined && copyDigest(db, known.id) === page.copy.digest;
  const replaced = known !== undefined && !sameBytes && isReplaced(textOf(db, known), page);
  const outage = await findOutage(crawl, visit, page, known && (replaced ? "replaced" : "intact"));
  if (outage) return { kind: "outage", rejection: outage };

  const isInsistedOn = gate.insistsOn(address.url);
  const isFiltered = site.kind === "explored" && !isNamedByUser(address) && !isInsistedOn;
  const unwanted = isFiltered
    ? crawl.write(() => crawl.explorer.refusePage(address, site, page))
    : null;
  if (unwanted) return { kind: "rejection", rejection: unwanted, isFinal: true };

  const folder = gate.sites.folderOf(address.url);
  const isStart =
    isFrontPage(address.url, folder) || (address.via === "seed" && site.kind !== "page");
  if (!isStart && !isInsistedOn && !sameBytes) {
    const probed = {
      url: address.url,
      finalUrl: got.finalUrl,
      page,
      folder,
      wantsFreshProbe: replaced,
    };
    const missing = await crawl.probes.refuseSoft404(probed);
    if (missing) return { kind: "rejection", rejection: missing, isFinal: !known };
  }
  const rejection = refuseToIndex(page);
  // One blank answer is no reason to lose a page.
  if (known && rejection?.reason === "empty") return { kind: "rejection", rejection };
  return rejection ? { kind: "pass-through", content, rejection } : { kind: "keep", content };
}

/** The host's trouble, if this page stands in for all of a site rather than being one of its own. */
async function findOutage(
  crawl: Crawl,
  { address, site, got }: Visit,
  page: ReadPage,
  knownPage: "intact" | "replaced" | undefined,
): Promise<Rejection | null> {
  const { witnesses, probes } = crawl;
  if (knownPage === "intact") return null;
  const leavesDomain =
    ownerDomain(got.finalUrl) !== ownerDomain(address.url) &&
    !crawl.gate.sites.covering(got.finalUrl);
  if (
    leavesDomain &&
    isSiteStart(address, site) &&
    site.scopes.length > 0 &&
    pageCountOf(crawl.db, site.id) > 0
  ) {
    return (await witnesses.haveMovedTo(address, got.finalUrl)) ? null : sentAway(got.finalUrl);
  }
  if (!knownPage) return null;

  const state = await witnesses.hostState(address, page, got.finalUrl);
  if (state !== "unknown") return state === "down" ? ALL_ALIKE : null;
  // With no other page to ask, a short front page that any address now gives is a notice.
  if (!isFrontPage(address.url) || page.wordCount > MAX_NOTICE_WORDS) return null;
  const probed = {
    url: address.url,
    finalUrl: got.finalUrl,
    page,
    folder: "/",
    wantsFreshProbe: true,
  };
  return (await probes.refuseSoft404(probed)) ? ALL_ALIKE : null;
}
