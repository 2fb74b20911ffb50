import { textOf } from "../../pages/store-page.js";
import { type Address, addressesOfDocument, fetchedUnder, hopsOf } from "../../store/addresses.js";
import type { Database } from "../../store/database.js";
import { documentAt, getDocument } from "../../store/documents.js";
import type { StoredRule } from "../../store/rules.js";
import { type Difference, soleDifference } from "../../urls/difference.js";
import { partsOf, withoutParameters } from "../../urls/parts.js";
import { type Hop, isFarmHop } from "../../urls/redirects.js";
import { type ParameterRule, repeatedSegments, withoutReescaping } from "../../urls/rules.js";
import { isCopy } from "../duplicates/copies.js";
import type { Look } from "../look.js";
import {
  type Finding,
  inferMirror,
  inferRepeat,
  inferRule,
  type Observation,
} from "./inference.js";
import type { RuleBook } from "./rule-book.js";

/** Addresses of one origin that are weighed for and against a rule. */
const MAX_OBSERVATIONS = 4000;
const MAX_COPIES_COMPARED = 20;
/** Where copies keep coming and no rule holds, the evidence is weighed again only now and then. */
const EAGER_ATTEMPTS = 20;
const LATER_ATTEMPT_EVERY = 25;

export interface RuleNews {
  learnt(rule: StoredRule): void;
  dropped(rule: StoredRule): void;
}

/** Draws rules from pages that turned up under more than one address. */
export class RuleLearner {
  private readonly attempts = new Map<string, number>();

  constructor(
    private readonly db: Database,
    private readonly look: Look,
    private readonly book: RuleBook,
    private readonly news: RuleNews,
  ) {}

  /** Weighs the evidence after `address` has been found to give the document of another. */
  async learnFrom(address: Address, documentId: number): Promise<void> {
    const { db } = this;
    for (const hop of hopsOf(address).filter(isFarmHop)) this.learnFarm(hop);

    const copies = addressesOfDocument(db, documentId)
      .filter(
        (other) => other.id !== address.id && other.ruleId === null && other.fetchedAt !== null,
      )
      .slice(0, MAX_COPIES_COMPARED);
    for (const copy of copies) {
      const difference = soleDifference(address.url, copy.url);
      if (difference) return this.weigh(address.url, copy.url, difference, documentId);
    }
    for (const segment of copies.length > 0 ? new Set(repeatedSegments(address.url)) : []) {
      this.adopt(address.url, inferRepeat(segment, this.observations(address.url)));
    }
  }

  private async weigh(
    url: string,
    copy: string,
    difference: Difference,
    documentId: number,
  ): Promise<void> {
    if (withoutReescaping(url) === withoutReescaping(copy)) {
      return this.adopt(url, { rule: { kind: "escapes" }, evidence: [[copy, url]] });
    }
    if (!this.isWorthWeighing(url, difference)) return;
    if (difference.kind === "origin") return this.learnMirror([url, copy], documentId);

    const finding = inferRule(url, difference, this.observations(url));
    if (!finding || this.book.isSettled(partsOf(url).host, finding.rule)) return;
    if (finding.rule.kind === "parameters") {
      finding.rule.removable = await this.worksWithout(finding.rule, url, documentId);
    }
    this.adopt(url, finding);
  }

  /** The origin that the page is shown under is the one to keep. */
  private learnMirror(urls: [string, string], documentId: number): void {
    const main = partsOf(getDocument(this.db, documentId)?.url ?? urls[0]).origin;
    const mirror = urls.find((url) => partsOf(url).origin !== main);
    if (!mirror) return;
    const observations = [...this.observations(`${main}/`), ...this.observations(mirror)];
    this.adoptMirror(inferMirror(partsOf(mirror).origin, main, observations));
  }

  private learnFarm({ from, to }: Hop): void {
    const rule = {
      kind: "mirror",
      origin: partsOf(to).origin,
      main: partsOf(from).origin,
    } as const;
    this.adoptMirror({ rule, evidence: [[from, to]] });
  }

  private adoptMirror(finding: Finding | null): void {
    if (finding?.rule.kind !== "mirror") return;
    const { origin, main } = finding.rule;
    if (this.book.isSettled(partsOf(`${origin}/`).host, finding.rule)) return;
    // The site has turned round, and keeping both rules would send addresses in a circle.
    for (const stored of this.book.rulesFor(`${main}/`)) {
      if (stored.rule.kind !== "mirror" || stored.rule.origin !== main) continue;
      this.db.transaction(() => this.book.drop(stored, "crawler"));
      this.news.dropped(stored);
    }
    this.adopt(`${origin}/`, finding);
  }

  private async worksWithout(
    rule: ParameterRule,
    url: string,
    documentId: number,
  ): Promise<boolean> {
    const { db, look } = this;
    const bare = withoutParameters(url, rule.names);
    if (documentAt(db, bare)?.id === documentId) return true;
    const got = await look(bare);
    const document = getDocument(db, documentId);
    return got.kind === "page" && document !== undefined && isCopy(got.page, textOf(db, document));
  }

  private adopt(url: string, finding: Finding | null): void {
    const { host } = partsOf(url);
    if (!finding || this.book.isSettled(host, finding.rule)) return;
    this.news.learnt(
      this.db.transaction(() => this.book.add({ ...finding, host, author: "crawler" })),
    );
  }

  private isWorthWeighing(url: string, difference: Difference): boolean {
    const key = `${partsOf(url).host} ${JSON.stringify(difference)}`;
    const attempt = (this.attempts.get(key) ?? 0) + 1;
    this.attempts.set(key, attempt);
    return attempt <= EAGER_ATTEMPTS || attempt % LATER_ATTEMPT_EVERY === 0;
  }

  private observations(url: string): Observation[] {
    return fetchedUnder(this.db, `${partsOf(url).origin}/`, MAX_OBSERVATIONS);
  }
}
