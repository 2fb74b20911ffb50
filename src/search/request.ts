import type { QualityMode } from "../settings/definitions.js";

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
