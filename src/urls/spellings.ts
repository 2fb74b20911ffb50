import { partsOf, resourceOf } from "./parts.js";
import { bareAddress } from "./patterns.js";

/** An origin by both schemes, with and without `www`. They are often one site, but never assumed to be. */
export function originsLike(origin: string): string[] {
  const bare = bareAddress(origin);
  return ["https", "http"].flatMap((scheme) => [`${scheme}://${bare}`, `${scheme}://www.${bare}`]);
}

/** The addresses that a person may mean by one in normal form, that one first. */
export function likelySpellings(url: string): string[] {
  const resource = resourceOf(url);
  const otherEnding = resource.endsWith("/") ? resource.slice(0, -1) : `${resource}/`;
  const origins = originsLike(partsOf(url).origin);
  return [url, ...[resource, otherEnding].flatMap((end) => origins.map((origin) => origin + end))];
}
