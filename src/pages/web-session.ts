import { PoliteClient, type PoliteOptions } from "../fetch/polite-client.js";
import { Retriever } from "../fetch/retriever.js";
import { SECOND } from "../platform/time.js";
import type { Settings } from "../settings/definitions.js";
import { Reader } from "./reader.js";

/** The connections, pauses, cookies and workers that one run shares. */
export interface WebSession {
  client: PoliteClient;
  reader: Reader;
  retriever: Retriever;
  close(): Promise<void>;
}

export function openWebSession(
  settings: Settings,
  options: Pick<PoliteOptions, "signal" | "isUsersHost" | "loopbackHosts" | "lookup">,
): WebSession {
  const client = new PoliteClient({
    ...options,
    delayMs: settings.delay,
    timeoutMs: settings.timeout * SECOND,
    connections: settings.connections,
  });
  const reader = new Reader();
  // A page that is being read must not hold up a stop.
  options.signal.addEventListener("abort", () => void reader.close());
  return {
    client,
    reader,
    retriever: new Retriever(client, reader),
    async close() {
      await Promise.all([client.close(), reader.close()]);
    },
  };
}
