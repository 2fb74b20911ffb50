import { dead, failed, type Rejection } from "../urls/standing.js";

/** What an HTTP status that brought no page means for the address. */
export function rejectionForStatus(status: number): Rejection {
  const answered = `The server answered HTTP ${status}`;
  if (status === 404) return dead("not-found", `${answered}: there is no such page.`);
  if (status === 410) return dead("not-found", `${answered}: the page was removed for good.`);
  if (status === 408) return failed("timeout", `${answered}: it gave up waiting.`);
  if (status === 429) return failed("refused", `${answered}: too many requests.`);
  if (status >= 400 && !isServerError(status))
    return failed("refused", `${answered}: it refuses Byway.`);
  if (status < 400) {
    return failed("server-error", `${answered}, but named no web address to go to.`);
  }
  return failed("server-error", `${answered}: it has a fault of its own.`);
}

/** A status beyond these, such as 999, is a site's own way of turning robots away. */
export function isServerError(status: number): boolean {
  return status >= 500 && status < 600;
}

/** A proxy whose own network is down answers with these, whatever it is asked. */
export function isGatewayError(status: number): boolean {
  return status >= 502 && status <= 504;
}
