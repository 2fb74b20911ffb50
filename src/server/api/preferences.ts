import { createRoute, z } from "@hono/zod-openapi";
import { Preferences } from "../../contract/sites.js";
import { listPreferences } from "../sites.js";
import { apiRoutes, json, jsonBody, REFUSALS } from "./describe.js";
import { choice, text } from "./fields.js";

export const Mark = z.object({
  pattern: text(8000).describe("A host with its subdomains, or an address prefix"),
  preference: choice(["block", "prefer"]),
});

const ROUTE = {
  path: "/api/preferences",
  responses: { 200: json("All of them", Preferences), ...REFUSALS },
} as const;

export const preferencesApi = apiRoutes()
  .openapi(
    createRoute({ ...ROUTE, method: "get", summary: "List what is blocked or preferred" }),
    (c) => c.json(listPreferences(c.get("services").db), 200),
  )
  .openapi(
    createRoute({
      ...ROUTE,
      method: "post",
      summary: "Block or prefer",
      request: { body: jsonBody(Mark) },
    }),
    async (c) => {
      const { db, tasks } = c.get("services");
      const { pattern, preference } = c.req.valid("json");
      await tasks.run("sites", "mark", pattern, preference);
      return c.json(listPreferences(db), 200);
    },
  )
  .openapi(
    createRoute({
      ...ROUTE,
      method: "delete",
      summary: "Take back a block or a preference",
      request: { query: Mark },
    }),
    async (c) => {
      const { db, tasks } = c.get("services");
      const { pattern, preference } = c.req.valid("query");
      await tasks.run("sites", "unmark", pattern, preference);
      return c.json(listPreferences(db), 200);
    },
  );
