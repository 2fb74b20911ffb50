/** Scripts written without spaces count each character as a word. */
const WORD =
  /[\u3040-\u30ff\u3400-\u9fff]|(?:(?![\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{N}\p{M}])+/gu;
const ASCII_WORD = /[a-z0-9]+/g;

const CALENDAR_LOCALES = "en de fr es it pt nl sv da nb fi pl cs ru uk tr ja ko".split(" ");
let knownCalendarWords: Set<string> | undefined;

/** The plain lower-case words by which pages are compared. Search has its own, richer analyser. */
export function wordsOf(text: string): string[] {
  const lower = text.toLowerCase();
  // The full pattern is several times slower, and most pages need none of it.
  const needsUnicode = /[\u00aa\u00b5\u00ba\u00c0-\u1fff\u2c00-\uffff]/.test(lower);
  return lower.match(needsUnicode ? WORD : ASCII_WORD) ?? [];
}

/** Whether a word is of the kind that counters, clocks, calendars and request ids are made of. */
export function isFleeting(word: string): boolean {
  return /\d/.test(word) || calendarWords().has(word);
}

/** The names of months and days, in many languages. */
export function calendarWords(): ReadonlySet<string> {
  knownCalendarWords ??= listCalendarWords();
  return knownCalendarWords;
}

function listCalendarWords(): Set<string> {
  // The first of each month of 2023 falls on every day of the week.
  const dates = Array.from({ length: 12 }, (_, month) => Date.UTC(2023, month, 1, 12));
  const styles: Intl.DateTimeFormatOptions[] = [
    { weekday: "long", day: "numeric", month: "long" },
    { month: "long" },
  ];
  const english =
    "jan feb mar apr jun jul aug sep sept oct nov dec mon tue wed thu fri sat sun am pm";
  const names = CALENDAR_LOCALES.flatMap((locale) =>
    styles.flatMap((style) => {
      const format = new Intl.DateTimeFormat(locale, { ...style, timeZone: "UTC" });
      return dates.map((date) => format.format(date));
    }),
  );
  return new Set(wordsOf([english, ...names].join(" ")));
}
