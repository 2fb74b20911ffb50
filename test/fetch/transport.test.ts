import { once } from "node:events";
import http from "node:http";
import { expect, test, vi } from "vitest";
import { isPrivateIp, isPrivateName } from "../../src/fetch/private-addresses.js";
import { fetchOnce, listen, loopbackLookup, serve } from "./servers.js";

const saying = (text) => serve((response) => response.end(text));
const nobodys = { isUsersHost: () => false };

test.each([
  ...["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "172.31.255.255", "192.168.1.1"],
  ...["169.254.1.1", "100.64.0.1", "224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1"],
  ...["fd00::1", "::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"],
])("%s is a private address", (ip) => {
  expect(isPrivateIp(ip)).toBe(true);
});

test.each([
  "11.0.0.1",
  "172.32.0.1",
  "100.128.0.1",
  "2a00::1",
  "::ffff:11.0.0.1",
  "64:ff9b::11.0.0.1",
])("%s is a public address", (ip) => {
  expect(isPrivateIp(ip)).toBe(false);
});

test.each([
  ...["localhost", "localhost.", "a.localhost", "printer", "nas.local", "router.lan", "[::1]"].map(
    (name) => [name, true],
  ),
  ...["example.org", "local.example.org", "localhost.example.org", "11.0.0.1"].map((name) => [
    name,
    false,
  ]),
])("whether the name %s is private on its face is %s", (name, isPrivate) => {
  expect(isPrivateName(name)).toBe(isPrivate);
});

test.each(["127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "localhost", "site.test"])(
  "this machine is not contacted as %s unless the user added that host",
  async (host) => {
    const server = await saying("inside");
    expect((await fetchOnce(server.at(host), nobodys)).rejection.reason).toBe("private-address");
    expect(server.arrivals).toEqual([]);
  },
);

test.each(["127.0.0.1", "site.test"])("adding %s opens that port alone", async (host) => {
  const [added, other] = [await saying("added"), await saying("other")];
  const isUsersHost = (asked) => asked === added.at(host).host;
  expect(String((await fetchOnce(added.at(host), { isUsersHost })).body)).toBe("added");
  expect((await fetchOnce(other.at(host), { isUsersHost })).rejection.reason).toBe(
    "private-address",
  );
});

test.each([
  ["HTTP_PROXY", "http://127.0.0.1"],
  ["http_proxy", "127.0.0.1"],
])("%s=%s:port takes the request, and the name is not looked up", async (variable, address) => {
  const site = await saying("direct");
  const proxy = await serve((response, request) => response.end(`asked for ${request.url}`));
  const lookup = vi.fn(loopbackLookup);
  const env = { [variable]: `${address}:${proxy.port}` };
  const { body } = await fetchOnce(site.at(), { ...nobodys, env, lookup });
  expect(String(body)).toBe(`asked for ${site.at()}`);
  expect(lookup).not.toHaveBeenCalled();
});

test("a proxy gets the password in its address", async () => {
  const proxy = await serve((response, { headers }) =>
    response.end(headers["proxy-authorization"]),
  );
  const env = { HTTP_PROXY: `http://ann:p%40ss@127.0.0.1:${proxy.port}` };
  const { body } = await fetchOnce((await saying("direct")).at(), { env });
  expect(String(body)).toBe(`Basic ${btoa("ann:p@ss")}`);
});

test.each([
  ["site.test", "direct"],
  ["other.test, .site.test", "direct"],
  ["*", "direct"],
  ["other.test", "proxied"],
])("with NO_PROXY=%s the request is %s", async (NO_PROXY, route) => {
  const [site, proxy] = [await saying("direct"), await saying("proxied")];
  const env = { HTTP_PROXY: `http://127.0.0.1:${proxy.port}`, NO_PROXY };
  expect(String((await fetchOnce(site.at("www.site.test"), { env })).body)).toBe(route);
});

test("the guard holds through a proxy and past one", async () => {
  const [site, proxy] = [await saying("direct"), await saying("proxied")];
  const env = { HTTP_PROXY: `http://127.0.0.1:${proxy.port}`, NO_PROXY: "site.test" };
  for (const host of ["127.0.0.1", "site.test"]) {
    const { rejection } = await fetchOnce(site.at(host), { ...nobodys, env });
    expect(rejection.reason).toBe("private-address");
  }
  expect([...site.arrivals, ...proxy.arrivals]).toEqual([]);
});

test("a proxy that refuses a tunnel is named as the cause", async () => {
  const proxy = http
    .createServer()
    .on("connect", (_, socket) => socket.end("HTTP/1.1 403 No\r\n\r\n"));
  const env = { HTTPS_PROXY: `http://127.0.0.1:${await listen(proxy)}` };
  const { connected, rejection } = await fetchOnce(new URL("https://site.test/"), { env });
  expect(connected).toBe(false);
  expect(rejection.detail).toMatch(/the proxy refused/);
});

test("a proxy setting that is no address is explained", async () => {
  const env = { HTTP_PROXY: "http://not a proxy" };
  await expect(fetchOnce(new URL("http://site.test/"), { env })).rejects.toThrow(/HTTP_PROXY/);
});

test("a sample site is reached at its own port, past the proxy", async () => {
  const [sample, proxy] = [await saying("sample"), await saying("proxied")];
  const { body } = await fetchOnce(new URL("http://sample.localhost/"), {
    env: { HTTP_PROXY: `http://127.0.0.1:${proxy.port}` },
    loopbackHosts: new Map([["sample.localhost", sample.port]]),
  });
  expect(String(body)).toBe("sample");
});

test("an idle connection is closed, however long the server would keep it", async () => {
  const server = http.createServer({ keepAliveTimeout: 600_000 }, (_, response) => response.end());
  const closed = once(server, "connection").then(([socket]) => once(socket, "close"));
  await fetchOnce(new URL(`http://site.test:${await listen(server)}/`));
  expect(await closed).toEqual([false]);
});
