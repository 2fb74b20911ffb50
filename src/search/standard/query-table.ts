import { parse } from "csv-parse/sync";

/** A row of a spreadsheet of standard queries. */
export interface QueryRow {
  line: number;
  query: string;
  /** The other cells, and whether each stands in a column of unwanted addresses. */
  cells: { text: string; unwanted: boolean }[];
}

const QUERY_COLUMN = /^(?:q|query|queries|search)$/i;
const UNWANTED_COLUMN = /\b(?:not|unwanted|excluded?)\b/i;
/** A title and a few notes may stand above the row of column names. */
const MAX_LINES_ABOVE = 10;

/** The rows of a table that has a column named "query"; null if the text is no such table. */
export function readQueryTable(source: string): QueryRow[] | null {
  const lines = source.split(/\r\n?|\n/);
  for (const [above, line] of lines.slice(0, MAX_LINES_ABOVE).entries()) {
    for (const delimiter of ["\t", ";", ",", "|"]) {
      const names = line.split(delimiter).map((name) => name.replace(/["\ufeff]/g, "").trim());
      const column = names.findIndex((name) => QUERY_COLUMN.test(name));
      if (column < 0 || names.length < 2 || /https?:/i.test(line)) continue;
      const records: string[][] = parse(lines.slice(above + 1).join("\n"), {
        delimiter,
        relax_column_count: true,
        relax_quotes: true,
        trim: true,
      });
      return records.map((record, index) => ({
        line: above + 2 + index,
        query: record[column] ?? "",
        cells: record
          .map((text, at) => ({ text, unwanted: UNWANTED_COLUMN.test(names[at] ?? "") }))
          .filter((_, at) => at !== column),
      }));
    }
  }
  return null;
}
