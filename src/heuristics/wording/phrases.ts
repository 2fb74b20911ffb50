import { shippedList } from "../../platform/package.js";
import { wordsOf } from "./words.js";

/** Words and phrases that are found whatever their case and punctuation. */
export interface Phrases {
  occurIn(text: string): boolean;
  /** Whether one of them is all that the text says. */
  makeUp(text: string): boolean;
}

/** How many words `...` in a phrase may stand for. */
const LONGEST_GAP = 4;

/** The entries under `[section]` in a list in `data/`, where commas or lines part them. */
export function shippedSection(file: string, section: string): string[] {
  const lines = shippedList(file);
  const start = lines.indexOf(`[${section}]`);
  if (start < 0) throw new Error(`data/${file} has no section [${section}].`);
  const end = lines.findIndex((line, at) => at > start && line.startsWith("["));
  return lines.slice(start + 1, end < 0 ? undefined : end).flatMap((line) => line.split(/, */));
}

/** In a phrase, a trailing `*` is any ending of its last word, and `...` is a few words or none. */
export function shippedPhrases(file: string, section: string): Phrases {
  const choice = shippedSection(file, section).map(phrasePattern).join("|");
  const anywhere = new RegExp(` (?:${choice}) `);
  const whole = new RegExp(`^(?:${choice})$`);
  return {
    occurIn: (text) => anywhere.test(` ${wordsOf(text).join(" ")} `),
    makeUp: (text) => whole.test(wordsOf(text).join(" ")),
  };
}

/** The parts of a title, such as a page's name and its site's. */
export function titleParts(title: string): string[] {
  return title.split(/\s[-–—/]\s|:\s|[|·•»«›‹()[\]]/).filter((part) => /[\p{L}\p{N}]/u.test(part));
}

function phrasePattern(phrase: string): string {
  const pieces = phrase.split("...").map((piece) => {
    const words = wordsOf(piece).map((word) => ` ${word}`);
    return words.join("") + (piece.trim().endsWith("*") ? "[^ ]*" : "");
  });
  return pieces.join(`(?: [^ ]+){0,${LONGEST_GAP}}`).trimStart();
}
