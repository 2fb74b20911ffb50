import https from "node:https";
import net from "node:net";
import zlib from "node:zlib";
import { expect, test } from "vitest";
import { MAX_ERROR_PAGE_BYTES } from "../../src/fetch/limits.js";
import { fetchOnce, listen, selfSignedCertificate, serve } from "./servers.js";

const TEXT = "The swifts are back. ".repeat(20);
const letters = (count) => Buffer.alloc(count, "a");

async function fetchReply(body, headers = {}, { status = 200, ...request } = {}) {
  const server = await serve((response) => response.writeHead(status, headers).end(body));
  return fetchOnce(server.at(), { request });
}

test("a request is a GET that names Byway, and a redirect is left to the caller", async () => {
  const server = await serve((response, { method, headers }) =>
    response.writeHead(302, { location: "/next" }).end(`${method} ${headers["user-agent"]}`),
  );
  const { status, body } = await fetchOnce(server.at());
  expect([status, server.arrivals.length]).toEqual([302, 1]);
  expect(String(body)).toMatch(/^GET .*byway/);
});

test.each([
  ["gzip", "gzip", zlib.gzipSync(TEXT)],
  ["gzip by its old name", "X-GZIP", zlib.gzipSync(TEXT)],
  ["gzip without its trailer", "gzip", zlib.gzipSync(TEXT).subarray(0, -8)],
  [
    "gzip with a stray line after it",
    "gzip",
    Buffer.concat([zlib.gzipSync(TEXT), Buffer.from("\n<!-- 2 ms -->")]),
  ],
  ["brotli", "br", zlib.brotliCompressSync(TEXT)],
  ["deflate", "deflate", zlib.deflateSync(TEXT)],
  ["raw deflate", "deflate", zlib.deflateRawSync(TEXT)],
  ["two codings", "gzip, br", zlib.brotliCompressSync(zlib.gzipSync(TEXT))],
  ["plain text that is labelled gzip", "gzip", TEXT],
  ["a character set given as the coding", "utf-8", TEXT],
])("%s is read", async (_, coding, bytes) => {
  expect(String((await fetchReply(bytes, { "content-encoding": coding })).body)).toBe(TEXT);
});

test.each([
  ["gzip", Buffer.concat([zlib.gzipSync(TEXT).subarray(0, 10), Buffer.alloc(40, 0xff)])],
  ["br", Buffer.alloc(40, 0x11)],
])("corrupt %s is the server's fault, but an error's status survives it", async (coding, bytes) => {
  const headers = { "content-encoding": coding };
  expect((await fetchReply(bytes, headers)).rejection.detail).toMatch(/cannot be decompressed/);
  expect((await fetchReply(bytes, headers, { status: 404 })).status).toBe(404);
});

test.each([
  ["of a declared length", (size) => [letters(size), { "content-length": size }]],
  ["in chunks", (size) => [letters(size), { "transfer-encoding": "chunked" }]],
  ["in gzip", (size) => [zlib.gzipSync(letters(size)), { "content-encoding": "gzip" }]],
  ["in brotli", (size) => [zlib.brotliCompressSync(letters(size)), { "content-encoding": "br" }]],
])("a body %s may reach the limit and not pass it", async (_, replyOf) => {
  expect((await fetchReply(...replyOf(1000))).body).toHaveLength(1000);
  expect((await fetchReply(...replyOf(1001))).rejection.reason).toBe("too-large");
});

test("a long body is cut short where that was asked for, as is a long error page", async () => {
  expect((await fetchReply(letters(5000), {}, { truncate: true })).body).toHaveLength(1000);
  const error = await fetchReply(letters(MAX_ERROR_PAGE_BYTES + 1), {}, { status: 500 });
  expect([error.status, error.body.length]).toEqual([500, MAX_ERROR_PAGE_BYTES]);
});

test("headers may be long, but not endless", async () => {
  expect((await fetchReply("", { "x-policy": "a".repeat(100_000) })).status).toBe(200);
  expect((await fetchReply("", { "x-policy": "a".repeat(140_000) })).kind).toBe("fault");
});

test("a video is refused at its headers, without waiting for its body", async () => {
  const server = await serve((response) =>
    response.writeHead(200, { "content-type": "video/mp4" }).write("x"),
  );
  const { rejection } = await fetchOnce(server.at(), { request: { pagesOnly: true } });
  expect(rejection.reason).toBe("unsupported-type");
});

const trickle = (chunk) => (response) => {
  const timer = setInterval(() => response.write(chunk), 20);
  response.on("close", () => clearInterval(timer));
};

test("an endless body ends at the size limit", async () => {
  expect((await fetchOnce((await serve(trickle(TEXT))).at())).rejection.reason).toBe("too-large");
});

test.each([
  ["a drip", trickle("x")],
  ["silence", () => {}],
])("%s ends at the deadline", async (_, handle) => {
  const outcome = await fetchOnce((await serve(handle)).at(), { timeoutMs: 400 });
  expect(outcome.rejection.reason).toBe("timeout");
});

test("a slow answer inside the deadline is taken", async () => {
  const server = await serve((response) => setTimeout(() => response.end("late"), 300));
  expect(String((await fetchOnce(server.at())).body)).toBe("late");
});

test.each([
  ["a reset", (socket) => socket.resetAndDestroy()],
  ["half a body", (socket) => socket.end("HTTP/1.1 200 OK\r\nContent-Length: 90\r\n\r\nhalf")],
  [
    "half a chunk",
    (socket) => socket.end("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n9\r\nha"),
  ],
  ["another protocol", (socket) => socket.end("220 mail ready\r\n")],
])("%s is a fault of that request, not of the host", async (_, answer) => {
  const server = await serve((response) => answer(response.socket));
  expect(await fetchOnce(server.at())).toMatchObject({
    connected: true,
    rejection: { reason: "unreachable" },
  });
});

test("an old server that ends its answer by hanging up is read", async () => {
  const server = await serve((response) => response.socket.end("HTTP/1.0 200 OK\r\n\r\nold"));
  expect(String((await fetchOnce(server.at())).body)).toBe("old");
});

const unconnected = (cause) => ({
  connected: false,
  rejection: { detail: expect.stringMatching(cause) },
});

test("a name that is not in the DNS is said to be so", async () => {
  const lookup = (_name, _options, answer) =>
    answer(Object.assign(new Error(), { code: "ENOTFOUND" }));
  expect(await fetchOnce(new URL("http://site.test/"), { lookup })).toMatchObject(
    unconnected(/DNS/),
  );
});

test.each([
  [
    "a self-signed certificate",
    () => https.createServer(selfSignedCertificate()),
    /certificate is signed only by itself/,
  ],
  [
    "plain HTTP",
    () => net.createServer((s) => s.end("HTTP/1.1 400 Bad\r\n\r\n")),
    /no secure connection/,
  ],
  ["a handshake that never ends", () => net.createServer(), /connection timed out/],
])("https to %s counts as no connection", async (_, makeServer, cause) => {
  const url = new URL(`https://site.test:${await listen(makeServer())}/`);
  expect(await fetchOnce(url, { timeoutMs: 6000 })).toMatchObject(unconnected(cause));
});

test("stopping the crawl rejects a running request", async () => {
  const stop = new AbortController();
  const server = await serve(() => stop.abort(new Error("Stopped")));
  await expect(fetchOnce(server.at(), { stop: stop.signal })).rejects.toThrow("Stopped");
});
