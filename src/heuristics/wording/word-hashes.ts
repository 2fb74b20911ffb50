import { calendarWords, wordsOf } from "./words.js";

/** A text's words as numbers. Every page passes through here, so no word is cut out as a string. */
export interface WordHashes {
  /** Every word, in order. */
  all: number[];
  /** Without the fleeting ones: numbers, ids, and the names of months and days. */
  steady: number[];
  /** Whole numbers that are no part of a date or a time. */
  figures: number[];
  /** For each line that is a passage, one hash of its steady words. */
  passages: number[];
}

const MIN_PASSAGE_WORDS = 20;
const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const LINE_BREAK = 0x0a;

const [UNKNOWN, GAP, LETTER, DIGIT, UNSPACED] = [0, 1, 2, 3, 4] as const;
const kinds = new Uint8Array(1 << 16);
/** By table: V8 may move a `toLowerCase()` of the whole text into the loop that reads it. */
const smallLetters = new Uint16Array(1 << 16);
let calendarHashes: Set<number> | undefined;

export function hashWords(text: string): WordHashes {
  calendarHashes ??= new Set(scan([...calendarWords()].join(" "), new Set()).all);
  return scan(text, calendarHashes);
}

function scan(text: string, fleeting: ReadonlySet<number>): WordHashes {
  const found: WordHashes = { all: [], steady: [], figures: [], passages: [] };
  let lineStart = 0;
  for (let index = 0; index <= text.length; ) {
    const start = index;
    let code = codeAt(text, index);
    let kind = kindOf(code);
    if (kind === GAP) {
      index++;
      if (code !== LINE_BREAK) continue;
      const isPassage = found.steady.length - lineStart >= MIN_PASSAGE_WORDS;
      if (isPassage) found.passages.push(found.steady.slice(lineStart).reduce(combine));
      lineStart = found.steady.length;
      continue;
    }

    let hash = FNV_OFFSET;
    let digits = 0;
    const standsAlone = kind === UNSPACED;
    do {
      hash = Math.imul(hash ^ (smallLetters[code] ?? code), FNV_PRIME);
      if (kind === DIGIT) digits++;
      code = codeAt(text, ++index);
      kind = kindOf(code);
    } while (!standsAlone && (kind === LETTER || kind === DIGIT));

    found.all.push(hash);
    if (digits === 0 && !fleeting.has(hash)) found.steady.push(hash);
    if (digits === index - start && isFigure(Number(text.slice(start, index)))) {
      found.figures.push(hash);
    }
  }
  return found;
}

export function combine(first: number, second: number): number {
  const mixed = Math.imul(Math.imul(first, 0x2c1b3c6d) ^ second, 0x297a2d39);
  return mixed ^ (mixed >>> 15);
}

/** A text ends as its lines do. */
function codeAt(text: string, index: number): number {
  return index < text.length ? text.charCodeAt(index) : LINE_BREAK;
}

function kindOf(code: number): number {
  const known = kinds[code] ?? GAP;
  if (known !== UNKNOWN) return known;
  // Asked of `wordsOf`, so that both cut a text alike.
  const character = String.fromCharCode(code);
  const kind = [GAP, /\d/.test(character) ? DIGIT : LETTER, UNSPACED][
    wordsOf(character.repeat(2)).length
  ];
  kinds[code] = kind ?? GAP;
  smallLetters[code] = character.toLowerCase().charCodeAt(0);
  return kind ?? GAP;
}

function isFigure(value: number): boolean {
  return value >= 60 && (value < 1000 || value >= 3000);
}
