import { z } from "@hono/zod-openapi";
import type { Reason } from "../urls/standing.js";

export const time = z.string().openapi({ format: "date-time" });

/** Any text, so that a client is not broken by a new value, though the code knows each of them. */
export function tag<Known extends string>(): z.ZodType<Known> {
  return z.string() as z.ZodType as z.ZodType<Known>;
}

export function byReason<Value extends z.ZodType>(value: Value) {
  return z.partialRecord(tag<Reason>(), value);
}
