import { parse } from "tldts";

/** Endings that no registry sells, but that people's own hosts have. */
const LOCAL_ENDINGS = /\.(test|example|localhost|local|lan|internal|onion)$/;
const HOST_FIRST = /^([\p{L}\p{N}.-]+)(:\d+)?(?:[/?#]\S*)?$/u;

/** Whether text with no scheme is an address, rather than a word like `notes.txt` or `3.14`. */
export function isBareAddress(text: string): boolean {
  const [, host, port] = HOST_FIRST.exec(text.toLowerCase()) ?? [];
  if (!host) return false;
  if (host === "localhost") return port !== undefined || text.includes("/");
  if (/^[\d.]+$/.test(host)) return /^\d{1,3}(\.\d{1,3}){3}$/.test(host);
  return /^[^.]+(\.[^.]+)+$/.test(host) && (LOCAL_ENDINGS.test(host) || !!parse(host).isIcann);
}

/** Whether a cell holds one address and nothing else. */
export function isWholeAddress(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text) || isBareAddress(text);
}
