import { createHash } from "node:crypto";
import { DAY, SECOND } from "../platform/time.js";
import { failed } from "../urls/standing.js";
import { headerOf } from "./http-client.js";
import { MAX_ROBOTS_BYTES } from "./limits.js";
import type { PoliteClient, Postponed } from "./polite-client.js";
import { redirectTarget } from "./redirect-targets.js";
import type { Stopped } from "./retrieval.js";
import { NO_RULES, parseRobotsTxt, type RobotsTxt } from "./robots-txt.js";

/** `digest` changes when the file does. */
export type RobotsOutcome =
  { kind: "rules"; robots: RobotsTxt; digest: string } | Stopped | Postponed;

/** RFC 9309 §2.3.1.2. */
const MAX_ROBOTS_REDIRECTS = 5;
/** RFC 9309 §2.4. */
const MAX_AGE_MS = DAY;

/** Each origin's robots.txt, fetched when it is first needed in a crawl. */
export class RobotsCache {
  private readonly known = new Map<string, { outcome: Promise<RobotsOutcome>; askedAt: number }>();

  constructor(private readonly client: PoliteClient) {}

  of(url: URL): Promise<RobotsOutcome> {
    const cached = this.known.get(url.origin);
    if (cached && performance.now() - cached.askedAt < MAX_AGE_MS) return cached.outcome;
    const outcome = this.fetch(new URL("/robots.txt", url));
    this.known.set(url.origin, { outcome, askedAt: performance.now() });
    return outcome;
  }

  private async fetch(first: URL): Promise<RobotsOutcome> {
    let url: URL | null = first;
    for (let hops = 0; url && hops <= MAX_ROBOTS_REDIRECTS; hops++) {
      const answer = await this.client.get({ url, maxBytes: MAX_ROBOTS_BYTES, truncate: true });
      if (answer.kind === "postponed") return answer;
      if (answer.kind === "fault") {
        if (answer.connected || hops > 0) return unavailable(answer.rejection.detail);
        return { kind: "stopped", rejection: answer.rejection, hostFault: "no-connection" };
      }
      const { status } = answer;
      if (status >= 500 || status === 429) return unavailable(`It answered HTTP ${status}.`);
      if (status < 300) return this.adopt(first.host, answer.body, url);
      url = status < 400 ? redirectTarget(headerOf(answer, "location"), url) : null;
    }
    // §2.3.1.3: a file that is not there forbids nothing.
    return { kind: "rules", robots: NO_RULES, digest: "" };
  }

  private adopt(host: string, bytes: Buffer, url: URL): RobotsOutcome {
    const robots = parseRobotsTxt(bytes, url.href);
    if (robots.crawlDelaySeconds) this.client.slowDown(host, robots.crawlDelaySeconds * SECOND);
    return { kind: "rules", robots, digest: createHash("sha1").update(bytes).digest("base64") };
  }
}

/** §2.3.1.4: while the file cannot be read, everything is forbidden. */
function unavailable(cause: string): Stopped {
  const detail = `The site's robots.txt could not be read, so nothing may be fetched. ${cause}`;
  return {
    kind: "stopped",
    rejection: failed("robots-unavailable", detail),
    hostFault: "no-robots",
  };
}
