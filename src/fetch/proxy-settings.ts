import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { UsageError } from "../platform/errors.js";

/** The proxy that the environment names for an address, or null to go direct. */
export type ProxyChoice = (url: URL) => URL | null;

/** Reads HTTP_PROXY, HTTPS_PROXY and NO_PROXY, in either case. */
export function proxiesFromEnvironment(): ProxyChoice {
  const plain = proxyFrom("http_proxy");
  const secure = proxyFrom("https_proxy") ?? plain;
  const exemptions = variable("no_proxy")
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  return (url) => {
    const proxy = url.protocol === "https:" ? secure : plain;
    return proxy && !exemptions.some((entry) => exempts(entry, url)) ? proxy : null;
  };
}

function variable(name: string): string {
  return process.env[name] || process.env[name.toUpperCase()] || "";
}

/** Like curl, takes `host:port` to mean an HTTP proxy. */
function proxyFrom(name: string): URL | null {
  const written = variable(name);
  if (written === "") return null;
  const proxy = URL.parse(written.includes("://") ? written : `http://${written}`);
  if (proxy && /^(https?|socks\w*):$/.test(proxy.protocol)) return proxy;
  throw new UsageError(
    `${name.toUpperCase()} is not a proxy's address: set it to one such as http://proxy.example:3128.`,
  );
}

/** An entry is `*`, a range of IP addresses, or a host with its subdomains and perhaps a port. */
function exempts(entry: string, url: URL): boolean {
  if (entry === "*") return true;
  const hostname = url.hostname.replace(/^\[|\]$/g, "");
  const range = entry.replace(/[[\]]/g, "");
  if (ipaddr.isValidCIDR(range)) return isIP(hostname) !== 0 && isInRange(hostname, range);
  const [, written = entry, port] = isIP(entry) ? [] : (/^(.+):(\d+)$/.exec(entry) ?? []);
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const name = written.replace(/^\*?\.|[[\]]/g, "");
  return hostname === name || hostname.endsWith(`.${name}`);
}

function isInRange(ip: string, range: string): boolean {
  const [address, [start, bits]] = [ipaddr.parse(ip), ipaddr.parseCIDR(range)];
  return address.kind() === start.kind() && address.match(start, bits);
}
