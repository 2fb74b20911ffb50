import { readRobotsDirectives } from "../fetch/robots-directives.js";
import { isFolderListing } from "../heuristics/files/folder-listings.js";
import { recogniseWall, type Wall } from "../heuristics/walls/walls.js";
import { failed, type Rejection, skipped } from "../urls/standing.js";
import type { ReadPage } from "./page.js";

export function wallRejection(wall: Wall): Rejection {
  return failed(
    "refused",
    `A ${wall} stands in its place, and Byway never tries to get round one.`,
  );
}

/** The refusal that a page is, if it is a wall. `url` is the address that answered. */
export function refuseWall(page: ReadPage, url: string): Rejection | null {
  const wall = recogniseWall({ ...page, url, text: page.text || page.otherText.slice(0, 2000) });
  return wall && wallRejection(wall);
}

export const NOINDEX = skipped("noindex", "The page asks not to be indexed.");

/** Why a real page stays out of the index, or null. Its links may still be followed. */
export function refuseToIndex(page: ReadPage): Rejection | null {
  if (readRobotsDirectives(page.robotsDirectives).noindex) return NOINDEX;
  if (isFolderListing(page)) return skipped("empty", "It only lists a folder's files.");
  if (page.measures.textLength > 0) return null;
  const cause =
    page.measures.scriptTags > 0 ? " without its scripts, which Byway does not run" : "";
  return skipped("empty", `It has no text${cause}.`);
}
