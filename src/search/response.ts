import type { PageMeasures } from "../extract/document.js";
import type { QualityMode } from "../settings/definitions.js";
import type { DocumentRecord } from "../store/documents.js";

export const LONGEST_QUERY = 2000;
export const MAX_RESULTS = 100;

export interface SearchRequest {
  query: string;
  /** Results on a page: 10 unless given. */
  limit?: number;
  /** From 1. */
  page?: number;
  quality?: QualityMode;
  explain?: boolean;
}

/** `[start, end)` in UTF-16 units. */
export type Span = [start: number, end: number];

/**
 * One signal's part in a score. The shares of the signals of relevance add up to 1. A signal that
 * scales the whole score has a `factor`, and its share is what it added (or, below 0, took away).
 */
export interface SignalShare {
  signal: string;
  share: number;
  factor?: number;
}

export interface SearchResult {
  /** The document's id. */
  id: number;
  url: string;
  site: string;
  type: DocumentRecord["type"];
  title: string;
  summary: string | null;
  snippet: string;
  highlights: Span[];
  language: string | null;
  published: string | null;
  fetchedAt: string;
  score: number;
  quality: PageMeasures & { score: number };
  gone: boolean;
  bookmarked: boolean;
  /** Whether there is a saved copy to show. */
  hasCopy: boolean;
  explanation?: SignalShare[];
}

export interface SearchResponse {
  query: string;
  /** When it is an estimate, it still goes beyond this page if there is another. */
  total: number;
  totalIsExact: boolean;
  page: number;
  limit: number;
  tookMs: number;
  /** No page has every word of the query. */
  relaxed: boolean;
  suggestion: string | null;
  results: SearchResult[];
}
