import { USER_AGENT } from "../../fetch/http-client.js";
import { explainNetworkError } from "../../fetch/network-errors.js";
import { basicLogin, Transport } from "../../fetch/transport.js";
import { Failure } from "../../platform/errors.js";
import { SECOND } from "../../platform/time.js";
import type { Watch } from "../../store/watches.js";
import { summariseWatch } from "../watch-list.js";
import { describeDeath, headline } from "./wording.js";

/** One POST for all the deaths. Its errors name the host alone, as the path is often a secret. */
export async function postDeaths(
  address: string,
  deaths: Watch[],
  timeoutMs: number,
): Promise<void> {
  const url = new URL(address);
  const login = basicLogin(url);
  const transport = new Transport({ timeoutMs, isUsersHost: () => true });
  const signal = AbortSignal.timeout(timeoutMs);
  let status: number;
  try {
    const response = await transport.send(url, {
      method: "POST",
      signal,
      headers: {
        "content-type": "application/json",
        "user-agent": USER_AGENT,
        ...(login && { authorization: login }),
      },
      body: JSON.stringify({
        event: "links-died",
        text: [`Byway: ${headline(deaths)}.`, ...deaths.map(describeDeath)].join("\n"),
        links: deaths.map(summariseWatch),
      }),
    });
    status = response.statusCode ?? 0;
    response.on("error", () => {}).destroy();
  } catch (error) {
    if (signal.aborted) {
      throw new Failure(`${url.host} did not answer within ${timeoutMs / SECOND} s.`);
    }
    throw new Failure(explainNetworkError(error, url.host).rejection.detail);
  } finally {
    transport.close();
  }
  if (status >= 300) throw new Failure(`${url.host} answered HTTP ${status}.`);
}
