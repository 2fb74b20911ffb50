import type { Stopped } from "../fetch/fetcher.js";
import { TOO_LONG } from "../fetch/http-fetcher.js";
import { isGatewayError } from "../fetch/statuses.js";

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

/** What a request that brought no page says about a link. Null if it brought some other file. */
export function faultBehind({ rejection, status, cause }: Stopped): Fault | null {
  const { reason, detail } = rejection;
  if (rejection.status === "dead") return { kind: "missing", reason, detail };
  if (rejection.status === "skipped") {
    const isFile = ["unsupported-type", "too-large", "empty"].includes(reason);
    return isFile && rejection !== TOO_LONG ? null : { kind: "refused", reason, detail };
  }
  if (cause === "certificate") return { kind: "refused", reason: "bad-certificate", detail };
  if (cause === "unreadable") return { kind: "refused", reason: "unreadable", detail };
  if (reason === "refused" || status === 429) return { kind: "refused", reason: "refused", detail };
  return { kind: "down", reason, detail, isSilent: !status || isGatewayError(status) };
}
