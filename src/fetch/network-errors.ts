import { errorCode, errorMessage } from "../platform/errors.js";
import type { Rejection } from "../urls/standing.js";
import { failed, skipped } from "../urls/standing.js";
import { PRIVATE_ADDRESS_CODE } from "./private-addresses.js";

export interface NetworkFault {
  rejection: Rejection;
  /** Whether the server was reached at all. */
  connected: boolean;
  /** `stale-socket`: the server had closed a kept-alive socket, and a new one would not fail. */
  cause?: "certificate" | "stale-socket";
}

export const PROXY_REFUSED_CODE = "BYWAY_PROXY_REFUSED";

/** What a request threw before its response came, and how far it had got. */
export class RequestError extends Error {
  constructor(
    cause: unknown,
    readonly progress: { isConnected: boolean; isReused: boolean },
  ) {
    super(errorMessage(cause), { cause });
  }
}

const CONNECTION_FAULTS: Record<string, string> = {
  ENOTFOUND: "its name is not in the DNS",
  EAI_AGAIN: "the DNS did not answer",
  ECONNREFUSED: "the connection was refused",
  ENETUNREACH: "the network is down",
  ENETDOWN: "the network is down",
  EHOSTUNREACH: "there is no route to it",
  ETIMEDOUT: "the connection timed out",
};

export function privateAddress(host: string): Rejection {
  return skipped(
    "private-address",
    `${host} is a private address, which Byway contacts only if you add that host yourself.`,
  );
}

/** Says in the user's terms what a request to `host` threw. */
export function explainNetworkError(thrown: unknown, host: string): NetworkFault {
  const error = thrown instanceof RequestError ? thrown.cause : thrown;
  const code = errorCode(error);
  if (thrown instanceof RequestError && !thrown.progress.isConnected) {
    return explainNoConnection(error, host);
  }
  if (/^Z_|^ERR_+(ERROR|BROTLI)/.test(code)) {
    const detail = `${host} sent an answer that cannot be decompressed.`;
    return { rejection: failed("server-error", detail), connected: true };
  }
  const isReused = thrown instanceof RequestError && thrown.progress.isReused;
  const what = code.startsWith("HPE_") ? "sent an answer that is not HTTP" : "broke off its answer";
  return {
    rejection: failed("unreachable", `${host} ${what}.`),
    connected: true,
    ...(isReused && ["ECONNRESET", "EPIPE"].includes(code) && { cause: "stale-socket" }),
  };
}

function explainNoConnection(error: unknown, host: string): NetworkFault {
  const code = errorCode(error);
  const because = (cause: string): NetworkFault => ({
    rejection: failed("unreachable", `${host} could not be reached: ${cause}.`),
    connected: false,
  });
  if (code === PRIVATE_ADDRESS_CODE) return { rejection: privateAddress(host), connected: false };
  if (code === PROXY_REFUSED_CODE) return because(`the proxy refused it (${errorMessage(error)})`);
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return { ...because(`its certificate is bad (${code})`), cause: "certificate" };
  }
  if (/SSL|TLS|EPROTO|ECONNRESET/.test(code)) return because("no secure connection could be made");
  return because(CONNECTION_FAULTS[code] ?? "the connection failed");
}
