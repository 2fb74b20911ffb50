import type { SearchResponse, SearchResult, SignalShare } from "../contract/search.js";
import { counted } from "../platform/wording.js";
import { printable } from "./output.js";

export interface Terminal {
  colour: boolean;
  columns: number;
}

const STYLES = { title: "1", address: "32", match: "1;33", note: "2" } as const;
const WIDEST = 100;
const INDENT = "    ";

type Painter = (style: keyof typeof STYLES | null, text: string) => string;

/** A page of results for a person to read. */
export function formatResults(response: SearchResponse, terminal: Terminal): string {
  const paint: Painter = (style, text) => {
    const safe = printable(text).replace(/\s/g, " ");
    return style && terminal.colour ? `\x1b[${STYLES[style]}m${safe}\x1b[0m` : safe;
  };
  const width = Math.max(20, Math.min(terminal.columns, WIDEST) - INDENT.length);
  const first = (response.page - 1) * response.limit + 1;
  const entries = response.results.map((result, index) =>
    [
      `${`${first + index}.`.padEnd(INDENT.length - 1)} ${paint("title", result.title)}`,
      paint("address", result.url),
      ...snippetLines(result, width, paint),
      paint("note", facts(result)),
      ...(result.explanation ? [paint("note", explanationLine(result.explanation))] : []),
    ].join(`\n${INDENT}`),
  );
  const notices = [
    response.suggestion && `Did you mean: ${response.suggestion}`,
    response.relaxed && entries.length > 0 && "No page has every word. These have some of them.",
  ].flatMap((notice) => (notice ? [paint(null, notice)] : []));
  return [...notices, ...entries, tally(response, first)].join("\n\n");
}

function snippetLines(
  { snippet, highlights }: SearchResult,
  width: number,
  paint: Painter,
): string[] {
  const lines = snippet.matchAll(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{1,${width}}`, "gu"));
  return [...lines].map((line) => {
    const lineEnd = line.index + line[0].length;
    let painted = "";
    let done = line.index;
    for (const span of highlights) {
      const [start, end] = [Math.max(span[0], done), Math.min(span[1], lineEnd)];
      if (start >= end) continue;
      painted +=
        paint(null, snippet.slice(done, start)) + paint("match", snippet.slice(start, end));
      done = end;
    }
    return painted + paint(null, snippet.slice(done, lineEnd));
  });
}

function facts({ quality, published, gone, bookmarked, type }: SearchResult): string {
  const textShare = Math.round((100 * quality.textLength) / Math.max(1, quality.markupLength));
  const scripts = quality.scriptTags === 0 ? "no scripts" : counted(quality.scriptTags, "script");
  return [
    gone && "gone",
    bookmarked && "bookmarked",
    published?.slice(0, 10),
    type === "html" && `${textShare}% text, ${scripts}`,
    type === "pdf" && "PDF",
    type === "text" && "plain text",
    type === "bookmark" && "no saved copy",
  ]
    .filter(Boolean)
    .join(" · ");
}

function explanationLine(explanation: SignalShare[]): string {
  return explanation
    .map(({ signal, share, factor }) =>
      factor === undefined
        ? `${signal} ${Math.round(share * 100)}%`
        : `${signal} ×${factor.toPrecision(3)}`,
    )
    .join(", ");
}

function tally({ total, totalIsExact, results, page }: SearchResponse, first: number): string {
  if (total === 0) return "No results. Try fewer or other words, or see `byway sites`.";
  const count = `${totalIsExact ? "" : "about "}${counted(total, "result")}`;
  if (results.length === 0) return `Page ${page} is past the end of ${count}.`;
  const last = first + results.length - 1;
  if (first === 1 && last === total) return `${count}.`;
  return `${first} to ${last} of ${count}.${last < total ? ` For more, add --page ${page + 1}.` : ""}`;
}
