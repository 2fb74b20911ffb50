import type { RedirectPath } from "../fetch/fetcher.js";
import { privateAddress } from "../fetch/network-errors.js";
import { isPrivateName } from "../fetch/private-addresses.js";
import { passingProbeMemory } from "../heuristics/soft-404/probe-memory.js";
import { Prober, SOFT_404 } from "../heuristics/soft-404/prober.js";
import { recogniseNotice } from "../heuristics/walls/notices.js";
import type { ReadPage } from "../pages/page.js";
import type { FetchedPage, WebSession } from "../pages/web-session.js";
import { isoTime } from "../platform/time.js";
import { blockedBy } from "../sites/blocking.js";
import type { Database } from "../store/database.js";
import { listPatterns } from "../store/host-preferences.js";
import { findHost } from "../store/hosts.js";
import type { WatchOrder } from "../store/watches.js";
import { normaliseUrl } from "../urls/normalise.js";
import { matchesHostPattern } from "../urls/patterns.js";
import { isPermanent } from "../urls/redirects.js";
import { isFrontPage } from "../urls/scope.js";
import { failed, type Rejection } from "../urls/standing.js";
import { type Fault, type Finding, faultBehind } from "./finding.js";
import { comparable, hasPhrase } from "./phrases.js";

type Phrases = Pick<WatchOrder, "expect" | "reject">;

/** A page with scripts and fewer characters than this is the shell of an app, whatever its address. */
const APP_SHELL_CHARACTERS = 100;

/** Looks at links as a visitor would find them, and stores nothing. */
export class Inspector {
  private readonly prober = new Prober(passingProbeMemory(), (url) => this.look(url));

  constructor(
    private readonly db: Database,
    private readonly web: WebSession,
  ) {}

  async inspect(address: string, phrases: Phrases): Promise<Finding> {
    const url = normaliseUrl(address) ?? address;
    const got = await this.look(address);
    const fault = await this.faultIn(got, url, phrases);
    return fault ?? { kind: "sound", target: permanentTarget(got, url) };
  }

  /** Why an address may not be asked for on behalf of the watched `host`, or null. */
  forbids(url: string, host = new URL(url).host): Rejection | null {
    const pattern = listPatterns(this.db, "block").find((each) => matchesHostPattern(url, each));
    if (pattern) return blockedBy(pattern);
    const asked = new URL(url);
    if (asked.host !== host && isPrivateName(asked.hostname)) return privateAddress(asked.host);
    const notBefore = findHost(this.db, asked.host)?.notBefore ?? 0;
    return notBefore > Date.now() ? askedToWait(asked.host, notBefore) : null;
  }

  private look(address: string): Promise<FetchedPage> {
    const url = Object.assign(new URL(address), { hash: "" });
    return this.web.fetchPage(url.href, { vet: (next) => this.forbids(next, url.host) });
  }

  private async faultIn(got: FetchedPage, url: string, phrases: Phrases): Promise<Fault | null> {
    if (got.kind === "not-modified") return null;
    if (got.kind === "postponed") {
      return faultBehind({ kind: "stopped", rejection: askedToWait(got.host, got.until) });
    }
    if (got.kind === "stopped")
      return faultBehind(got) ?? unreadable(phrases, got.rejection.detail);

    const { page, finalUrl } = got;
    if (page.type === "pdf") return phraseFault(page, phrases);
    const notice = recogniseNotice(page, finalUrl);
    if (notice) return { kind: notice.reason === "maintenance" ? "down" : "missing", ...notice };
    const { scriptTags, textLength } = page.measures;
    const isAppShell = scriptTags > 0 && textLength < APP_SHELL_CHARACTERS;
    const staysPut = new URL(finalUrl).pathname === new URL(url).pathname;
    if (!(isAppShell && staysPut) && (await this.isSoft404(url, finalUrl, page))) {
      return { kind: "missing", reason: SOFT_404.reason, detail: SOFT_404.detail };
    }
    const fault = phraseFault(page, phrases);
    return isAppShell && fault?.reason === "expected-text"
      ? unreadable(phrases, "It has next to no text without its scripts, which Byway does not run.")
      : fault;
  }

  /** Whether the page is what its site, or the site that it moved to, gives for anything. */
  private async isSoft404(start: string, finalUrl: string, page: ReadPage): Promise<boolean> {
    for (const url of new Set([start, finalUrl])) {
      const probed = { url, finalUrl, page, folder: "/", isSuspect: true };
      if (!isFrontPage(url) && (await this.prober.isSoft404(probed))) return true;
    }
    return false;
  }
}

function askedToWait(host: string, until: number): Rejection {
  return failed("refused", `${host} asks not to be visited again before ${isoTime(until)}.`);
}

function unreadable({ expect, reject }: Phrases, cause: string): Fault | null {
  if (expect.length + reject.length === 0) return null;
  const detail = `It answers, but your phrases cannot be looked for. ${cause}`;
  return { kind: "refused", reason: "unreadable", detail };
}

function phraseFault(page: ReadPage, { expect, reject }: Phrases): Fault | null {
  if (expect.length + reject.length === 0) return null;
  const text = comparable([page.title, page.text, page.otherText].join("\n"));
  const unwanted = reject.find((phrase) => hasPhrase(text, phrase));
  if (unwanted !== undefined) {
    return { kind: "missing", reason: "rejected-text", detail: `The page says "${unwanted}".` };
  }
  const absent = expect.find((phrase) => !hasPhrase(text, phrase));
  if (absent === undefined) return null;
  return { kind: "missing", reason: "expected-text", detail: `The page does not say "${absent}".` };
}

/** Where the permanent moves at the start of a journey end. What follows a temporary one may change. */
function permanentTarget({ hops, finalSpelling }: RedirectPath, start: string): string | null {
  const firstTemporary = hops.findIndex((hop) => !isPermanent(hop));
  const target = hops[firstTemporary]?.from ?? finalSpelling;
  return normaliseUrl(target) === start ? null : target;
}
