import net from "node:net";
import { expect, test } from "vitest";
import { explainNetworkError, RequestError } from "../../src/fetch/network-errors.js";
import { codedError } from "../../src/platform/errors.js";
import { startCrawler } from "../support/crawler.js";
import { essay, journal, journalTitles, served } from "../support/pages.js";
import { fetchOnce, listen, politeClient, serve } from "./servers.js";

/** What the crawler makes of these bytes, from a server that then keeps the line open. */
async function answerTo(text, headers = {}) {
  const port = await listen(
    net.createServer((socket) =>
      socket.once("data", () => socket.write(Buffer.from(text, "latin1"))),
    ),
  );
  const url = new URL(`http://site.test:${port}/`);
  return politeClient().client.get({ url, headers, maxBytes: 1000 });
}
const withLine = (line) =>
  `HTTP/1.1 200 OK\r\n${line}\r\nContent-Length: 5\r\nETag: "1"\r\n\r\nswift`;

test.each([
  ["an unasked 100", `HTTP/1.1 100 Continue\r\n\r\n${withLine("A: b")}`],
  ["a folded header", withLine("A: b\r\n\tc")],
  ["bare line feeds", withLine("A: b").replaceAll("\r\n", "\n")],
  ["a space in a name", withLine("Cache Control: none")],
  ["a space before the colon", withLine("Server : old")],
  ["a line with no colon", withLine("Warning from a script")],
  ["odd bytes", withLine("G\xe9n\xe9rateur: a\x01b")],
  ["a 100 and then an odd name", `HTTP/1.1 100 Continue\r\n\r\n${withLine("A b: c")}`],
  [
    "an odd name and chunks",
    'HTTP/1.1 200 OK\r\nA b: c\r\nETag: "1"\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nsw\r\n3\r\nift\r\n0\r\n\r\n',
  ],
])("an answer with %s is read", async (_, text) => {
  const { status, body, headers } = await answerTo(text);
  expect([status, String(body), headers.etag]).toEqual([200, "swift", ['"1"']]);
});

test.each(["A: b", "A b: c"])("a 304 has no body, whatever length it gives (%s)", async (line) => {
  const text = `HTTP/1.1 304 Not Modified\r\n${line}\r\nContent-Length: 900\r\n\r\n`;
  expect(await answerTo(text, { "if-none-match": '"\x01"' })).toMatchObject({ status: 304 });
});

test("the lenient parser is held to the same limits, and cannot be sent in a circle", async () => {
  const head = "HTTP/1.1 200 OK\r\nA b: c\r\n";
  expect(await answerTo(`${head}\r\n${"a".repeat(2000)}`)).toMatchObject({
    rejection: { reason: "too-large" },
  });
  expect(await answerTo(`${head}Transfer-Encoding: chunked\r\n\r\n-6\r\nswift`)).toMatchObject({
    cause: "unreadable",
  });
});

/** A zstd frame of raw blocks (RFC 8878 §3.1.1), with a window of 2 ** (10 + exponent) bytes. */
function zstd(text, exponent = 7) {
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, exponent << 3, 0, 0, 0]);
  head.writeUIntLE((text.length << 3) | 1, 6, 3);
  return Buffer.concat([head, Buffer.from(text)]);
}

test("zstd is read unasked, within the limits of size and memory", async () => {
  async function read(bytes) {
    const server = await serve((response) =>
      response.writeHead(200, { "content-encoding": "zstd" }).end(bytes),
    );
    const outcome = await fetchOnce(server.at());
    return outcome.rejection?.reason ?? String(outcome.body);
  }
  const repeated = Buffer.concat([zstd("").subarray(0, 6), Buffer.from([0x03, 0x00, 0x01, 0x61])]);
  expect([await read(zstd("swift")), await read(repeated), await read(zstd("swift", 20))]).toEqual([
    "swift",
    "too-large",
    "too-large",
  ]);
  expect(await read(Buffer.from("not zstd at all"))).toBe("server-error");
});

test.each([
  [
    "an unknown coding",
    served("text/html", Buffer.alloc(300, "\x00\x01\x02"), { "content-encoding": "dcb" }),
  ],
  ["status 999", { status: 999, body: "No robots" }],
  ["something other than HTTP", { write: (response) => response.socket.end("220 ready\r\n") }],
])("a site that answers with %s for months keeps its pages", async (_, reply) => {
  const crawler = await startCrawler({
    "a.example": journal("Odd", 2),
    "b.example": { "/": essay("Well") },
  });
  await crawler.index("http://b.example/");
  await crawler.index("http://a.example/");
  crawler.web.sites["a.example"] = ({ url }) =>
    url.pathname === "/robots.txt" ? undefined : reply;
  for (const days of [1, 4, 30, 30, 30]) await crawler.crawlAfter(days);
  expect(crawler.titles()).toEqual([...journalTitles("Odd", 2), "Well"]);
});

test("NO_PROXY takes ranges", async () => {
  const [site, proxy] = await Promise.all(
    ["direct", "proxied"].map((text) => serve((response) => response.end(text))),
  );
  async function routeWith(NO_PROXY) {
    const env = { HTTP_PROXY: `http://127.0.0.1:${proxy.port}`, NO_PROXY };
    return String((await fetchOnce(site.at("127.0.0.1"), { env })).body);
  }
  expect(await routeWith("fd00::/8, 127.0.0.0/8")).toBe("direct");
  expect(await routeWith("fd00::/8, 10.0.0.0/8")).toBe("proxied");
});

test("a missing intermediate certificate is explained as that", () => {
  const error = new RequestError(codedError("UNABLE_TO_VERIFY_LEAF_SIGNATURE"), {
    isConnected: false,
  });
  expect(explainNetworkError(error, "a.example").rejection.detail).toContain(
    "intermediate certificate",
  );
});

test("a link's query is asked for in its page's encoding, and its path in UTF-8", async () => {
  const front = Buffer.from(
    essay("Menu", { links: ["/é?plat=pâté&amp=€"] }).replace("€", "&#937;"),
    "latin1",
  );
  const crawler = await startCrawler({
    "a.example": { "/": served("text/html; charset=latin1", front) },
  });
  await crawler.index("http://a.example/");
  expect(crawler.web.asked(/plat/)[0]).toBe(
    "http://a.example/%C3%A9?amp=%26%23937%3B&plat=p%E2t%E9",
  );
});

test("a JSON Feed may be plain JSON, which a page's record for programs is not taken for", async () => {
  const alternate = (href) => `<link rel="alternate" type="application/json" href="${href}">`;
  const feed = {
    version: "https://jsonfeed.org/version/1",
    items: [{ id: "1", url: "http://a.example/post" }],
  };
  const crawler = await startCrawler({
    "a.example": {
      "/": essay("Front", { head: alternate("/wp-json/wp/v2/pages/2") + alternate("/posts.json") }),
      "/posts.json": served("application/json", JSON.stringify(feed)),
      "/post": essay("Post"),
    },
  });
  await crawler.index("http://a.example/");
  expect([crawler.titles(), crawler.web.asked(/wp-json/)]).toEqual([["Front", "Post"], []]);
});
