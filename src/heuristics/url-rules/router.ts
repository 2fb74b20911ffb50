import { noteDocumentChanged } from "../../index/entries.js";
import { attachAddresses, settleDocument } from "../../pages/identity.js";
import { retireAddress } from "../../pages/retire.js";
import { DAY } from "../../platform/time.js";
import {
  type Address,
  findAddress,
  getAddress,
  insertAddress,
  updateAddress,
} from "../../store/addresses.js";
import type { Database } from "../../store/database.js";
import { enqueue, priorityOf } from "../../store/frontier.js";
import {
  findRepresentative,
  type StoredRule,
  saveRepresentative,
  updateRule,
} from "../../store/rules.js";
import { describeRule } from "../../urls/describe-rule.js";
import { applyRule } from "../../urls/rules.js";
import { skipped } from "../../urls/standing.js";
import type { Fieldwork } from "../look.js";
import type { RuleBook } from "./rule-book.js";
import type { RuleTester } from "./tester.js";

/** Hosts that differ often share a few pages, such as a licence, so a mirror is tested again at once. */
const FIRST_MIRROR_CHECKS = 2;

/** Applies the rules to an address as it leaves the frontier. */
export class RuleRouter {
  private readonly mirrorChecks = new Map<number, number>();

  constructor(
    private readonly field: Fieldwork,
    private readonly book: RuleBook,
    private readonly tester: RuleTester,
  ) {}

  /** Tells whether a rule has dealt with the address, so that it needs no request. */
  async hides(address: Address): Promise<boolean> {
    const { db, write } = this.field;
    for (const rule of this.book.rulesFor(address.url)) {
      const effect = applyRule(rule.rule, address.url);
      if (!effect) continue;
      if (effect.kind === "trap") {
        write(() => hideTrap(db, address, rule));
        return true;
      }
      const targetUrl =
        effect.kind === "rewrite" ? effect.url : this.representative(rule, effect.key, address);
      if (targetUrl === null) continue;

      const target = findAddress(db, targetUrl);
      if (target && (isOffLimits(target) || leadsBackTo(db, target, address))) continue;
      const isInDoubt =
        this.isSpotCheckDue(rule, address) || (target?.status === "dead" && !isNoiseOnly(rule));
      if (isInDoubt && !(await this.tester.holds(rule, address.url, targetUrl))) continue;
      write(() => hideAlias(db, address, rule, targetUrl));
      return true;
    }
    return false;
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
    const { db, write } = this.field;
    const current = findRepresentative(db, rule.id, key);
    if (
      current &&
      current.id !== address.id &&
      current.status !== "dead" &&
      !isOffLimits(current)
    ) {
      return current.url;
    }
    write(() => saveRepresentative(db, rule.id, key, address.id));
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

function hideTrap(db: Database, address: Address, rule: StoredRule): void {
  const detail = `Rule ${rule.id} was learnt for this site: ${describeRule(rule.rule, rule.host)}.`;
  retireAddress(db, address, skipped("trap", detail));
  updateAddress(db, address, { ruleId: rule.id, priority: null, dueAt: null });
  updateRule(db, rule, { saved: rule.saved + 1 });
}

function hideAlias(db: Database, address: Address, rule: StoredRule, targetUrl: string): void {
  const { siteId, via, depth, merit, documentId } = address;
  const target =
    findAddress(db, targetUrl) ??
    insertAddress(db, { url: targetUrl, siteId, via, depth, merit, priority: priorityOf(address) });
  const history = { fetchedAt: address.fetchedAt, intervalDays: address.intervalDays };
  const wasShown = address.status === "indexed";
  updateAddress(db, address, {
    status: "alias",
    reason: "rule",
    detail: null,
    priority: null,
    dueAt: null,
    ruleId: rule.id,
    aliasOf: target.id,
    unproven: 0,
  });
  updateRule(db, rule, { saved: rule.saved + 1 });

  const isUntried = target.fetchedAt === null && target.status === "queued";
  // A page fetched before the rule was known only changes its name. Another host must prove it.
  if (wasShown && isUntried && documentId !== null && rule.rule.kind !== "mirror") {
    const dueAt = (history.fetchedAt ?? 0) + history.intervalDays * DAY;
    updateAddress(db, target, { ...history, status: "indexed", priority: null, dueAt });
    attachAddresses(db, [target], documentId);
  } else if (target.documentId !== null) attachAddresses(db, [address], target.documentId);
  else if (isUntried) enqueue(db, target);
  // Settling weighs every address of the page, so it is done only when the shown one is at stake.
  if (address.documentId === null) return;
  if (wasShown) settleDocument(db, address.documentId);
  else noteDocumentChanged(db, address.documentId);
}
