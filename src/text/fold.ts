/** Letters that Unicode does not take apart into a plain letter and an accent. */
const PLAIN_SPELLINGS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ς: "σ",
};

const ASCII = /^[ -~]*$/;
/** Latin, Greek and Cyrillic accents, and the optional vowel signs of Hebrew and Arabic. */
const ACCENT = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g;
/** Whatever is invisible, and what a compatibility form such as "½" or "⑴" leaves behind. */
const STRAY = /\p{Default_Ignorable_Code_Point}|[^\p{L}\p{N}\p{M}_.:+#@$[\]\\-]/gu;

/** A word in small letters and one Unicode form, accents kept. */
export function lowerCase(word: string): string {
  if (ASCII.test(word)) return word.toLowerCase();
  return word.normalize("NFKC").toLowerCase().replace(STRAY, "");
}

/** A lower-case word without its accents. Russian й is a letter of its own, and stays. */
export function withoutAccents(word: string): string {
  if (ASCII.test(word)) return word;
  return word
    .normalize("NFD")
    .replaceAll("и\u0306", "й")
    .replace(ACCENT, "")
    .replace(/[ßæœøłđðþıς]/g, (letter) => PLAIN_SPELLINGS[letter] ?? letter)
    .normalize("NFC");
}

export function fold(word: string): string {
  return withoutAccents(lowerCase(word));
}
