import { createRoute, OpenAPIHono, type RouteConfig, z } from "@hono/zod-openapi";
import type { ServerEnv } from "../context.js";
import { invalidInput } from "../refusal.js";

const ErrorBody = z
  .object({ error: z.object({ code: z.string(), message: z.string() }) })
  .openapi("Error");

/** A group of routes, each checked by the schemas that describe it. */
export function apiRoutes(): OpenAPIHono<ServerEnv> {
  return new OpenAPIHono<ServerEnv>({
    defaultHook(result) {
      if (!result.success) throw invalidInput(result.error);
    },
  });
}

export function json<Schema extends z.ZodType>(description: string, schema: Schema) {
  return { description, content: { "application/json": { schema } } };
}

export function jsonBody<Schema extends z.ZodType>(schema: Schema) {
  return { required: true, content: { "application/json": { schema } } };
}

/** What every route may answer besides its own. */
const REFUSALS = { "4XX": json("The cause and the remedy", ErrorBody) };

/** Describes a route, with the refusals that every route may answer. */
export function route<
  Method extends RouteConfig["method"],
  Path extends string,
  Rest extends Pick<RouteConfig, "request" | "responses" | "security">,
>(method: Method, path: Path, summary: string, rest: Rest) {
  const responses: Rest["responses"] = { ...rest.responses, ...REFUSALS };
  return createRoute({ ...rest, method, path, summary, responses });
}
