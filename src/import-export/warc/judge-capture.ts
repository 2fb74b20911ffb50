import { decompress } from "../../fetch/body.js";
import { MAX_PAGE_BYTES } from "../../fetch/limits.js";
import { pageRedirect } from "../../fetch/redirect-targets.js";
import type { ReadPage } from "../../pages/page.js";
import type { Reader } from "../../pages/reader.js";
import { refuseToIndex, refuseWall } from "../../pages/refuse-page.js";
import { normaliseUrl } from "../../urls/normalise.js";
import type { Rejection } from "../../urls/standing.js";
import type { SkipCause } from "../skipped.js";
import type { Capture, Target } from "./captures.js";

export type JudgedCapture =
  | Exclude<Capture, { kind: "response" }>
  | (Target & { kind: "page"; page: ReadPage; digest?: string })
  | (Target & { kind: "refused"; cause: SkipCause; rejection: Rejection });

const CAUSES: Partial<Record<Rejection["reason"], SkipCause>> = {
  refused: "wall",
  noindex: "noindex",
  empty: "empty",
  "too-large": "too-large",
};

/** Reads a recorded response and judges it as a crawl would, so far as that needs no network. */
export async function judgeCapture(reader: Reader, capture: Capture): Promise<JudgedCapture> {
  if (capture.kind !== "response") return capture;
  const { url, written, capturedAt, digest } = capture;
  const { status, headers, body } = capture.response;
  const target = { url, written, capturedAt };
  const refuse = (rejection: Rejection): JudgedCapture => {
    const cause = CAUSES[rejection.reason] ?? "unsupported-type";
    return { ...target, kind: "refused", cause, rejection };
  };

  const encoding = headers.get("content-encoding")?.replaceAll("\n", ",") ?? "";
  // Some archivers unpack the body but keep the header.
  const bytes = await decompress(body, encoding, MAX_PAGE_BYTES).catch(() =>
    /^\s*</.test(body.toString("utf8", 0, 100)) ? body : undefined,
  );
  if (!bytes) {
    return { ...target, kind: "left-out", cause: bytes === null ? "too-large" : "damaged" };
  }
  const contentType = headers.get("content-type")?.split("\n")[0] ?? null;
  const reading = await reader.read("page", { bytes, contentType, url: written });
  if (reading.kind === "refused") return refuse(reading.rejection);

  const { page } = reading;
  const wall = refuseWall(page, url);
  if (wall) return refuse(wall);
  const move = pageRedirect(page, headers.get("refresh") ?? null, new URL(written));
  const to = move && normaliseUrl(move.url);
  if (move && to) {
    const { kind, delaySeconds } = move;
    return { ...target, kind: "redirect", hop: { from: url, to, kind, status, delaySeconds } };
  }
  page.robotsDirectives.push(...(headers.get("x-robots-tag")?.split("\n") ?? []));
  const rejection = refuseToIndex(page);
  return rejection ? refuse(rejection) : { ...target, kind: "page", page, digest };
}
