import * as frontier from "../../src/frontier/frontier.js";
import { openCollection } from "../../src/import-export/collection.js";
import { labelsOf } from "../../src/import-export/labels.js";
import { bookmarkLink } from "../../src/import-export/save-bookmark.js";
import { noteDocumentChanged, refreshChangedEntries } from "../../src/index/entries.js";
import { attachAddresses } from "../../src/pages/identity.js";
import { readResponse } from "../../src/pages/intake.js";
import { saveLinks } from "../../src/pages/links.js";
import { readPage } from "../../src/pages/read-page.js";
import { removeDocument } from "../../src/pages/remove-document.js";
import { storePage } from "../../src/pages/store-page.js";
import { search } from "../../src/search/search.js";
import { documentAt, updateDocument } from "../../src/store/documents.js";
import { normaliseUrl } from "../../src/urls/normalise.js";
import { temporaryDatabase } from "../support/folder.js";
import { sentences, wordFor } from "../support/pages.js";

export interface PageSpec {
  title?: string;
  /** A whole page, in place of one made from the other fields. */
  markup?: string;
  /** Markup for the start of the body. */
  body?: string;
  url?: string;
  head?: string;
  language?: string;
  /** Sentences of invented words that follow the body. */
  filler?: number;
}

/** The worker's own job, without the cost of a thread. */
const reader = { read: (_, source) => readPage(source) };

/** An index whose pages come in as a crawl's do, with no web to fetch them from. */
export async function libraryOf(specs: PageSpec[], db = temporaryDatabase()) {
  const ids = new Map<string, number>();
  const addressAt = (url: string) =>
    frontier.findOrAdd(db, { url: normaliseUrl(url), siteId: 1, via: "link" });

  async function read({
    title,
    body = "",
    head = "",
    language = "en",
    filler = 4,
    ...spec
  }: PageSpec) {
    const url = spec.url ?? `http://a.test/${wordFor(title)}`;
    const text = `${body.startsWith("<") ? body : `<p>${body}</p>`}<p>${sentences(title, filler)}</p>`;
    const markup =
      spec.markup ?? `<html lang="${language}"><title>${title}</title>${head}<body>${text}`;
    const headers = { "content-type": "text/html; charset=utf-8" };
    const response = { url, status: 200, headers, body: Buffer.from(markup) };
    return (await readResponse(reader, response)).page;
  }

  function store(page) {
    const { documentId } = storePage(db, [addressAt(page.copy.url)], page, 0);
    saveLinks(db, documentId, page.links, (url) => addressAt(url).id);
    ids.set(page.title, documentId);
  }

  /** Runs `change` in a transaction, then brings the index up to date. */
  function settle(change = () => {}) {
    db.transaction(change);
    while (db.transaction(() => refreshChangedEntries(db, 500)) > 0);
  }

  const pages = await Promise.all(specs.map(read));
  settle(() => pages.forEach(store));

  const ask = (query: string, options = {}) => search(db, { query, ...options });
  const find = (query: string, options = {}) =>
    ask(query, options).results.map(({ title }) => title);
  return {
    db,
    ids,
    ask,
    find,
    /** The titles found, in alphabetical order. */
    matching: (query: string) => find(query, { limit: 100 }).sort(),
    async rewrite(spec: PageSpec) {
      const page = await read(spec);
      settle(() => store(page));
    },
    change(title: string, changes) {
      settle(() => {
        updateDocument(db, ids.get(title), changes);
        noteDocumentChanged(db, ids.get(title));
      });
    },
    alias(title: string, url: string) {
      settle(() => {
        attachAddresses(db, [addressAt(url)], ids.get(title));
        noteDocumentChanged(db, ids.get(title));
      });
    },
    bookmark(url: string, { title, folder = "", tags = "", notes = "" }) {
      settle(() => {
        const labels = labelsOf({ title, folders: [folder], tags: [tags], notes });
        bookmarkLink(db, openCollection(db, "saved", false), { url, written: url, labels });
        if (!ids.has(title)) ids.set(title, documentAt(db, url).id);
      });
    },
    remove(...titles: string[]) {
      settle(() => {
        for (const title of titles) removeDocument(db, ids.get(title));
      });
    },
  };
}

export const scripts = (count: number) => '<script src="/s.js"></script>'.repeat(count);
export const dated = (date: string) => `<meta property="article:published_time" content="${date}">`;
export const marked = ({ snippet, highlights }) => highlights.map((span) => snippet.slice(...span));
