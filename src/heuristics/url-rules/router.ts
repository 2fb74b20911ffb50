import * as frontier from "../../frontier/frontier.js";
import { priorityOf } from "../../frontier/priority.js";
import { noteDocumentChanged } from "../../index/entries.js";
import { attachAddresses, settleDocument } from "../../pages/identity.js";
import { withdrawPage } from "../../pages/withdraw.js";
import { type Address, findAddress, getAddress } from "../../store/addresses.js";
import type { Database } from "../../store/database.js";
import {
  findRepresentative,
  type StoredRule,
  saveRepresentative,
  updateRule,
} from "../../store/rules.js";
import { describeRule } from "../../urls/describe-rule.js";
import { applyRule } from "../../urls/rules.js";
import { skipped } from "../../urls/standing.js";
import type { RuleBook } from "./rule-book.js";
import type { RuleTester } from "./tester.js";

/** Hosts that differ often share a few pages, such as a licence, so a mirror is tested again at once. */
const FIRST_MIRROR_CHECKS = 2;

/** A rule that makes a request needless: the address stands for another, or else is a trap. */
export interface RuleMatch {
  rule: StoredRule;
  targetUrl: string | null;
}

/** Applies the rules to an address as it leaves the frontier. */
export class RuleRouter {
  private readonly mirrorChecks = new Map<number, number>();

  constructor(
    private readonly db: Database,
    private readonly book: RuleBook,
    private readonly tester: RuleTester,
  ) {}

  async match(address: Address): Promise<RuleMatch | null> {
    const { db } = this;
    for (const rule of this.book.rulesFor(address.url)) {
      const effect = applyRule(rule.rule, address.url);
      if (!effect) continue;
      if (effect.kind === "trap") return { rule, targetUrl: null };
      const targetUrl =
        effect.kind === "rewrite" ? effect.url : this.representative(rule, effect.key, address);
      if (targetUrl === null) continue;

      const target = findAddress(db, targetUrl);
      if (target && (isOffLimits(target) || leadsBackTo(db, target, address))) continue;
      const isInDoubt =
        this.isSpotCheckDue(rule, address) || (target?.status === "dead" && !isNoiseOnly(rule));
      if (isInDoubt && !(await this.tester.holds(rule, address.url, targetUrl))) continue;
      return { rule, targetUrl };
    }
    return null;
  }

  /** A rule is put to the test as it hides its 4th, 16th, 64th... address. */
  private isSpotCheckDue(rule: StoredRule, address: Address): boolean {
    const checks = this.mirrorChecks.get(rule.id) ?? 0;
    // A farm's rule rests on one redirect, which the site itself made.
    const isInferredMirror = rule.rule.kind === "mirror" && rule.evidence.length > 1;
    if (isInferredMirror && address.fetchedAt === null && checks < FIRST_MIRROR_CHECKS) {
      this.mirrorChecks.set(rule.id, checks + 1);
      return true;
    }
    return rule.saved > 0 && Number.isInteger(Math.log2(rule.saved + 1) / 2);
  }

  /** The address that stands for a group, or null if this one is to: the first, or the first alive. */
  private representative(rule: StoredRule, key: string, address: Address): string | null {
    const { db } = this;
    const current = findRepresentative(db, rule.id, key);
    if (
      current &&
      current.id !== address.id &&
      current.status !== "dead" &&
      !isOffLimits(current)
    ) {
      return current.url;
    }
    db.transaction(() => saveRepresentative(db, rule.id, key, address.id));
    return null;
  }
}

/** Each of a session's many spellings of one dead link need not be tried. */
function isNoiseOnly({ rule }: StoredRule): boolean {
  return rule.kind === "parameters" && rule.randomOnly;
}

/** An address that may not be fetched cannot stand for one that may. */
function isOffLimits({ reason }: Address): boolean {
  return reason === "robots" || reason === "out-of-scope" || reason === "transient";
}

function leadsBackTo(db: Database, target: Address, address: Address): boolean {
  let next: Address | undefined = target;
  while (next && next.id !== address.id) {
    next = next.aliasOf === null ? undefined : getAddress(db, next.aliasOf);
  }
  return next !== undefined;
}

/** Needs an open transaction. */
export function hideByRule(db: Database, address: Address, { rule, targetUrl }: RuleMatch): void {
  updateRule(db, rule, { saved: rule.saved + 1 });
  if (targetUrl === null) hideTrap(db, address, rule);
  else hideAlias(db, address, rule, targetUrl);
}

function hideTrap(db: Database, address: Address, rule: StoredRule): void {
  const detail = `Rule ${rule.id} was learnt for this site: ${describeRule(rule.rule, rule.host)}.`;
  withdrawPage(db, address, skipped("trap", detail));
  frontier.hideAsTrap(db, address, rule.id);
}

function hideAlias(db: Database, address: Address, rule: StoredRule, targetUrl: string): void {
  const { siteId, via, depth, merit, documentId } = address;
  const priority = priorityOf(address);
  const target = frontier.findOrAdd(db, { url: targetUrl, siteId, via, depth, merit, priority });
  const wasShown = address.status === "indexed";
  frontier.hideAsAlias(db, address, rule.id, target);

  const isUntried = target.fetchedAt === null && target.status === "queued";
  // A page fetched before the rule was known only changes its name. Another host must prove it.
  if (wasShown && isUntried && documentId !== null && rule.rule.kind !== "mirror") {
    frontier.takeOver(db, target, address);
    attachAddresses(db, [target], documentId);
  } else if (target.documentId !== null) attachAddresses(db, [address], target.documentId);
  else if (isUntried) frontier.enqueue(db, target);
  // Settling weighs every address of the page, so it is done only when the shown one is at stake.
  if (address.documentId === null) return;
  if (wasShown) settleDocument(db, address.documentId);
  else noteDocumentChanged(db, address.documentId);
}
