import { errorCode, errorMessage } from "../platform/errors.js";
import { failed, type Rejection, skipped } from "../urls/standing.js";
import { PRIVATE_ADDRESS_CODE } from "./private-addresses.js";

export interface NetworkFault {
  rejection: Rejection;
  /** Whether the server was reached at all. */
  connected: boolean;
  /** A kept-alive socket that the server has closed fails like this, and a new one would not. */
  wasReset?: boolean;
}

const CONNECTION_FAULTS: Record<string, string> = {
  ENOTFOUND: "its name is not in the DNS",
  EAI_AGAIN: "the DNS did not answer",
  ECONNREFUSED: "the connection was refused",
  ENETUNREACH: "the network is down",
  ENETDOWN: "the network is down",
  EHOSTUNREACH: "there is no route to it",
  ETIMEDOUT: "the connection timed out",
  UND_ERR_CONNECT_TIMEOUT: "the connection timed out",
};

const BAD_CERTIFICATE = "its certificate is bad";

/** Goes by the sentence, which is all that is kept of a fault met while fetching robots.txt. */
export function blamesCertificate({ detail }: Rejection): boolean {
  return detail.includes(BAD_CERTIFICATE);
}

export function privateAddress(host: string): Rejection {
  return skipped(
    "private-address",
    `${host} is a private address, which Byway contacts only if you add that host yourself.`,
  );
}

/** Says in the user's terms what a request to `host` threw. */
export function explainNetworkError(error: unknown, host: string): NetworkFault {
  const code = errorCode(error);
  if (code === PRIVATE_ADDRESS_CODE) return { rejection: privateAddress(host), connected: false };
  if (/^Z_|^ERR_+(ERROR|BROTLI)/.test(code)) {
    const detail = `${host} sent an answer that cannot be decompressed.`;
    return { rejection: failed("server-error", detail), connected: true };
  }
  const cause = connectionFault(code, errorMessage(error));
  const detail = cause
    ? `${host} could not be reached: ${cause}.`
    : `${host} broke off its answer (${code || errorMessage(error)}).`;
  const connected = cause === undefined;
  const wasReset = connected && ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"].includes(code);
  return { rejection: failed("unreachable", detail), connected, wasReset };
}

function connectionFault(code: string, message: string): string | undefined {
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) return `${BAD_CERTIFICATE} (${code})`;
  if (/SSL|TLS|EPROTO/.test(code) || /TLS connection/.test(message)) {
    return "no secure connection could be made";
  }
  if (/^Proxy /.test(message)) return `the proxy refused it (${message})`;
  return CONNECTION_FAULTS[code];
}
