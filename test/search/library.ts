import { extractDocument } from "../../src/extract/extract-document.js";
import {
  indexDocument,
  noteDocumentChanged,
  refreshChangedEntries,
  unindexDocument,
} from "../../src/index/entries.js";
import { search } from "../../src/search/search.js";
import { deleteContents, packText, saveText } from "../../src/store/contents.js";
import { insertDocument, updateDocument } from "../../src/store/documents.js";
import { pageTerms } from "../../src/text/page-terms.js";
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

/** An index that is filled directly, as a crawl would fill it. */
export async function libraryOf(specs: PageSpec[], db = temporaryDatabase()) {
  const ids = new Map<string, number>();

  function addressId(url: string) {
    db.run(
      "INSERT OR IGNORE INTO addresses (url, hostId, siteId, status, via) VALUES (?, 1, 1, 'indexed', 'link')",
      url,
    );
    return db.value<number>("SELECT id FROM addresses WHERE url = ?", url);
  }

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
    const source = { url, bytes: Buffer.from(markup), contentType: "text/html; charset=utf-8" };
    return { url, page: (await extractDocument(source)).document };
  }

  function storeRow(url: string, fields) {
    const id = insertDocument(db, {
      ...{ addressId: addressId(url), siteId: 1, url, host: new URL(url).hostname },
      ...{ language: null, published: null, canonicalHint: null, foundAt: 0, fetchedAt: 0 },
      ...{ textLength: 0, markupLength: 0, scriptTags: 0, wordCount: 0 },
      ...fields,
    });
    db.run("UPDATE addresses SET documentId = ? WHERE url = ?", id, url);
    ids.set(fields.title, id);
    return id;
  }

  function storeContent(id: number, page) {
    const others = page.blocks.filter((block) => block.zone !== "main");
    const otherText = others.map((block) => block.text).join("\n");
    saveText(db, id, packText({ summary: page.summary, text: page.text, otherText }));
    for (const link of page.links) {
      db.run("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", addressId(link.url), id, link.text);
    }
    indexDocument(db, id, pageTerms(page));
  }

  /** Runs `change` in a transaction, then brings the index up to date. */
  function settle(change = () => {}) {
    db.transaction(change);
    while (db.transaction(() => refreshChangedEntries(db, 500)) > 0);
  }

  const pages = await Promise.all(specs.map(read));
  settle(() => {
    for (const { url, page } of pages) {
      const { type, title, language, published, measures } = page;
      const wordCount = page.text.split(/\s+/).length;
      storeContent(
        storeRow(url, { type, title, language, published, wordCount, ...measures }),
        page,
      );
    }
  });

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
      const { page } = await read(spec);
      settle(() => storeContent(ids.get(spec.title), page));
    },
    change(title: string, changes) {
      settle(() => {
        updateDocument(db, ids.get(title), changes);
        noteDocumentChanged(db, ids.get(title));
      });
    },
    alias(title: string, url: string) {
      const sql = "UPDATE addresses SET documentId = ? WHERE id = ?";
      settle(() => {
        db.run(sql, ids.get(title), addressId(url));
        noteDocumentChanged(db, ids.get(title));
      });
    },
    bookmark(url: string, { title, folder = "", tags = "", notes = "" }) {
      settle(() => {
        const row = [addressId(url), title, folder, tags, notes];
        db.run("INSERT INTO bookmarks VALUES (?, 1, ?, ?, ?, ?, NULL)", ...row);
        const known = db.value("SELECT documentId FROM addresses WHERE url = ?", url);
        const id = known ?? storeRow(url, { type: "bookmark", title });
        updateDocument(db, id, { bookmarked: 1 });
        if (known) noteDocumentChanged(db, id);
        else indexDocument(db, id, null);
      });
    },
    remove(...titles: string[]) {
      settle(() => {
        for (const id of titles.map((title) => ids.get(title))) {
          unindexDocument(db, id);
          deleteContents(db, id);
          db.run("DELETE FROM documents WHERE id = ?", id);
        }
      });
    },
  };
}

export const scripts = (count: number) => '<script src="/s.js"></script>'.repeat(count);
export const dated = (date: string) => `<meta property="article:published_time" content="${date}">`;
export const marked = ({ snippet, highlights }) => highlights.map((span) => snippet.slice(...span));
