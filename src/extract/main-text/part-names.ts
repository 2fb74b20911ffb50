import { detached, wordSet } from "../../platform/strings.js";

/** What a part of a page is for, going by what authors call it. */
export type Purpose = "content" | "furniture" | "aside" | "comments" | "frame";

export interface Naming {
  purpose: Purpose;
  /** The word, tag or role that says so. */
  word: string;
  /** The name says nothing else (`footer`), unlike one that may be a wrapper's (`above-footer`). */
  isPlain: boolean;
}

const WORDS: [Purpose, ReadonlySet<string>][] = [
  [
    "frame",
    wordSet(`nav navbar navigation navi navheader navfooter menu menubar submenu mainmenu topnav
      subnav sidenav footer foot masthead breadcrumb breadcrumbs crumbs pagination pager paging
      toolbar topbar cookie cookies consent gdpr modal popup copyright colophon legal imprint impressum fusszeile skip toc`),
  ],
  ["comments", wordSet("comment comments commentlist disqus respond replies kommentar kommentare")],
  [
    "aside",
    wordSet(`sidebar aside related relatedposts recommended recommendations popular trending teaser
      teasers promo newsletter subscribe subscription signup bio widget rail cta donate`),
  ],
  [
    "furniture",
    wordSet(`share sharing shares sharedaddy social ad ads advert advertisement advertising sponsor
      sponsored banner caption credit credits byline author authors meta metadata postmetadata tags
      categories date timestamp dateline print rating gallery slideshow carousel login search
      disclaimer disclosure nocontent noprint prev next header btn button`),
  ],
  ["content", wordSet(`content main article post entry story body text maincontent articlebody`)],
];
/** Alone it means the footer; in a longer name it is only a position. */
const BOTTOM: Naming = { purpose: "frame", word: "bottom", isPlain: false };
/** Words that add nothing to a name: `site-footer` is as plain as `footer`. */
const FILLERS = wordSet(`site page main global primary the top bottom left right area wrap wrapper
  container section list box block bar inner id js`);
/** A class that starts so describes the element's state or subject, not its purpose. */
const MODIFIERS = wordSet(
  "has no not with without is tag category format type status show hide above",
);

export const isElse = (naming: Naming | null | undefined): naming is Naming =>
  naming != null && naming.purpose !== "content";

function readNames(attribute: string): Naming | null {
  let best: Naming | null = null;
  for (const name of attribute.split(/\s+/, 24)) {
    const naming = readName(name);
    if (naming && (best === null || strength(naming) > strength(best))) best = naming;
  }
  return best;
}

function strength({ purpose, isPlain }: Naming): number {
  return (purpose === "content" ? 0 : 2) + (isPlain ? 1 : 0);
}

function readName(name: string): Naming | null {
  const words = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)?.map((word) => word.toLowerCase());
  if (!words || MODIFIERS.has(words[0] ?? "")) return null;
  // A post quoted from a social network is part of the story, unlike the buttons that share it.
  if (words.includes("social") && words.includes("embed")) return null;
  if (words.length === 1 && words[0] === "bottom") return BOTTOM;
  const modifier = words.findIndex((word) => /^(has|with|without|no|and)$/.test(word));
  const own = modifier < 0 ? words : words.slice(0, modifier);
  for (const [purpose, known] of WORDS) {
    const word = own.find((each) => known.has(each));
    if (word === undefined) continue;
    return { purpose, word, isPlain: own.every((each) => known.has(each) || FILLERS.has(each)) };
  }
  return null;
}

/** A site's pages share their names, so each is read once. */
const knownNames = new Map<string, Naming | null>();
const MAX_KNOWN_NAMES = 20_000;

/** What a `class` or `id` attribute says that its element is for. */
export function namingOf(attribute: string): Naming | null {
  let naming = knownNames.get(attribute);
  if (naming === undefined) {
    if (knownNames.size >= MAX_KNOWN_NAMES) knownNames.clear();
    naming = readNames(attribute);
    knownNames.set(detached(attribute), naming);
  }
  return naming;
}

/** Whether an inline element's class names something other than content. */
export function namesFurniture(className: string | undefined): boolean {
  const naming = className ? namingOf(className) : null;
  // A span called "comment" is one in a code sample.
  return isElse(naming) && naming.word !== "comment";
}
