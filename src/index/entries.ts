// Keeps the search index in step with the documents. Everything here needs an open transaction.
import { readText } from "../store/contents.js";
import type { Database } from "../store/database.js";
import { type DocumentRecord, getDocument, updateDocument } from "../store/documents.js";
import { bookmarkText, incomingLinks } from "../store/search/descriptions.js";
import {
  type Anchor,
  deleteEntry,
  getEntry,
  markChanged,
  readAnchors,
  saveAnchors,
  saveEntry,
  takeChanged,
} from "../store/search/entries.js";
import { INDEX_NAMES, indexWriter } from "../store/search/index-writer.js";
import { mergeSegments } from "../store/search/maintenance.js";
import { termsOf } from "../text/analyse.js";
import { siteTerms } from "../text/facets.js";
import { type PageTerms, type TextTerms, textTerms } from "../text/page-terms.js";
import { stemmingFor } from "../text/stem.js";
import { digestOf, labelTerms } from "./labels.js";

const MAX_ANCHORS = 200;
const LONGEST_ANCHOR = 100;
/** What the user wrote about a page counts as this many links that say so. */
const BOOKMARK_VOTES = 5;

/** Indexes new or changed content. `terms` is null for a bookmark of which there is no copy. */
export function indexDocument(db: Database, documentId: number, terms: PageTerms | null): void {
  const document = getDocument(db, documentId);
  if (!document) throw new Error(`Document ${documentId} must be stored before it is indexed`);
  const stemming = stemmingFor(document.language);
  const bookmarks = bookmarkText(db, documentId);
  const labels = labelTerms(document, bookmarks);

  writePageRow(db, document, terms ?? storedTerms(db, document), labels, bookmarks);
  indexWriter(db).put("subjectIndex", documentId, [
    [terms?.frequentTerms ?? "", ...siteTerms(document.host)].join(" "),
    terms?.definitionTerms ?? "",
    terms?.headingTerms ?? "",
    termsOf(document.title, stemming).join(" "),
  ]);
  // Dropping the anchors has them written anew, with the stems that this content calls for.
  if (getEntry(db, documentId)) saveAnchors(db, documentId, []);
  saveEntry(db, {
    documentId,
    stemming,
    wordCount: document.wordCount,
    labelsDigest: digestOf(labels),
    linkShare: terms?.linkShare ?? 0,
    headings: terms?.headings ?? "",
    definitions: terms?.definitions ?? "",
  });
  markChanged(db, documentId);
}

export function unindexDocument(db: Database, documentId: number): void {
  for (const index of INDEX_NAMES) indexWriter(db).put(index, documentId, null);
  saveAnchors(db, documentId, []);
  deleteEntry(db, documentId);
}

/** Notes a change to a document's address, death, bookmarks, aliases or incoming links. */
export function noteDocumentChanged(db: Database, documentId: number): void {
  markChanged(db, documentId);
}

/**
 * Brings up to `limit` noted documents up to date, and gives how many there were. When none is left
 * it merges a little of the index instead, and gives 1, until 0 says that all is done.
 */
export function refreshChangedEntries(db: Database, limit: number): number {
  const ids = takeChanged(db, limit);
  if (ids.length === 0) return mergeSegments(db) ? 1 : 0;
  for (const id of ids) {
    const document = getDocument(db, id);
    if (!document) continue;
    const bookmarks = bookmarkText(db, id);
    refreshLabels(db, document, bookmarks);
    refreshAnchors(db, document, bookmarks);
  }
  return ids.length;
}

function storedTerms(db: Database, document: DocumentRecord): TextTerms {
  return textTerms({ ...readText(db, document.id), title: document.title }, document.language);
}

function writePageRow(
  db: Database,
  document: DocumentRecord,
  terms: TextTerms,
  labels: string,
  bookmarks: string,
): void {
  const writer = indexWriter(db);
  writer.put("pageIndex", document.id, [`${terms.body} ${labels}`]);
  writer.countWords(terms.vocabulary);
  if (bookmarks === "") return;
  const notes = { title: "", text: bookmarks, otherText: "" };
  writer.countWords(textTerms(notes, document.language).vocabulary);
}

/** A row of the index can only be replaced whole, so new labels mean reading the text again. */
function refreshLabels(db: Database, document: DocumentRecord, bookmarks: string): void {
  const entry = getEntry(db, document.id);
  const labels = labelTerms(document, bookmarks);
  const labelsDigest = digestOf(labels);
  if (!entry || entry.labelsDigest === labelsDigest) return;
  writePageRow(db, document, storedTerms(db, document), labels, bookmarks);
  saveEntry(db, { ...entry, labelsDigest });
}

function refreshAnchors(db: Database, document: DocumentRecord, bookmarks: string): void {
  const { sources, texts } = incomingLinks(db, document.id);
  if (sources !== document.incomingLinks) {
    updateDocument(db, document.id, { incomingLinks: sources });
  }
  const anchors = commonestAnchors([...texts, ...Array<string>(BOOKMARK_VOTES).fill(bookmarks)]);
  if (anchors.length > 0 && String(anchors) === String(readAnchors(db, document.id))) return;
  saveAnchors(db, document.id, anchors);
  const terms = termsOf(anchors.map(([text]) => text).join("\n"), stemmingFor(document.language));
  const row = [[...terms, ...siteTerms(document.host)].join(" ")];
  indexWriter(db).put("anchorIndex", document.id, anchors.length > 0 ? row : null);
}

/** Takes each linking page's anchor texts, a line for each. */
function commonestAnchors(texts: string[]): Anchor[] {
  const pages = new Map<string, number>();
  for (const lines of texts) {
    for (const line of lines.split("\n")) {
      const text = line.slice(0, LONGEST_ANCHOR);
      pages.set(text, (pages.get(text) ?? 0) + 1);
    }
  }
  return [...pages]
    .filter(([text]) => /\p{L}/u.test(text))
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_ANCHORS);
}
