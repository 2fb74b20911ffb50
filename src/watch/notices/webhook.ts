import { USER_AGENT } from "../../fetch/http-client.js";
import { explainNetworkError } from "../../fetch/network-errors.js";
import { basicLogin, Transport } from "../../fetch/transport.js";
import { Failure } from "../../platform/errors.js";
import { SECOND } from "../../platform/time.js";
import type { Settings } from "../../settings/definitions.js";
import { postFor } from "./formats.js";
import type { Notice } from "./notice.js";

/** One POST. Its errors name the host alone, as the path is often a secret. */
export async function postNotice(settings: Settings, notice: Notice): Promise<string[]> {
  const url = new URL(settings["notify-url"] ?? "");
  const timeoutMs = settings.timeout * SECOND;
  const { headers, body } = postFor(notice, url, settings["notify-format"]);
  const login = basicLogin(url);
  const transport = new Transport({ timeoutMs, isUsersHost: () => true });
  const signal = AbortSignal.timeout(timeoutMs);
  let status: number;
  try {
    const response = await transport.send(url, {
      method: "POST",
      signal,
      headers: {
        ...headers,
        "user-agent": USER_AGENT,
        ...(login && { authorization: login }),
      },
      body,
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
  return [];
}
