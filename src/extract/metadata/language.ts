import { wordSet } from "../../platform/strings.js";
import type { TextBlock } from "../document.js";

const SAMPLE_LENGTH = 1200;
/** Trigram detection is a guess on anything shorter. */
const SHORTEST_DETECTED = 80;
/** So many common words, and this share of all words, name a language without more ado. */
const FEWEST_COMMON_WORDS = 3;
const COMMON_SHARE = 0.12;

/** Frequent words that the languages most often met share little with their neighbours. */
const COMMON_WORDS = Object.entries({
  en: "the and of to that with this are from it you which was be by not or have for is",
  de: "der die und das ist nicht mit von sich auf ein eine dem für auch wird zu im wurden",
  fr: "les et des est une pour dans qui pas sur au avec sont du ce nous vous le",
  es: "el los las y del una por con para es como más pero sus fue",
  it: "il di che è della per non gli sono nel alla anche più dei delle",
  pt: "não uma os do em com é ao dos são mais pelo foi também",
  nl: "het een van niet zijn voor dat op ook wordt naar maar bij",
  ru: "что это как из был она они мы его только или если также было при",
}).map(([language, words]) => ({ language, words: wordSet(words) }));

const ALL_COMMON_WORDS = new Set(COMMON_WORDS.flatMap(({ words }) => [...words]));

/** Scripts that all but name their language. Japanese comes first, as it has Han in it too. */
const SCRIPTS: [language: string, script: RegExp, share: number][] = [
  ["ja", /[\u3040-\u30ff]/g, 0.1],
  ["ko", /[\uac00-\ud7af]/g, 0.25],
  ["zh", /[\u4e00-\u9fff]/g, 0.3],
  ["el", /[\u0370-\u03ff]/g, 0.4],
  ["he", /[\u05d0-\u05ea]/g, 0.4],
  ["th", /[\u0e00-\u0e7f]/g, 0.4],
];

/**
 * The declared language, unless the text plainly belies it: templates say "en" whatever their
 * users write. The costly detector runs only when nothing cheaper can tell.
 */
export async function pageLanguage(
  content: TextBlock[],
  tag: string | null,
): Promise<string | null> {
  const declared = languageCode(tag);
  const sample = sampleOf(content);
  const { counts, wordCount } = countCommonWords(sample);
  const [likeliest] = counts;
  const written = SCRIPTS.find(([, script, share]) => {
    return (sample.match(script)?.length ?? 0) > sample.length * share;
  })?.[0];
  if (written) return written === "zh" && declared === "ja" ? declared : written;

  const isEvident =
    likeliest !== undefined &&
    likeliest.count >= Math.max(FEWEST_COMMON_WORDS, wordCount * COMMON_SHARE);
  const own = counts.find(({ language }) => language === declared)?.count;
  if (declared !== null) {
    // Common words cannot tell a language that is not listed from its listed neighbour.
    if (own === undefined) {
      return isEvident && likeliest.language === "en" && wordCount > 50 ? "en" : declared;
    }
    if (isEvident && likeliest.count > own * 3) return likeliest.language;
    if (own >= wordCount * 0.02 || !isProse(content)) return declared;
  } else if (isEvident) {
    return likeliest.language;
  }
  const detected = await detect(sample);
  // Trigrams are misled by jargon, so a language with a list must lead by its common words too.
  const isListed = counts.some(({ language }) => language === detected);
  const leader = (likeliest?.count ?? 0) >= FEWEST_COMMON_WORDS ? likeliest?.language : undefined;
  if (detected !== null && (!isListed || detected === leader)) return detected;
  return declared ?? leader ?? null;
}

/** "pt-BR", "en_US" and "deu" give "pt", "en" and "de". */
function languageCode(tag: string | null): string | null {
  const primary = /^[a-z]{2,3}(?![a-z])/i.exec(tag?.trim() ?? "")?.[0].toLowerCase();
  if (primary === undefined) return null;
  const code = primary.length === 2 ? primary : new Intl.Locale(primary).language;
  return code?.length === 2 ? code : null;
}

const isParagraph = ({ kind, linkShare, text }: TextBlock): boolean =>
  kind !== "code" && linkShare < 0.5 && text.length >= 100;

function isProse(content: TextBlock[]): boolean {
  return content.some((block) => isParagraph(block) && /\p{L}[.,!?] \p{L}/u.test(block.text));
}

function sampleOf(content: TextBlock[]): string {
  const paragraphs = content.filter(isParagraph);
  let sample = "";
  for (const { text } of paragraphs.length > 1 ? paragraphs : content) {
    if (sample.length >= SAMPLE_LENGTH) break;
    sample += `${text.slice(0, SAMPLE_LENGTH / 2)} `;
  }
  return sample;
}

function countCommonWords(sample: string) {
  const found = sample.toLowerCase().split(/[ ,.]+/);
  const common = found.filter((word) => ALL_COMMON_WORDS.has(word));
  const counts = COMMON_WORDS.map(({ language, words }) => ({
    language,
    count: common.filter((word) => words.has(word)).length,
  }));
  return { counts: counts.sort((a, b) => b.count - a.count), wordCount: found.length };
}

async function detect(sample: string): Promise<string | null> {
  if (
    (sample.match(/[\p{L}\p{M}]/gu)?.length ?? 0) < Math.max(SHORTEST_DETECTED, sample.length * 0.6)
  )
    return null;
  const { franc } = await import("franc-min");
  return languageCode(franc(sample));
}
