import { createRoute, z } from "@hono/zod-openapi";
import { complete } from "../../search/complete.js";
import { LONGEST_QUERY, MAX_RESULTS } from "../../search/response.js";
import { search } from "../../search/search.js";
import { QUALITY_MODES } from "../../settings/definitions.js";
import { savedCopyOf } from "../saved-copy.js";
import { apiRoutes, json, REFUSALS } from "./describe.js";
import { choice, flag, idParameter, orBlank, text, time, wholeNumber } from "./fields.js";

const q = text(LONGEST_QUERY).openapi({ description: "Words, phrases and filters" });

export const SearchParameters = z.object({
  q,
  limit: orBlank(wholeNumber(1, MAX_RESULTS)).describe("10 unless given"),
  page: orBlank(wholeNumber(1)),
  quality: orBlank(choice(QUALITY_MODES)).describe("How much plain pages are favoured"),
  explain: orBlank(flag).describe("Adds each signal's share of the score"),
});

const SearchResult = z
  .object({
    id: z.int(),
    url: z.string(),
    site: z.string(),
    type: z.enum(["html", "text", "pdf", "bookmark"]),
    title: z.string(),
    summary: z.string().nullable(),
    snippet: z.string(),
    highlights: z
      .array(z.array(z.int()).length(2))
      .describe("[start, end) offsets into the snippet, in UTF-16 units"),
    language: z.string().nullable(),
    published: time.nullable(),
    fetchedAt: time,
    score: z.number(),
    quality: z.object({
      score: z.number(),
      textLength: z.int(),
      markupLength: z.int(),
      scriptTags: z.int(),
    }),
    gone: z.boolean(),
    bookmarked: z.boolean(),
    hasCopy: z.boolean(),
    explanation: z
      .array(z.object({ signal: z.string(), share: z.number(), factor: z.number().optional() }))
      .optional(),
  })
  .openapi("SearchResult");

const SearchResponse = z.object({
  query: z.string(),
  total: z.int(),
  totalIsExact: z.boolean(),
  page: z.int(),
  limit: z.int(),
  tookMs: z.number(),
  relaxed: z.boolean().describe("No page has every word of the query"),
  suggestion: z.string().nullable(),
  results: z.array(SearchResult),
});

const Blocks = z.array(
  z.object({ kind: z.enum(["heading", "paragraph", "item", "code", "quote"]), text: z.string() }),
);

const SavedCopy = z.object({
  id: z.int(),
  url: z.string(),
  title: z.string(),
  language: z.string().nullable(),
  fetchedAt: time,
  gone: z.boolean(),
  blocks: Blocks.describe("The main text"),
  otherBlocks: Blocks.describe("Comments, sidebars and menus"),
});

export const searchApi = apiRoutes()
  .openapi(
    createRoute({
      method: "get",
      path: "/api/search",
      summary: "Search",
      request: { query: SearchParameters },
      responses: { 200: json("A page of results", SearchResponse), ...REFUSALS },
    }),
    (c) => {
      const { db, settings } = c.get("services");
      const { q: query, quality = settings.quality, ...paging } = c.req.valid("query");
      return c.json(search(db, { query, quality, ...paging }), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/api/suggest",
      summary: "Complete a query",
      request: { query: z.object({ q }) },
      responses: {
        200: json(
          "[query, [completion, ...]]",
          z.array(z.union([z.string(), z.array(z.string())])),
        ),
        ...REFUSALS,
      },
    }),
    (c) => {
      const typed = c.req.valid("query").q;
      return c.json([typed, complete(c.get("services").db, typed)], 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/api/copies/{id}",
      summary: "Read the saved copy of a result",
      request: { params: idParameter },
      responses: { 200: json("The page's words", SavedCopy), ...REFUSALS },
    }),
    async (c) => c.json(await savedCopyOf(c.get("services"), c.req.valid("param").id), 200),
  );
