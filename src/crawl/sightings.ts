import { meritWithFurtherLink } from "../frontier/merit.js";
import { STEADY, type Trust } from "../heuristics/transient-links/link-trust.js";
import { isKeptWaiting, prove, TRANSIENT } from "../heuristics/transient-links/second-looks.js";
import { OUT_OF_SCOPE } from "../sites/remove-site.js";
import {
  type Address,
  findAddress,
  insertAddress,
  updateAddress,
  VIAS,
  type Via,
} from "../store/addresses.js";
import { enqueue, priorityOf } from "../store/frontier.js";
import { countTransientLink } from "../store/hosts.js";
import { holdLink } from "../store/regions.js";
import type { Site } from "../store/sites.js";
import type { Rejection } from "../urls/standing.js";
import type { Crawl } from "./context.js";
import { ACTS } from "./gatekeeper.js";

/** One mention of an address: in a link, a feed or a sitemap. */
export interface Sighting {
  url: string;
  requestUrl?: string | null;
  via: Via;
  depth: number;
  merit: number;
  /** The site that mentions it. */
  source: Site;
  /** Whether the mention may lead out of the user's sites, if the source explores. */
  mayExplore?: boolean;
  /** What the mention itself says against following it. */
  objection?: Rejection | null;
  /** Asked only if the address would be followed. */
  trust?(): Trust;
}

/** Links followed on hope go after all that are known to be steady. */
const UNPROVEN_PENALTY = 3;

/** Gives an address its first status, or a better one if this mention earns it. */
export function sight(crawl: Crawl, sighting: Sighting): { address: Address; isNew: boolean } {
  const { db, tally } = crawl;
  const { url, via, depth, merit } = sighting;
  const known = findAddress(db, url);
  if (known && !isOpenToChange(known, sighting)) return { address: known, isNew: false };

  const site = crawl.gate.sites.covering(url);
  const refusal = refusalFor(crawl, sighting, site);
  if (known) {
    if (!refusal) revise(crawl, known, sighting, site);
    return { address: known, isNew: false };
  }

  const fields = {
    url,
    via,
    depth,
    merit,
    requestUrl: sighting.requestUrl ?? null,
    siteId: (site ?? sighting.source).id,
  };
  if (refusal) {
    tally.rejection(refusal);
    return { address: insertAddress(db, { ...fields, ...refusal }), isNew: true };
  }
  const trust = trustIn(crawl, sighting);
  const address = insertAddress(db, {
    ...fields,
    priority: trust.kind === "steady" ? priorityOf(fields) : null,
  });
  if (trust.kind !== "steady") distrust(crawl, address, trust, site);
  return { address, isNew: true };
}

function isWeaker(via: Via, other: Via): boolean {
  return VIAS.indexOf(via) < VIAS.indexOf(other);
}

/** Whether a mention could change an address's standing or its place in the frontier. */
function isOpenToChange(known: Address, { via }: Sighting): boolean {
  if (known.unproven || known.reason === "transient") return true;
  if (known.fetchedAt !== null || known.ruleId !== null) return false;
  if (known.status === "queued" || known.reason === "out-of-scope") return true;
  // If only one link's markup said that it acts, a plain link shows that asking for it is harmless.
  if (known.reason === "unsafe-action") return known.detail === ACTS.detail;

  // Only a better mention overrules what was concluded from a poor one.
  const restsOnMention =
    ["nofollow-link", "redirect"].includes(known.via) ||
    ["trap", "budget"].includes(known.reason ?? "");
  return restsOnMention && isWeaker(known.via, viaForKnown(via));
}

/** An address is fresh only to the mention that first names it. */
function viaForKnown(via: Via): Via {
  return via === "fresh-link" ? "link" : via;
}

function refusalFor({ gate }: Crawl, sighting: Sighting, site: Site | undefined): Rejection | null {
  const { url, source, objection, mayExplore } = sighting;
  // Checked first, so that a site added later does not take over a link that acts.
  const doubt = gate.insistsOn(url) ? null : (gate.distrusts(url) ?? objection);
  const isWithinReach = site !== undefined || (mayExplore && source.hops > 0);
  if (isWithinReach || doubt?.reason === "unsafe-action") return doubt ?? null;
  return doubt?.reason === "proxy" || doubt?.reason === "unsupported-type" ? doubt : OUT_OF_SCOPE;
}

function trustIn({ gate }: Crawl, { url, trust }: Sighting): Trust {
  return trust && !gate.insistsOn(url) ? trust() : STEADY;
}

function revise(crawl: Crawl, known: Address, sighting: Sighting, site: Site | undefined): void {
  const { db } = crawl;
  const wasShutOut = known.status !== "queued" && known.documentId === null && !known.unproven;
  const trust = wasShutOut || known.unproven ? trustIn(crawl, sighting) : STEADY;
  if (trust.kind === "transient") return;

  const offered = viaForKnown(sighting.via);
  const via = isWeaker(known.via, offered) ? offered : known.via;
  const merit = meritWithFurtherLink(known.merit, sighting.merit);
  const rise = priorityOf({ via, merit }) - priorityOf(known);
  if (rise > 0 || via !== known.via) {
    const depth = Math.min(known.depth, sighting.depth);
    updateAddress(db, known, {
      via,
      merit,
      depth,
      priority: known.priority === null ? null : known.priority + rise,
    });
  }
  if (wasShutOut) {
    const siteId = (site ?? sighting.source).id;
    updateAddress(db, known, { siteId, status: "queued", reason: null, detail: null, dueAt: null });
  }
  if (trust.kind === "awaited") distrust(crawl, known, trust, site);
  else if (wasShutOut || known.unproven) prove(db, known);
}

function distrust(crawl: Crawl, address: Address, trust: Trust, site: Site | undefined): void {
  const { db } = crawl;
  if (trust.kind !== "awaited") {
    updateAddress(db, address, TRANSIENT);
    countTransientLink(db, address.hostId);
    crawl.tally.rejection(TRANSIENT);
    return;
  }
  if (!address.unproven) updateAddress(db, address, { unproven: 1 });
  for (const regionId of trust.regionIds) holdLink(db, regionId, address.id);
  if (trust.hopeful && site) followOnHope(crawl, address);
}

/** Queues a link that still awaits its verdict, so that the wait idles nothing. */
export function followOnHope({ db }: Crawl, address: Address): void {
  if (isKeptWaiting(address)) enqueue(db, address, priorityOf(address) - UNPROVEN_PENALTY);
}
