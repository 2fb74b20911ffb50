import { createRoute, z } from "@hono/zod-openapi";
import { recentCrawls } from "../../store/crawls.js";
import { crawlStatus, startCrawl } from "../crawling.js";
import { apiRoutes, json, jsonBody, REFUSALS } from "./describe.js";
import { flag, orBlank, time, wholeNumber } from "./fields.js";

const MAX_CRAWLS = 1000;

export const CrawlRequest = z.object({
  siteId: wholeNumber(1).optional().describe("That site alone"),
  all: flag.optional().describe("Every known page is due"),
});

const ByReason = z.record(z.string(), z.int().optional());

const CrawlReport = z
  .object({
    startedAt: time,
    endedAt: time.nullable(),
    stoppedBy: z.string().nullable(),
    requests: z.int(),
    bytes: z.int(),
    new: z.int(),
    changed: z.int(),
    unchanged: z.int(),
    gone: z.int(),
    aliases: z.int(),
    skipped: ByReason,
    dead: ByReason,
    failed: ByReason,
    waiting: z.int().describe("Addresses still in the frontier"),
    pages: z.int().describe("Pages in the index"),
    current: z.string().nullable(),
    rulesLearnt: z.array(z.string()),
    rulesDropped: z.array(z.string()),
    troubles: z.array(z.object({ site: z.string(), cause: z.string(), remedy: z.string() })),
    notices: z.array(z.string()),
  })
  .openapi("CrawlReport");

export const CrawlStatus = z
  .object({
    running: z.boolean(),
    canStop: z.boolean().describe("False for a crawl that another process runs"),
    report: z.union([CrawlReport, z.null()]).describe("Of the running crawl, or else of the last"),
    problem: z.string().nullable(),
  })
  .openapi("CrawlStatus");

export const crawlsApi = apiRoutes()
  .openapi(
    createRoute({
      method: "get",
      path: "/api/crawl",
      summary: "Follow the running crawl",
      responses: { 200: json("Its progress", CrawlStatus), ...REFUSALS },
    }),
    (c) => c.json(crawlStatus(c.get("services")), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/api/crawl",
      summary: "Crawl now",
      request: { body: { ...jsonBody(CrawlRequest), required: false } },
      responses: { 202: json("It runs in the background", CrawlStatus), ...REFUSALS },
    }),
    (c) => {
      const services = c.get("services");
      startCrawl(services, c.req.valid("json"));
      return c.json(crawlStatus(services), 202);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: "/api/crawl",
      summary: "Stop this server's crawl",
      responses: { 200: json("What it had done", CrawlStatus), ...REFUSALS },
    }),
    async (c) => {
      await c.get("services").crawler.stop();
      return c.json(crawlStatus(c.get("services")), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/api/crawls",
      summary: "List past crawls",
      request: {
        query: z.object({
          limit: orBlank(wholeNumber(1, MAX_CRAWLS)).describe("30 unless given"),
        }),
      },
      responses: { 200: json("Newest first", z.array(CrawlReport)), ...REFUSALS },
    }),
    (c) => {
      const crawls = recentCrawls(c.get("services").db, c.req.valid("query").limit ?? 30);
      return c.json(
        crawls.map(({ report }) => report),
        200,
      );
    },
  );
