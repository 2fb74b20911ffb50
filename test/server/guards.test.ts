import { connect } from "node:net";
import { expect, test } from "vitest";
import { hostName, isLoopback } from "../../src/server/guards/loopback.js";
import { TokenChecker } from "../../src/server/guards/token.js";
import { temporaryDatabase } from "../support/folder.js";
import { quickByway, serve, serveCrawled } from "./serve.js";

const BLOCK = { pattern: "a.test", preference: "block" };
const REMOTE = { BYWAY_TOKEN: "open sesame", BYWAY_ALLOWED_HOSTS: "Box.test" };
const AFAR = { host: "box.test:7878" };

test.each([
  ["localhost:7878", true],
  ["LOCALHOST.", true],
  ["byway.localhost", true],
  ["127.0.0.1:1", true],
  ["[::1]:7878", true],
  ["127.0.0.1.example.test", false],
  ["localhost.example.test", false],
  ["example.test@localhost", false],
  ["", false],
])("whether Host %s is loopback: %s", (host, expected) => {
  expect(isLoopback(hostName(host))).toBe(expected);
});

test("an unknown Host gets a 403 that names the setting, under the usual policy", async () => {
  const { ask } = await serveCrawled();
  for (const route of ["/", "/api/search?q=a", "/healthz", "/missing"]) {
    const { status, text, headers } = await ask(route, { headers: { host: "other.test" } });
    expect([status, text.includes("allowed-hosts")], route).toEqual([403, true]);
    expect(headers["content-security-policy"]).toContain("default-src 'none'");
  }
});

test("a change from another site is refused, and one from Byway's own page is not", async () => {
  const { ask, submit, origin } = await serveCrawled();
  for (const headers of [
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site", origin: "http://127.0.0.1:1" },
    { origin: "http://other.test" },
    { origin: "null" },
  ]) {
    expect((await submit("/preferences", BLOCK, headers)).status).toBe(403);
  }
  expect((await ask("/api/preferences")).json.blocked).toEqual([]);
  for (const headers of [{ "sec-fetch-site": "same-origin" }, { origin }, {}]) {
    expect((await submit("/preferences", BLOCK, headers)).status).toBe(303);
  }
});

test("off loopback, reading and changing need the token", async () => {
  const { ask, send } = await serveCrawled({}, REMOTE);
  for (const headers of [
    AFAR,
    { "x-forwarded-for": "127.0.0.1" },
    { forwarded: "for=_a" },
    { "x-real-ip": "127.0.0.1" },
  ]) {
    expect((await ask("/api/search?q=a", { headers })).json.error.code).toBe("unauthorized");
    expect((await send("POST", "/api/preferences", BLOCK, headers)).status).toBe(401);
    expect((await ask("/healthz", { headers })).status).toBe(200);
  }
  const bearer = (token) => ({ ...AFAR, authorization: `Bearer ${token}` });
  expect((await send("POST", "/api/preferences", BLOCK, bearer("open barley"))).status).toBe(401);
  expect((await send("POST", "/api/preferences", BLOCK, bearer("open sesame"))).status).toBe(200);

  expect((await ask("/new.atom", { headers: AFAR })).headers["www-authenticate"]).toMatch(/^Basic/);
  const basic = { ...AFAR, authorization: `Basic ${btoa("reader:open sesame")}` };
  expect((await ask("/new.atom", { headers: basic })).status).toBe(200);
});

test("a proxy that adds no header is still known by its HTTP/1.0", async () => {
  const { hostname, port, host } = new URL((await serveCrawled({}, REMOTE)).origin);
  const socket = connect(Number(port), hostname);
  socket.write(`GET /api/status HTTP/1.0\r\nHost: ${host}\r\n\r\n`);
  expect((await socket.toArray()).join("")).toMatch(/^HTTP\/1.1 401/);
});

test("signing in leads back to the page that was asked for", async () => {
  const { ask, submit } = await serveCrawled({}, REMOTE);
  const refused = await ask("/search?q=fox", { headers: AFAR });
  expect([refused.status, /name="back" value="(.*?)"/.exec(refused.text)[1]]).toEqual([
    401,
    "/search?q=fox",
  ]);
  expect(
    (await submit("/sign-in", { token: "open barley" }, AFAR)).headers["set-cookie"],
  ).toBeUndefined();

  const { headers } = await submit(
    "/sign-in",
    { token: "open sesame", back: "/search?q=fox" },
    AFAR,
  );
  expect(headers.location).toBe("/search?q=fox");
  const [cookie] = headers["set-cookie"];
  expect(cookie).toMatch(/HttpOnly; SameSite=Lax/);
  expect(cookie).not.toContain("sesame");
  expect(
    (await ask("/search?q=fox", { headers: { ...AFAR, cookie: cookie.split(";")[0] } })).status,
  ).toBe(200);
});

test("a form leads back only to Byway's own pages", async () => {
  const { submit } = await serveCrawled();
  for (const back of [
    "https://other.test/x",
    "//other.test/x",
    "/\\other.test",
    "/.//other.test",
    "javascript:x",
  ]) {
    expect((await submit("/preferences", { ...BLOCK, back })).headers.location, back).toMatch(
      /^\/[^/\\]/,
    );
  }
});

test("a session ends with its token, and guessing is cut short", () => {
  const db = temporaryDatabase();
  const tokens = new TokenChecker(db, "one");
  const session = tokens.newSession();
  expect(tokens.acceptsSession(session)).toBe(true);
  expect(tokens.acceptsSession(`9${session}`)).toBe(false);
  expect(new TokenChecker(db, "two").acceptsSession(session)).toBe(false);
  const none = new TokenChecker(db, null);
  expect([none.accepts("", "a"), none.acceptsSession(none.newSession())]).toEqual([false, false]);

  for (let guess = 0; guess < 10; guess++) expect(tokens.accepts("two", "a")).toBe(false);
  expect(() => tokens.accepts("one", "a")).toThrow("Too many");
  expect(tokens.accepts("one", "b")).toBe(true);
});

test("a public Byway lets anyone read, and offers them nothing to change", async () => {
  const { ask, send } = await serveCrawled({}, { ...REMOTE, BYWAY_PUBLIC: "true" });
  for (const route of ["/", "/search?q=a", "/sites", "/crawls"]) {
    const { status, text } = await ask(route, { headers: AFAR });
    expect([status, text.includes('method="post"')], route).toEqual([200, false]);
  }
  expect((await send("POST", "/api/preferences", BLOCK, AFAR)).status).toBe(401);
});

test("public-url drives links, OpenSearch and the bookmarklet, with or without its sub-path", async () => {
  const root = "https://box.test/my/byway";
  const { ask, submit } = await serveCrawled(
    {},
    { BYWAY_TOKEN: "t", BYWAY_PUBLIC_URL: `${root}/` },
  );
  const headers = { host: "box.test", authorization: "Bearer t" };
  for (const prefix of ["", "/my/byway"]) {
    for (const route of ["/", "/search?q=a", "/sites", "/add", "/crawls", "/discover", "/help"]) {
      const { status, text } = await ask(prefix + route, { headers });
      expect(status).toBe(200);
      expect(text.match(/(href|action|src)="\/(?!my\/byway\/)[^"]*/g), route).toBeNull();
    }
    expect((await ask(`${prefix}/opensearch.xml`)).text).toContain(
      `${root}/search?q={searchTerms}`,
    );
  }
  expect((await ask("/add", { headers })).text).toContain(`${root}/add?url=`);

  const signIn = await submit(
    "/my/byway/sign-in",
    { token: "t", back: "/sites" },
    { origin: "https://box.test", via: "proxy" },
  );
  expect(signIn.headers.location).toBe("/my/byway/sites");
  expect(signIn.headers["set-cookie"][0]).toMatch(/Path=\/my\/byway; HttpOnly; Secure/);
});

test("a body is read up to 64 kB, and a bad one is explained", async () => {
  const { ask } = await serveCrawled();
  const post = (body, headers = {}) =>
    ask("/api/preferences", {
      method: "POST",
      body,
      headers: { "content-type": "application/json", ...headers },
    });
  for (const headers of [{}, { "transfer-encoding": "chunked" }]) {
    expect((await post(JSON.stringify(BLOCK).padEnd(64_000), headers)).status).toBe(200);
    expect((await post(JSON.stringify(BLOCK).padEnd(64_001), headers)).json.error.code).toBe(
      "too-large",
    );
  }
  expect((await post("{")).json.error.message).toContain("send JSON");
  expect((await post("{}")).json.error.message).toBe("pattern is missing: add it.");
  expect(
    (await post(JSON.stringify(BLOCK), { "content-type": "text/plain" })).json.error.message,
  ).toContain("application/json");
});

test("signing out ends the session for good, and what the token showed is not stored", async () => {
  const byway = await quickByway({}, { BYWAY_TOKEN: "a-long-token" });
  const first = await serve(byway);
  const afar = { "x-forwarded-for": "192.0.2.7" };
  async function signIn() {
    const { headers } = await first.submit("/sign-in", { token: "a-long-token" }, afar);
    return { ...afar, cookie: headers["set-cookie"][0].split(";")[0] };
  }
  const [leaving, staying] = [await signIn(), await signIn()];
  expect((await first.ask("/sites", { headers: leaving })).headers["cache-control"]).toBe(
    "no-store",
  );
  await first.submit("/sign-out", {}, leaving);

  for (const server of [first, await serve(byway)]) {
    expect((await server.ask("/api/sites", { headers: leaving })).status).toBe(401);
    expect((await server.ask("/api/sites", { headers: staying })).status).toBe(200);
  }
});
