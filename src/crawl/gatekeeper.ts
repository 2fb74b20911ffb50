import { MAX_URL_LENGTH } from "../fetch/limits.js";
import { TOO_LONG } from "../fetch/retriever.js";
import { isActionAddress } from "../heuristics/actions/actions.js";
import { unreadableExtension } from "../heuristics/files/file-types.js";
import { isRunawayPath } from "../heuristics/traps/repeating-paths.js";
import { RuleBook } from "../heuristics/url-rules/rule-book.js";
import { blockedBy } from "../sites/blocking.js";
import { SiteMap } from "../sites/site-map.js";
import { skippedByRule } from "../sites/user-rules.js";
import type { Database } from "../store/database.js";
import { listPatterns } from "../store/host-preferences.js";
import { listSites, type Site } from "../store/sites.js";
import { outsideVersion } from "../store/space.js";
import { matchesHostPattern } from "../urls/patterns.js";
import { type Rejection, skipped } from "../urls/standing.js";

export const ACTS = skipped(
  "unsafe-action",
  "Following it would do something, such as delete, vote or log out.",
);
const RUNAWAY = skipped("trap", "Its path repeats itself, as a broken relative link's does.");

/** What the user has said may be crawled, kept up to date while they change it. */
export class Gatekeeper {
  sites = new SiteMap([]);
  readonly rules: RuleBook;
  private blocks: string[] = [];
  private version = -1;

  constructor(
    private readonly db: Database,
    private readonly isWanted: (site: Site) => boolean,
  ) {
    this.rules = new RuleBook(db);
    this.refresh();
  }

  /** Reloads if another connection has written. Tells whether one had. */
  refresh(): boolean {
    const version = outsideVersion(this.db);
    if (version === this.version) return false;
    this.version = version;
    this.sites = new SiteMap(listSites(this.db));
    this.blocks = listPatterns(this.db, "block");
    this.rules.reload();
    return true;
  }

  /** Whether this crawl works on a site. One that was explored or imported goes with its parent. */
  isActive(site: Site | undefined): site is Site {
    if (!site || site.paused) return false;
    const parent = site.parentId === null ? undefined : this.sites.get(site.parentId);
    if (parent?.paused) return false;
    return parent ? this.isWanted(site) || this.isActive(parent) : this.isWanted(site);
  }

  /** The user's block or rule against an address, or null. */
  forbids(url: string): Rejection | null {
    const pattern = this.blocks.find((blocked) => matchesHostPattern(url, blocked));
    if (pattern) return blockedBy(pattern);
    const rule = this.rules.usersPatternFor(url);
    return rule?.rule.kind === "skip" ? skippedByRule(rule) : null;
  }

  /** Whether the user's own rule puts an address beyond every heuristic. */
  insistsOn(url: string): boolean {
    return this.rules.usersPatternFor(url)?.rule.kind === "allow";
  }

  /** What the spelling of an address alone says against fetching it, or null. */
  distrusts(url: string): Rejection | null {
    if (url.length > MAX_URL_LENGTH) return TOO_LONG;
    if (this.insistsOn(url)) return null;
    const extension = unreadableExtension(url);
    if (extension) {
      return skipped("unsupported-type", `A ${extension} file holds no text that Byway reads.`);
    }
    if (isActionAddress(url)) return ACTS;
    return isRunawayPath(url) ? RUNAWAY : null;
  }
}
