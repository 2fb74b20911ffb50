import { shippedSection } from "../wording/phrases.js";
import { wordsOf } from "../wording/words.js";

const wordSet = (section: string): Set<string> =>
  new Set(shippedSection("adult-words.txt", section));
const TRADE_WORDS = wordSet("trade");
const SUGGESTIVE_WORDS = wordSet("suggestive");
const SOBER_WORDS = wordSet("sober");
const ADULT_LABEL = /RTA-5042|^(adults?( only)?|mature|restricted|xxx|18\+|r-?18)$/i;

/** An essay on the subject repeats one or two of the words; the trade uses many, densely. */
const MIN_TRADE_WORDS = 2;
const MIN_DISTINCT_WORDS = 5;
const MIN_SHARE = 0.04;
/** A page with this many of the words of medicine, teaching or law must be far denser. */
const MIN_SOBER_WORDS = 3;
const MIN_SHARE_IF_SOBER = 0.2;

/** Whether a page is pornographic, by its own labels or else by its vocabulary. */
export function isAdult(page: { ratings: readonly string[]; text: string }): boolean {
  if (page.ratings.some((rating) => ADULT_LABEL.test(rating.trim()))) return true;
  const words = wordsOf(page.text);
  const trade = words.filter((word) => TRADE_WORDS.has(word));
  if (new Set(trade).size < MIN_TRADE_WORDS) return false;

  const found = [...trade, ...words.filter((word) => SUGGESTIVE_WORDS.has(word))];
  const isSober = new Set(words.filter((word) => SOBER_WORDS.has(word))).size >= MIN_SOBER_WORDS;
  const minShare = isSober ? MIN_SHARE_IF_SOBER : MIN_SHARE;
  return new Set(found).size >= MIN_DISTINCT_WORDS && found.length >= words.length * minShare;
}
