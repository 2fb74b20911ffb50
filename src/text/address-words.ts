import { unescaped } from "../urls/parts.js";

/** An address as a person reads it: no scheme, no escapes. */
export function readableAddress(url: string): string {
  return unescaped(url.replace(/^https?:\/\//, ""));
}

/** The path and query of an address, without the file ending that says nothing of its subject. */
export function tellingPath(url: string): string {
  return readableAddress(url)
    .replace(/^[^/]*\/?/, "")
    .replace(/(?:(?:^|\/)index)?\.(?:[sx]?html?|php|aspx?|jsp|cgi)(?=$|\?)/, "");
}

/** A host's name without `www` and its last label. */
export function tellingHost(host: string): string {
  return host.replace(/^www\./, "").replace(/\.[a-z]+$/, "");
}
