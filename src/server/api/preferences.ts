import { z } from "@hono/zod-openapi";
import { Preferences } from "../../contract/sites.js";
import { listPreferences } from "../sites.js";
import { apiRoutes, json, jsonBody, route } from "./describe.js";
import { choice, text } from "./fields.js";

export const Mark = z.object({
  pattern: text(8000).describe("A host with its subdomains, or an address prefix"),
  preference: choice(["block", "prefer"]),
});

const PATH = "/api/preferences";
const responses = { 200: json("All of them", Preferences) };

export const preferencesApi = apiRoutes()
  .openapi(route("get", PATH, "List what is blocked or preferred", { responses }), (c) =>
    c.json(listPreferences(c.get("services").db), 200),
  )
  .openapi(
    route("post", PATH, "Block or prefer", { request: { body: jsonBody(Mark) }, responses }),
    async (c) => {
      const { db, tasks } = c.get("services");
      const { pattern, preference } = c.req.valid("json");
      await tasks.run("sites", "mark", pattern, preference);
      return c.json(listPreferences(db), 200);
    },
  )
  .openapi(
    route("delete", PATH, "Take back a block or a preference", {
      request: { query: Mark },
      responses,
    }),
    async (c) => {
      const { db, tasks } = c.get("services");
      const { pattern, preference } = c.req.valid("query");
      await tasks.run("sites", "unmark", pattern, preference);
      return c.json(listPreferences(db), 200);
    },
  );
