import { Unreadable } from "./entry.js";
import { fieldName } from "./fields.js";
import { parseMarkup } from "./markup.js";

export interface XmlListener {
  /** Attributes are keyed by `fieldName`. */
  open(name: string, attributes: Map<string, string>): void;
  close?(name: string): void;
  text?(words: string): void;
}

/** The name of a document's first element, in lower case. */
export function rootElement(text: string): string | undefined {
  const start = text.slice(0, 10_000).replace(/<!--.*?-->/gs, "");
  return /^\s*(?:<[?!][^>]*>\s*)*<(?:[\w-]+:)?([a-z][\w-]*)[\s/>]/i.exec(start)?.[1]?.toLowerCase();
}

/** Forgives what exporters get wrong, such as a bare `&`, but not a file that lacks its end. */
export function walkXml(text: string, listener: XmlListener): void {
  const root = rootElement(text);
  if (!new RegExp(`</(?:[\\w-]+:)?${root}\\s*>`, "i").test(text)) {
    throw new Unreadable(`is cut short, for its <${root}> never ends: export it again.`);
  }
  const local = (name: string): string => name.slice(name.indexOf(":") + 1).toLowerCase();
  parseMarkup(
    text,
    {
      onopentag(name, attributes) {
        const named = Object.entries(attributes).map(
          ([key, value]) => [fieldName(key), value.trim()] as const,
        );
        listener.open(local(name), new Map(named));
      },
      onclosetag: (name) => listener.close?.(local(name)),
      ontext: (words) => listener.text?.(words),
    },
    { xmlMode: true },
  );
}
