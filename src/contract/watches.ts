import { z } from "@hono/zod-openapi";
import { time } from "./fields.js";

export const WatchSummary = z
  .object({
    id: z.int(),
    url: z.string(),
    name: z.string().nullable(),
    state: z.enum(["unchecked", "ok", "moved", "failing", "dead"]),
    target: z.string().nullable().describe("Where it has moved for good"),
    reason: z.string().nullable().describe("Why it is failing or dead, in a word"),
    detail: z.string().nullable(),
    expect: z.array(z.string()),
    reject: z.array(z.string()),
    checkedAt: time.nullable(),
    diedAt: time.nullable(),
  })
  .openapi("Watch");
export type WatchSummary = z.infer<typeof WatchSummary>;

export const CheckedWatches = z.object({
  watches: z.array(WatchSummary),
  problems: z.array(z.string()).describe("Notices of deaths that could not be delivered"),
});
export type CheckedWatches = z.infer<typeof CheckedWatches>;

export const TestedNotices = z.object({
  delivered: z.array(z.enum(["webhook", "email"])),
  problems: z.array(z.string()),
});
export type TestedNotices = z.infer<typeof TestedNotices>;
