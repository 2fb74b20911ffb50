import { randomUUID } from "node:crypto";
import type { Retrieval } from "../fetch/retrieval.js";
import {
  folderProbePlace,
  type ProbePlace,
  queryProbePlace,
} from "../heuristics/soft-404/probe-places.js";
import { type Answer, matchesProbe, mentionsNotFound } from "../heuristics/soft-404/verdict.js";
import type { ReadPage } from "../pages/page.js";
import { partsOf } from "../urls/parts.js";
import { isFrontPage } from "../urls/scope.js";

/**
 * The soft-404 probe for a lone address. Its answers last one run and are kept from the crawler's,
 * which a night of maintenance would otherwise mislead for a month.
 */
export class Soft404Test {
  private readonly answers = new Map<string, Promise<Answer | null>>();

  constructor(private readonly look: (url: string) => Promise<Retrieval>) {}

  /** Whether the page that `url` led to is what its site, or the site it moved to, gives for anything. */
  async fails(url: string, finalUrl: string, { title, prose }: ReadPage): Promise<boolean> {
    if (await this.failsAt({ url, finalUrl, title, prose })) return true;
    return finalUrl !== url && this.failsAt({ url: finalUrl, finalUrl, title, prose });
  }

  private async failsAt(answer: Answer): Promise<boolean> {
    const { url, finalUrl } = answer;
    const { path, query } = partsOf(url);
    const saysNotFound = mentionsNotFound(answer);
    const matchesAt = async (place: ProbePlace): Promise<boolean> => {
      const probe = await this.answerAt(place);
      return probe !== null && matchesProbe(answer, probe);
    };
    const placeFor = (isSuspect: boolean, neighbours: number): ProbePlace =>
      folderProbePlace(url, { folder: "/", isSuspect, countUnder: () => neighbours });

    if (query !== "" && saysNotFound && (await matchesAt(queryProbePlace(url)))) return true;
    if (isFrontPage(url, "/")) return false;
    const [top, section, folder] = [
      placeFor(false, 0),
      placeFor(true, 0),
      placeFor(true, Infinity),
    ];
    if (!(await matchesAt(section))) return saysNotFound && matchesAt(folder);
    // Otherwise it may be a real page that ignores the end of its address.
    return saysNotFound || partsOf(finalUrl).path !== path || matchesAt(top);
  }

  private answerAt(place: ProbePlace): Promise<Answer | null> {
    const answer = this.answers.get(place.key) ?? this.probe(place);
    this.answers.set(place.key, answer);
    return answer;
  }

  private async probe(place: ProbePlace): Promise<Answer | null> {
    // It starts with a letter, since many sites read leading digits as an id and ignore the rest.
    const url = place.addressFor(`x${randomUUID().slice(-12)}`);
    const got = await this.look(url);
    if (got.kind !== "page") return null;
    return { url, finalUrl: got.finalUrl, title: got.page.title, prose: got.page.prose };
  }
}
