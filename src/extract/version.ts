/** Raise it when the same bytes would give other text, links or metadata: folders then reindex. */
export const EXTRACTION_VERSION = 2;
