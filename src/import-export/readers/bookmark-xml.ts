import { type Entry, MAX_FOLDER_DEPTH } from "./entry.js";
import { entryFrom, readTime } from "./fields.js";
import { walkXml } from "./xml.js";

/** Reads the `<posts>` of Pinboard and Delicious. */
export function readPosts(text: string): Entry[] {
  const entries: Entry[] = [];
  walkXml(text, {
    open(name, attributes) {
      const fields = new Map([["extended", ""], ...attributes]);
      if (name === "post") entries.push(entryFrom(attributes.get("href") ?? "", fields));
    },
  });
  return entries;
}

/** Reads XBEL, which Floccus and Konqueror write. */
export function readXbel(text: string): Entry[] {
  const entries: Entry[] = [];
  const open: { address: string; title: string; notes: string }[] = [];
  let field: "title" | "notes" | undefined;
  const isItem = (name: string): boolean => name === "folder" || name === "bookmark";
  walkXml(text, {
    open(name, attributes) {
      field = name === "title" ? "title" : name === "desc" ? "notes" : undefined;
      if (!isItem(name)) return;
      const item = {
        address: attributes.get("href") ?? "",
        title: "",
        notes: "",
        folders: open.slice(0, MAX_FOLDER_DEPTH).map((folder) => folder.title),
        savedAt: readTime(attributes.get("added")),
      };
      open.push(item);
      if (name === "bookmark") entries.push(item);
    },
    text(words) {
      const item = open.at(-1);
      if (item && field) item[field] += words;
    },
    close(name) {
      field = undefined;
      if (isItem(name)) open.pop();
    },
  });
  return entries;
}
