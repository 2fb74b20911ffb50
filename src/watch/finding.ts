import { blamesCertificate } from "../fetch/network-errors.js";
import type { Stopped } from "../fetch/retrieval.js";
import { TOO_LONG } from "../fetch/retriever.js";

/** What one check of a link found. */
export type Finding = { kind: "sound"; target: string | null } | Fault;

export interface Fault {
  /**
   * `missing`: the server answers, and the page is not there. `down`: the server gives no real
   * answer. `refused`: Byway may not look, which says nothing of what a visitor would see.
   */
  kind: "missing" | "down" | "refused";
  reason: string;
  detail: string;
  /** Nothing came back that this machine's own network or proxy could not have caused. */
  isSilent?: boolean;
}

/** A proxy whose own network is down answers with these. */
const GATEWAY_STATUSES = [502, 503, 504];

/** What a request that brought no page says about a link. Null if it brought some other file. */
export function faultBehind({ rejection, status }: Stopped): Fault | null {
  const { reason, detail } = rejection;
  if (rejection.status === "dead") return { kind: "missing", reason, detail };
  if (rejection.status === "skipped") {
    const isFile = ["unsupported-type", "too-large", "empty"].includes(reason);
    return isFile && rejection !== TOO_LONG ? null : { kind: "refused", reason, detail };
  }
  if (blamesCertificate(rejection)) {
    return { kind: "refused", reason: "bad-certificate", detail };
  }
  // When it is robots.txt that failed, only the sentence has the status.
  const answer = status ?? Number(/HTTP (\d{3})/.exec(detail)?.[1] ?? 0);
  if (reason === "refused" || answer === 429) return { kind: "refused", reason: "refused", detail };
  return { kind: "down", reason, detail, isSilent: !answer || GATEWAY_STATUSES.includes(answer) };
}
