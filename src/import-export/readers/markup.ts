import { type Handler, Parser, type ParserOptions } from "htmlparser2";
import { Unreadable } from "./entry.js";

/** The parser's time grows with the square of the depth. */
const MAX_OPEN_TAGS = 20_000;

export function parseMarkup(
  text: string,
  handler: Partial<Handler>,
  options?: ParserOptions,
): void {
  let depth = 0;
  const counting: Partial<Handler> = {
    ...handler,
    onopentagname() {
      if (++depth > MAX_OPEN_TAGS) throw new Unreadable("is nested too deeply: export it again.");
    },
    onclosetag(name, isImplied) {
      depth--;
      handler.onclosetag?.(name, isImplied);
    },
  };
  new Parser(counting, options).end(text);
}
