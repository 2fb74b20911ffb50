import { randomInt } from "node:crypto";
import type { ReadPage } from "../../pages/page.js";
import { DAY, MINUTE } from "../../platform/time.js";
import { countAddressesUnder, fetchedUnder } from "../../store/addresses.js";
import { hostIdFor } from "../../store/hosts.js";
import { findProbe, saveProbe } from "../../store/probes.js";
import { ownerDomain } from "../../urls/domain.js";
import { partsOf } from "../../urls/parts.js";
import { dead, type Rejection } from "../../urls/standing.js";
import type { Fieldwork } from "../look.js";
import { folderProbePlace, type ProbePlace, queryProbePlace } from "./probe-places.js";
import { type Answer, matchesProbe, mentionsNotFound, type ProbeAnswer } from "./verdict.js";

export const SOFT_404 = dead(
  "soft-404",
  "The site gives the same answer for an address that cannot exist, so there is no such page.",
);

const PROBE_LIFE_MS = 30 * DAY;
const UNCLEAR_PROBE_LIFE_MS = DAY / 2;
const FRESH_PROBE_MS = MINUTE;
/** Error pages are seldom longer, so a longer page needs no probe of its own folder. */
const SUSPECT_WORDS = 200;
/** So short a page is more likely an error than a real page that ignores the end of its address. */
const BARE_WORDS = 40;

export interface ProbedPage {
  url: string;
  finalUrl: string;
  page: ReadPage;
  /** The top folder of its site. */
  folder: string;
  /** The page has changed so much that the site's ways may have too. */
  wantsFreshProbe: boolean;
}

/** Finds pages that only pretend to exist, by asking for a sibling that cannot. */
export class Probes {
  /** Folders that have been counted up to the limit, and so need no counting again. */
  private readonly fullFolders = new Set<string>();
  /** Probes under way, which every page that is being judged meanwhile shares. */
  private readonly awaited = new Map<string, Promise<ProbeAnswer>>();

  constructor(private readonly field: Fieldwork) {}

  async refuseSoft404(probed: ProbedPage): Promise<Rejection | null> {
    const { url, finalUrl, page, folder } = probed;
    const answer: Answer = { url, finalUrl, title: page.title, prose: page.prose };
    const saysNotFound = mentionsNotFound(answer);
    const looksLikeError = saysNotFound || page.wordCount < BARE_WORDS;
    const matchesAt = async (place: ProbePlace): Promise<boolean> => {
      const probe = await this.answerAt(place, probed);
      return probe.kind === "page" && matchesProbe(answer, probe);
    };

    const isSuspect = saysNotFound || page.wordCount < SUSPECT_WORDS || finalUrl !== url;
    const countUnder = (prefix: string, limit: number): number => this.countUnder(prefix, limit);
    const place = folderProbePlace(url, { folder, isSuspect, countUnder });
    if (await matchesAt(place)) {
      if (!place.isThin || looksLikeError) return SOFT_404;
      const top = folderProbePlace(url, { folder, isSuspect: false, countUnder: () => 0 });
      return (await matchesAt(top)) ? SOFT_404 : null;
    }
    const queryMayPick =
      partsOf(url).query !== "" && (saysNotFound || (looksLikeError && this.queryPicksPage(url)));
    return queryMayPick && (await matchesAt(queryProbePlace(url))) ? SOFT_404 : null;
  }

  private countUnder(prefix: string, limit: number): number {
    if (this.fullFolders.has(prefix)) return limit;
    const count = countAddressesUnder(this.field.db, prefix, limit);
    if (count === limit) this.fullFolders.add(prefix);
    return count;
  }

  /** Whether other queries on this path have given different pages. */
  private queryPicksPage(url: string): boolean {
    const { origin, path } = partsOf(url);
    const siblings = fetchedUnder(this.field.db, `${origin}${path}?`, 20);
    return new Set(siblings.map((sibling) => sibling.documentId)).size >= 2;
  }

  private async answerAt(place: ProbePlace, probed: ProbedPage): Promise<ProbeAnswer> {
    const { db, write } = this.field;
    const hostId = write(() => hostIdFor(db, partsOf(probed.url).host));
    const stored = findProbe(db, hostId, place.key);
    if (stored) {
      const life = stored.answer.kind === "unclear" ? UNCLEAR_PROBE_LIFE_MS : PROBE_LIFE_MS;
      const maxAge = probed.wantsFreshProbe ? FRESH_PROBE_MS : life;
      if (Date.now() - stored.probedAt < maxAge) return stored.answer;
    }
    const key = `${hostId} ${place.key}`;
    const answer =
      this.awaited.get(key) ??
      this.probe(hostId, place, probed).finally(() => this.awaited.delete(key));
    this.awaited.set(key, answer);
    return answer;
  }

  private async probe(hostId: number, place: ProbePlace, probed: ProbedPage): Promise<ProbeAnswer> {
    const { db, write, look } = this.field;
    const url = place.addressFor(impossibleName());
    const got = await look(url, { alsoDomain: ownerDomain(probed.finalUrl) });
    let answer: ProbeAnswer = { kind: "unclear" };
    if (got.kind === "stopped" && got.rejection.reason === "not-found")
      answer = { kind: "hard-404" };
    if (got.kind === "page") {
      answer = {
        kind: "page",
        url,
        finalUrl: got.finalUrl,
        title: got.page.title,
        prose: got.page.prose,
      };
    }
    write(() => saveProbe(db, hostId, place.key, { answer, probedAt: Date.now() }));
    return answer;
  }
}

/** Starts with a letter, since many sites read leading digits as an id and ignore the rest. */
function impossibleName(): string {
  const alphabet = "bcdfghjkmnpqrstvwxz";
  return Array.from({ length: 14 }, () => alphabet[randomInt(alphabet.length)]).join("");
}
