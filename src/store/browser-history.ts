import { Database } from "./database.js";

export interface VisitedPage {
  address: string;
  title: string;
  visits: number;
}

/** By the table that gives each browser away. A hidden row is a frame or a redirect. */
const QUERIES = {
  urls: "SELECT url, title, visit_count FROM urls WHERE NOT hidden",
  moz_places: "SELECT url, title, visit_count FROM moz_places WHERE NOT hidden",
  history_items: `SELECT url, visit_count, title FROM history_items LEFT JOIN (
      SELECT history_item, title, max(visit_time) FROM history_visits WHERE title != ''
      GROUP BY history_item)
    ON history_item = history_items.id`,
};

/** The pages in Chrome's, Firefox's or Safari's history. Null for any other database. */
export function readVisitedPages(file: string): VisitedPage[] | null {
  const db = new Database(file, { fileMustExist: true });
  try {
    const tables = db.column<string>("SELECT name FROM sqlite_schema WHERE type = 'table'");
    const query = Object.entries(QUERIES).find(([table]) => tables.includes(table))?.[1];
    if (!query) return null;
    return db.all(
      `SELECT cast(url AS TEXT) AS address, cast(coalesce(title, '') AS TEXT) AS title,
         cast(visit_count AS INTEGER) AS visits
       FROM (${query}) WHERE url IS NOT NULL AND visit_count > 0 ORDER BY visit_count DESC`,
    );
  } finally {
    db.close();
  }
}
