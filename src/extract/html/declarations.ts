import type { Attributes } from "./parse.js";

const MAX_EMBEDS = 50;
/** Of each repeatable declaration; no page means more. */
const MAX_REPEATS = 50;
const FEED_TYPE = /^application\/((rss|atom|rdf|feed)\+(xml|json))/i;

const JSON_INTERFACE = /\b(api|wp-json|rest_route|oembed|v\d)\b/i;

/** Where a tag stands: in which run, and whether inside `<noscript>` or the like. */
interface Place {
  run: number;
  isConcealed: boolean;
}

/** What a page says about itself in markup, addresses still unresolved. */
export class Declarations {
  title: string | null = null;
  base: string | null = null;
  language: string | null = null;
  canonical: string | null = null;
  readonly feeds: { href: string; title: string }[] = [];
  /** The first value of each meta tag, by its name in lower case. */
  readonly meta = new Map<string, string>();
  readonly refreshes: string[] = [];
  /** Those meant only for a browser without scripts. */
  readonly fallbackRefreshes: string[] = [];
  readonly robotsDirectives: string[] = [];
  readonly ratings: string[] = [];
  readonly embeds = new Set<string>();
  /** JSON-LD, unparsed. */
  readonly linkedData: string[] = [];
  /** Inline scripts short enough to be a bare redirect, and the body's `onload`. */
  readonly shortScripts: string[] = [];
  /** Machine-readable dates in the body, with the index of the run that each stands in. */
  readonly times: { value: string; label: string; run: number }[] = [];
  scriptTags = 0;
  hasPasswordField = false;

  /** Notes whatever a start tag declares. */
  read(name: string, attributes: Attributes, { run, isConcealed }: Place): void {
    switch (name) {
      case "html":
        this.language ??= attributes.get("lang") || attributes.get("xml:lang") || null;
        break;
      case "body":
        this.addScript(attributes.get("onload") ?? "");
        break;
      case "base":
        this.base ??= attributes.get("href") ?? null;
        break;
      case "meta":
        this.readMeta(attributes, isConcealed ? this.fallbackRefreshes : this.refreshes);
        break;
      case "link":
        this.readLink(attributes);
        break;
      case "input":
        this.hasPasswordField ||= attributes.get("type")?.toLowerCase() === "password";
        break;
      case "form":
        this.addEmbed(attributes.get("action"));
        break;
      case "script":
      case "frame":
      case "iframe":
        this.addEmbed(attributes.get("src"));
        break;
      case "time":
      case "abbr":
        this.readTime(
          attributes.get(name === "time" ? "datetime" : "title"),
          name,
          attributes,
          run,
        );
        break;
    }
  }

  addScript(code: string): void {
    if (code !== "" && code.length < 2000) addRepeat(this.shortScripts, code);
  }

  private addEmbed(address: string | undefined): void {
    if (address && this.embeds.size < MAX_EMBEDS) this.embeds.add(address);
  }

  private readMeta(attributes: Attributes, refreshes: string[]): void {
    const content = attributes.get("content")?.trim();
    if (!content) return;
    for (const key of ["name", "property", "http-equiv", "itemprop"]) {
      const name = attributes.get(key)?.trim().toLowerCase();
      if (!name) continue;
      if (name === "refresh" && key === "http-equiv") addRepeat(refreshes, content);
      else if (name === "robots" || name === "byway") addRepeat(this.robotsDirectives, content);
      else if (name === "rating" || name === "pics-label") addRepeat(this.ratings, content);
      else if (!this.meta.has(name)) this.meta.set(name, content);
    }
  }

  private readLink(attributes: Attributes): void {
    const href = attributes.get("href");
    if (!href) return;
    const relations = (attributes.get("rel") ?? "").toLowerCase().split(/\s+/);
    if (relations.includes("canonical")) this.canonical ??= href;
    const isAlternate = relations.includes("alternate") || relations.includes("feed");
    const type = attributes.get("type")?.trim() ?? "";
    // JSON Feed 1.0 is plain JSON, as are the records of a page that blogs offer to programs.
    const isJsonFeed = /^application\/json\b/i.test(type) && !JSON_INTERFACE.test(href);
    if (isAlternate && (FEED_TYPE.test(type) || isJsonFeed)) {
      addRepeat(this.feeds, { href, title: attributes.get("title") ?? "" });
    }
  }

  private readTime(value: string | undefined, tag: string, attributes: Attributes, run: number) {
    if (!value) return;
    const pubdate = attributes.get("pubdate") === undefined ? "" : "published";
    const label = `${attributes.get("itemprop") ?? ""} ${attributes.get("class") ?? ""} ${pubdate}`;
    if (tag === "time" || /published/i.test(label)) addRepeat(this.times, { value, label, run });
  }
}

function addRepeat<T>(list: T[], value: T): void {
  if (list.length < MAX_REPEATS) list.push(value);
}
