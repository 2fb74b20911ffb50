import type { SavedCopy } from "../contract/search.js";
import { isoTime } from "../platform/time.js";
import { getDocument } from "../store/documents.js";
import type { Services } from "./context.js";
import { Refusal } from "./refusal.js";

export async function savedCopyOf({ db, tasks }: Services, id: number): Promise<SavedCopy> {
  const document = getDocument(db, id);
  if (!document || document.type === "bookmark") {
    throw new Refusal(404, "Byway has no saved copy of that page: search for it again.");
  }
  const { url, title, language, fetchedAt, goneAt } = document;
  const { blocks, otherBlocks } = await tasks.run("copies", "readBlocks", id);
  // The view sets the title itself.
  if (blocks[0]?.text === title) blocks.shift();
  return {
    id,
    url,
    title,
    language,
    fetchedAt: isoTime(fetchedAt),
    gone: goneAt !== null,
    blocks,
    otherBlocks,
  };
}
