import type { SearchResult } from "../contract/search.js";
import { describeQuality } from "../extract/quality.js";
import { addressesOfDocument } from "../store/addresses.js";
import { readText } from "../store/contents.js";
import type { Database } from "../store/database.js";
import { type DocumentRecord, eachDocument } from "../store/documents.js";
import { listPatterns } from "../store/host-preferences.js";
import { matchesHostPattern } from "../urls/patterns.js";

export interface ExportedPage
  extends Pick<SearchResult, "url" | "title" | "summary" | "language" | "published" | "quality"> {
  text: string;
  aliases: string[];
}

/** Every searchable page, or with `all` the dead and the blocked ones too. */
export function* exportedDocuments(db: Database, all: boolean): Generator<DocumentRecord> {
  const blocks = listPatterns(db, "block");
  for (const document of eachDocument(db)) {
    const isDead = document.goneAt !== null && !document.bookmarked;
    const isBlocked = blocks.some((pattern) => matchesHostPattern(document.url, pattern));
    if (!document.setAside && (all || !(isDead || isBlocked))) yield document;
  }
}

export function* exportedPages(db: Database, all: boolean): Generator<ExportedPage> {
  for (const document of exportedDocuments(db, all)) {
    const { id, addressId, url, title, language, published } = document;
    const { summary, text } = readText(db, id);
    const aliases = addressesOfDocument(db, id).filter((address) => address.id !== addressId);
    const quality = describeQuality(document);
    yield {
      url,
      title,
      summary,
      text,
      language,
      published,
      quality,
      aliases: aliases.map((alias) => alias.url),
    };
  }
}
