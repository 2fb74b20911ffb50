import { expect, test, vi } from "vitest";
import { BounceCookies } from "../../src/fetch/cookies.js";
import { CONNECTIONS_PER_DOMAIN, MAX_WAIT_MS } from "../../src/fetch/limits.js";
import { retryAfterMs } from "../../src/fetch/retry-after.js";
import { DAY } from "../../src/platform/time.js";
import { politeClient, serve } from "./servers.js";

const NOON = "Sun, 06 Nov 1994 12:00:00 GMT";
const gapOf = ({ arrivals }) => arrivals[1] - arrivals[0];
const refusingOnce = (status, headers) =>
  serve((response, _, earlier) => (earlier ? response : response.writeHead(status, headers)).end());

test("the pause is counted from the end of the last answer", async () => {
  let endedAt = 0;
  const server = await serve((response) =>
    setTimeout(() => {
      endedAt ||= performance.now();
      response.end();
    }, 100),
  );
  const { get } = politeClient({ delayMs: 200 });
  await Promise.all([get(server.at()), get(server.at())]);
  expect(server.arrivals[1] - endedAt).toBeGreaterThanOrEqual(200);
});

test.each([
  ["lengthens the pause", 0, 250],
  ["never shortens the pause", 250, 10],
])("a Crawl-delay %s", async (_, delayMs, crawlDelayMs) => {
  const server = await serve((response) => response.end());
  const { client, get } = politeClient({ delayMs });
  client.hosts.named(server.at().host).slowDown(crawlDelayMs);
  await Promise.all([get(server.at()), get(server.at())]);
  expect(gapOf(server)).toBeGreaterThanOrEqual(250);
});

test("a Crawl-delay too long to wait for allows one page a crawl", async () => {
  const server = await serve((response) => response.end());
  const { client, get } = politeClient();
  client.hosts.named(server.at().host).slowDown(DAY);
  expect([(await get(server.at())).kind, (await get(server.at())).kind]).toEqual([
    "response",
    "postponed",
  ]);
});

test.each([
  ["in seconds", 429, { "retry-after": "1" }],
  ["as a date", 503, { date: NOON, "retry-after": NOON.replace(":00 ", ":01 ") }],
  ["left unsaid by a 429", 429, {}],
])("a Retry-After %s is waited out", async (_, status, headers) => {
  const server = await refusingOnce(status, headers);
  expect((await politeClient().get(server.at())).status).toBe(200);
  expect(gapOf(server)).toBeGreaterThanOrEqual(1000);
});

test("a long Retry-After postpones that host alone", async () => {
  const server = await refusingOnce(429, { "retry-after": MAX_WAIT_MS / 1000 + 60 });
  const { get } = politeClient();
  expect((await get(server.at())).until).toBeGreaterThan(Date.now() + MAX_WAIT_MS);
  expect((await get(server.at())).kind).toBe("postponed");
  expect((await get(server.at("other.test"))).status).toBe(200);
  expect(server.arrivals).toHaveLength(2);
});

test("a wait inside the limit is sat through, until the crawl is stopped", async () => {
  const server = await refusingOnce(429, { "retry-after": MAX_WAIT_MS / 1000 - 1 });
  const stop = new AbortController();
  const { client, get } = politeClient({ signal: stop.signal });
  const waiting = get(server.at());
  await vi.waitUntil(() => client.hosts.named(server.at().host).waitMs > 0, 60_000);
  stop.abort();
  await expect(waiting).rejects.toThrow(/aborted/);
});

test.each([
  ["that always says later", 429, { "retry-after": "0" }, 3],
  ["with a plain 503", 503, {}, 1],
])("a host %s is not pestered", async (_, status, headers, requests) => {
  const server = await serve((response) => response.writeHead(status, headers).end());
  expect((await politeClient().get(server.at())).status).toBe(status);
  expect(server.arrivals).toHaveLength(requests);
});

test.each([
  ["120", 120_000],
  [" 1.5 ", 1500],
  ["30 seconds", 30_000],
  ["99999999999", 7 * DAY],
  ["Sunday, 06-Nov-94 12:01:00 GMT", 60_000],
  ["Sun Nov  6 12:01:00 1994", 60_000],
  ["Sun, 06 Nov 1994 11:00:00 GMT", 0],
  ["-5", null],
  ["soon", null],
  ["", null],
])("Retry-After: %s asks for %s ms", (value, wait) => {
  expect(retryAfterMs(value, NOON)).toBe(wait);
});

test("a kept-alive socket that has gone stale is replaced", async () => {
  const server = await serve((response, _, earlier) =>
    earlier === 1 ? response.socket.destroy() : response.end(),
  );
  const { get } = politeClient();
  await get(server.at());
  expect((await get(server.at())).status).toBe(200);
});

test("a page that always resets is tried again only once", async () => {
  const server = await serve((response, _, earlier) =>
    earlier ? response.socket.destroy() : response.end(),
  );
  const { get } = politeClient();
  await get(server.at());
  expect((await get(server.at())).kind).toBe("fault");
  expect(server.arrivals).toHaveLength(3);
});

test.each([
  ["one host", () => "site.test", 1],
  ["one domain's subdomains", (n) => `host${n}.site.test`, CONNECTIONS_PER_DOMAIN],
  ["many domains", (n) => `site${n}.test`, 6],
])("requests to %s run up to their cap and no further", async (_, hostOf, cap) => {
  const held = [];
  let most = 0;
  const server = await serve((response) => {
    most = Math.max(most, held.push(response));
    // Nothing is answered until the cap is reached, and then only after time for more to come.
    if (held.length === cap) setTimeout(() => held.splice(0).map((waiting) => waiting.end()), 100);
  });
  const { get } = politeClient({ connections: 6 });
  await Promise.all(Array.from({ length: cap * 2 }, (_, n) => get(server.at(hostOf(n)))));
  expect(most).toBe(cap);
});

test("a bounce's cookie goes back to its own host alone", async () => {
  const cookies = new BounceCookies();
  const headers = { "set-cookie": ["seen=1; Path=/", "spy=1; Domain=other.example"] };
  await cookies.remember(new URL("http://example.org/gate"), { headers });
  expect(cookies.headerFor(new URL("http://example.org/a"))).toBe("seen=1");
  expect(cookies.headerFor(new URL("http://other.example/"))).toBe("");
});
