import type { CopyBlock, SavedCopy } from "../../contract/search.js";
import { extractDocument } from "../../extract/extract-document.js";
import { readCopy, readText } from "../../store/contents.js";
import type { Database } from "../../store/database.js";

/** From the saved bytes, which tell headings from paragraphs; failing that, from the stored text. */
export async function readBlocks(
  db: Database,
  documentId: number,
): Promise<Pick<SavedCopy, "blocks" | "otherBlocks">> {
  const source = readCopy(db, documentId);
  const extraction = source && (await extractDocument(source));
  if (extraction?.kind !== "document") {
    const { text, otherText } = readText(db, documentId);
    return { blocks: paragraphsOf(text), otherBlocks: paragraphsOf(otherText) };
  }
  const inMain = (wanted: boolean): CopyBlock[] =>
    extraction.document.blocks
      .filter(({ zone }) => (zone === "main") === wanted)
      .map(({ kind, text }) => ({ kind, text }));
  return { blocks: inMain(true), otherBlocks: inMain(false) };
}

function paragraphsOf(lines: string): CopyBlock[] {
  return lines
    .split("\n")
    .filter(Boolean)
    .map((text) => ({ kind: "paragraph", text }));
}
