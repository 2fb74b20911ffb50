import type { Answer } from "../../store/probes.js";
import { partsOf, resourceOf, unescaped, withoutIndexFile } from "../../urls/parts.js";
import { bareAddress } from "../../urls/patterns.js";
import { shippedPhrases } from "../wording/phrases.js";
import { ownWords } from "../wording/text-difference.js";
import { isFleeting, wordsOf } from "../wording/words.js";

/** An error page may vary by this many words: "request", "try again", a name for the file type. */
const OWN_WORDS = { least: 2, share: 0.04, most: 8 };

/** A script that gives more than this for any query at all is ignoring the query. */
const MAX_ERROR_WORDS = 150;
/** "Page not found", with a site's name. A longer title is an article's. */
const MAX_ERROR_TITLE_WORDS = 6;
/** Two showings of one error share a message of this length, and neither is much the longer. */
const MIN_MESSAGE_WORDS = 5;
const MAX_ERROR_GROWTH = 2;
const MIN_ENTRY_WORDS = 3;

/** Only ever a reason to look closer or to trust a probe; never a verdict by itself. */
const NOT_FOUND = shippedPhrases("page-phrases.txt", "not found");

export function mentionsNotFound({ title, prose }: Answer): boolean {
  return NOT_FOUND.occurIn(`${title}\n${prose.slice(0, 400)}`);
}

/** Whether a page is what the site gives for any address: it lands there, or says the same. */
export function matchesProbe(page: Answer, probe: Answer): boolean {
  if (wasSentAway(probe) && landsWith(page, probe)) {
    // The landing page itself, asked for by name, may be a real page such as the site's start.
    return placeOf(page.url) !== placeOf(page.finalUrl) || mentionsNotFound(page);
  }
  return saysTheSame(page, probe) && !isAboutAddress(page, probe) && !ignoresQuery(page, probe);
}

/** The query may pick the page (`/?p=12`), unless it only tells an error page what was missing. */
function landsWith(page: Answer, probe: Answer): boolean {
  if (placeOf(page.finalUrl) !== placeOf(probe.finalUrl)) return false;
  const queryOf = ({ finalUrl }: Answer): string => unescaped(partsOf(finalUrl).query);
  const echoes = (answer: Answer): boolean =>
    queryOf(answer).includes(unescaped(partsOf(answer.url).path));
  const isErrorPage = echoes(page) && echoes(probe) && page.title === probe.title;
  return queryOf(page) === queryOf(probe) || isErrorPage;
}

function ignoresQuery(page: Answer, probe: Answer): boolean {
  const isSameScript = placeOf(page.url) === placeOf(probe.url);
  return isSameScript && wordsOf(page.prose).length > MAX_ERROR_WORDS && !isErrorTitle(probe);
}

function isErrorTitle({ title }: Answer): boolean {
  return wordsOf(title).length <= MAX_ERROR_TITLE_WORDS && NOT_FOUND.occurIn(title);
}

/** Redirects that keep the path (to https, or to another host) are no answer to the probe. */
function wasSentAway(probe: Answer): boolean {
  const pathOf = (url: string): string => partsOf(url).path.replace(/\/$/, "");
  return !pathOf(probe.finalUrl).endsWith(pathOf(probe.url));
}

/** An address without its query, and without what servers add or take off as a matter of form. */
function placeOf(url: string): string {
  const { origin, path } = partsOf(url);
  return bareAddress(origin + withoutIndexFile(path)).replace(/\/$/, "");
}

function addressWords(url: string): string[] {
  return wordsOf(unescaped(resourceOf(url)));
}

function saysTheSame(page: Answer, probe: Answer): boolean {
  const echoed = new Set([...addressWords(page.url), ...addressWords(probe.url)]);
  const steadyWords = (text: string): string[] =>
    wordsOf(text).filter((word) => !echoed.has(word) && !isFleeting(word));
  if (steadyWords(page.title).join() !== steadyWords(probe.title).join()) return false;

  // Lists of links under one title may be any pages. If they are copies, they will be folded.
  if (page.prose === "" && probe.prose === "") return mentionsNotFound(probe);

  const [a, b] = [steadyWords(page.prose), steadyWords(probe.prose)];
  const [ownA, ownB] = [ownWords(a, b), ownWords(b, a)];
  // In a heavy frame, the few words that only the probe has may be the whole error message.
  if (mentionsNotFound(probe) && !mentionsNotFound(page) && ownB.length > 0) return false;
  // An error that names itself may also show a saying or a list of popular pages, new each time.
  const isSameError = isErrorTitle(probe) && b.length - ownB.length >= MIN_MESSAGE_WORDS;
  if (isSameError && a.length <= b.length * MAX_ERROR_GROWTH) return true;

  // A short entry in a heavy frame stands where the message does, whatever the language.
  const opensWith = ({ prose }: Answer, own: string[]): boolean =>
    own.length >= MIN_ENTRY_WORDS &&
    prose
      .slice(0, prose.length / 2)
      .split("\n")
      .some((line) => steadyWords(line).join() === own.join());
  if (opensWith(page, ownA) && opensWith(probe, ownB)) return false;

  const allowed = Math.min(OWN_WORDS.most, OWN_WORDS.least + b.length * OWN_WORDS.share);
  return (
    ownA.length <= Math.min(allowed, a.length / 3) && ownB.length <= Math.min(allowed, b.length / 3)
  );
}

/**
 * A site that ignores the end of its addresses answers the probe with the real page, whose title
 * then has the words of the page's address, though the probe never said them.
 */
function isAboutAddress(page: Answer, probe: Answer): boolean {
  const asked = new Set(addressWords(probe.url));
  const named = addressWords(page.url).filter((word) => word.length > 2 && !asked.has(word));
  const title = new Set(wordsOf(probe.title));
  const inTitle = named.filter((word) => title.has(word));
  return inTitle.length >= 2 && inTitle.length > named.length / 2 && !mentionsNotFound(probe);
}
