import { z } from "@hono/zod-openapi";
import { yesOrNo } from "../../settings/value-kinds.js";

// A query or a form sends these as text and JSON as they are, and one schema reads both.

export function wholeNumber(min: number, max?: number) {
  const error = `must be a whole number ${max ? `from ${min} to ${max}` : `of ${min} or more`}`;
  const number = z.int({ error }).min(min, { error });
  return z.preprocess(
    (value) => (typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
    max ? number.max(max, { error }) : number,
  );
}

export const flag = z.preprocess(
  (value) => yesOrNo.read(value) ?? value,
  z.boolean({ error: "must be true or false" }),
);

export function choice<const Options extends readonly string[]>(options: Options) {
  return z.enum(options, { error: `must be one of ${options.join(", ")}` });
}

export function text(longest: number) {
  return z
    .string({
      error: ({ input }) =>
        input === undefined ? "is missing: add it" : "must be one piece of text",
    })
    .max(longest, { error: `is over ${longest} characters long: shorten it` });
}

/** A parameter that may be left out, or left empty as a form leaves it. */
export function orBlank<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => (value === "" ? undefined : value), schema.optional()).optional();
}

export const address = text(8000).openapi({ example: "https://example.org/notes/" });
export const idParameter = z.object({ id: wholeNumber(1) });
