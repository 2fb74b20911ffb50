import { partsOf, withoutIndexFile } from "./parts.js";
import { bareAddress } from "./patterns.js";
import { skipped } from "./standing.js";

export const OUT_OF_SCOPE = skipped("out-of-scope", "It lies outside the sites that you added.");

const AFTER_YEAR = [
  // /2019/04/ and /2019/apr/
  "/(?:0?[1-9]|1[0-2]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:/|$)",
  // /2019-04-30-title, /2019-04/ and /20190430/
  "[-_](?:0[1-9]|1[0-2])(?:[-_][0-3]\\d|/)",
  "(?:0[1-9]|1[0-2])[0-3]\\d[-_/]",
  // /2019/a-title
  "/[^/]*[a-z]-[^/]",
];
const DATED_POST = new RegExp(`/(?:19|20)\\d\\d(?:${AFTER_YEAR.join("|")})`, "i");

/**
 * The scope that an added address stands for: its host, without scheme or `www.`, and its folder.
 * A last segment with no dot is a folder, and a dated post means the blog above the date.
 */
export function scopeFor(url: string): string {
  const { origin, path } = partsOf(url);
  const datedAt = path.search(DATED_POST);
  if (datedAt >= 0) return bareAddress(origin + path.slice(0, datedAt + 1));
  const lastSegment = path.slice(path.lastIndexOf("/") + 1);
  // `/3.11` is a version's folder and `/~j.doe` a person's, not files.
  const isFile = lastSegment.includes(".") && !/^v?\d[\d.]*x?$|^[~@]/.test(lastSegment);
  const folder = isFile ? path.slice(0, -lastSegment.length) : path.replace(/\/?$/, "/");
  return bareAddress(origin + folder);
}

export function inScope(url: string, scope: string): boolean {
  const address = bareAddress(url);
  return address.startsWith(scope) || `${address.split("?", 1)[0]}/` === scope;
}

/** The folder part of a scope, such as "/" or "/~ann/". */
export function scopeFolder(scope: string): string {
  return scope.slice(scope.indexOf("/"), scope.lastIndexOf("/") + 1);
}

/** Whether the address is the front page of its host, or of the site under `folder`. */
export function isFrontPage(url: string, folder = "/"): boolean {
  const { path, query } = partsOf(url);
  const bare = withoutIndexFile(path);
  return query === "" && (bare === "/" || bare === folder || `${bare}/` === folder);
}
