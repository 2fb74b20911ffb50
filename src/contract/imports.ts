import { z } from "@hono/zod-openapi";

const Skipped = z.object({
  reason: z.string(),
  description: z.string(),
  count: z.int(),
  examples: z.array(z.string()),
});
export type Skipped = z.infer<typeof Skipped>;

export const ImportReport = z.object({
  format: z.string(),
  kind: z.enum(["bookmark", "site", "page"]).describe("What its addresses become"),
  urls: z.array(z.string()).describe("The distinct web addresses read; for OPML the feeds'"),
  skipped: z.array(Skipped),
  added: z.int().describe("How many were new. None in a dry run."),
  heldPrivate: z.int().describe("Private addresses that are kept but will not be fetched"),
  collection: z.object({ id: z.int(), url: z.string(), name: z.string().nullable() }).nullable(),
});
export type ImportReport = z.infer<typeof ImportReport>;
