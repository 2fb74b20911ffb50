import { CRAWL_TABLES } from "./crawl-tables.js";
import { FORMAT_2 } from "./format-2.js";
import { PAGE_TABLES } from "./page-tables.js";
import { SEARCH_TABLES } from "./search-tables.js";
import { WATCH_TABLES } from "./watch-tables.js";

export interface Migration {
  name: string;
  sql: string;
}

/** A database's format is the number of these that it has had. A released one never changes. */
export const MIGRATIONS: readonly Migration[] = [
  {
    name: "first tables",
    sql: [PAGE_TABLES, CRAWL_TABLES, SEARCH_TABLES, WATCH_TABLES].join("\n"),
  },
  { name: "pages set aside, and what is no longer asked for", sql: FORMAT_2 },
];
