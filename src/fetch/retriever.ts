import type { DocumentSource, PageRedirect } from "../extract/document.js";
import type { Reader } from "../pages/reader.js";
import { NOINDEX, refuseWall, wallRejection } from "../pages/refuse-page.js";
import { normaliseUrl } from "../urls/normalise.js";
import type { Hop } from "../urls/redirects.js";
import { dead, type Rejection, skipped } from "../urls/standing.js";
import { BounceCookies } from "./cookies.js";
import { type HttpRequest, type HttpResponse, headerOf } from "./http-client.js";
import { MAX_LISTING_BYTES, MAX_PAGE_BYTES, MAX_REDIRECTS, MAX_URL_LENGTH } from "./limits.js";
import type { PoliteClient, Postponed } from "./polite-client.js";
import { pageRedirect, redirectTarget } from "./redirect-targets.js";
import type {
  FileContent,
  PageContent,
  Retrieval,
  RetrieveOptions,
  Stopped,
  Validators,
} from "./retrieval.js";
import { RobotsCache } from "./robots-cache.js";
import { readRobotsDirectives } from "./robots-directives.js";
import { rejectionForStatus } from "./statuses.js";

/** A response that sends the request on. */
type Move = { kind: "move"; to: URL; by: Hop["kind"]; delaySeconds: number };
type Opener<Content> = (response: HttpResponse, url: URL) => Promise<Content | Stopped | Move>;

export const TOO_LONG = skipped(
  "too-large",
  `Its address is over ${MAX_URL_LENGTH} characters long.`,
);
const FORBIDDEN = skipped("robots", "The site's robots.txt forbids it.");
const LOOPS = dead("redirect-loop", "Its redirects go round in a circle.");
const ENDLESS = dead("redirect-loop", `It redirects more than ${MAX_REDIRECTS} times.`);

/** Takes an address to what stands there, hop by hop, asking robots.txt and the caller at each. */
export class Retriever {
  readonly robots: RobotsCache;
  private readonly cookies = new BounceCookies();

  constructor(
    private readonly client: PoliteClient,
    private readonly reader: Reader,
  ) {
    this.robots = new RobotsCache(client);
  }

  /** A page, read. A wall is no page: it comes back as a refusal. */
  page(url: string, options: RetrieveOptions = {}): Promise<Retrieval> {
    const limits = { maxBytes: MAX_PAGE_BYTES, pagesOnly: true };
    return this.travel<PageContent>(url, options, limits, (response, at) =>
      this.openPage(response, at),
    );
  }

  /** A feed or sitemap, as bytes. */
  file(url: string, options: RetrieveOptions = {}): Promise<Retrieval<FileContent>> {
    return this.travel<FileContent>(
      url,
      options,
      { maxBytes: MAX_LISTING_BYTES },
      async (response, at) => {
        if (response.status >= 300) return errorAnswer(response);
        return { kind: "file", source: sourceOf(response, at), validators: validatorsOf(response) };
      },
    );
  }

  private async travel<Content extends PageContent | FileContent>(
    start: string,
    options: RetrieveOptions,
    limits: Omit<HttpRequest, "url">,
    open: Opener<Content>,
  ): Promise<Retrieval<Content>> {
    const hops: Hop[] = [];
    const asked = new Set<string>();
    for (let url = new URL(start); ; ) {
      const finalUrl = normaliseUrl(url.href) ?? url.href;
      const journey = { hops, finalUrl, finalSpelling: url.href };
      const cookie = this.cookies.headerFor(url);
      // Coming back with a new cookie is a bounce, not a loop.
      const visit = `${url.href} ${cookie}`;
      if (asked.has(visit)) return { ...journey, ...stopped(LOOPS) };
      if (hops.length > MAX_REDIRECTS) return { ...journey, ...stopped(ENDLESS) };
      asked.add(visit);

      const refusal = options.vet?.(finalUrl, hops.at(-1) ?? null);
      const barred = refusal ? stopped(refusal) : await this.barrier(url);
      if (barred) return { ...journey, ...barred };

      const conditions =
        options.validators?.url === finalUrl ? conditionsFrom(options.validators) : {};
      const headers = { ...conditions, ...(cookie && { cookie }) };
      const response = await this.client.get({ url, headers, ...limits });
      if (response.kind === "postponed") return { ...journey, ...response };
      if (response.kind === "fault") {
        const hostFault = response.connected ? undefined : "no-connection";
        return { ...journey, ...stopped(response.rejection), hostFault };
      }
      if (response.status === 304 && Object.keys(conditions).length > 0) {
        const { noindex } = readRobotsDirectives(robotsTagsOf(response));
        return noindex ? { ...journey, ...stopped(NOINDEX) } : { ...journey, kind: "not-modified" };
      }

      const step = httpMove(response, url) ?? (await open(response, url));
      if (step.kind !== "move") return { ...journey, ...step };
      await this.cookies.remember(url, response);
      const to = normaliseUrl(step.to.href);
      if (to === null) return { ...journey, ...errorAnswer(response) };
      hops.push({
        from: finalUrl,
        to,
        kind: step.by,
        status: response.status,
        delaySeconds: step.delaySeconds,
      });
      url = step.to;
    }
  }

  private async barrier(url: URL): Promise<Stopped | Postponed | null> {
    if (url.href.length > MAX_URL_LENGTH) return stopped(TOO_LONG);
    const outcome = await this.robots.of(url);
    if (outcome.kind !== "rules") return outcome;
    // Both spellings, or `//private` would pass a rule for `/private`.
    const normal = new URL(normaliseUrl(url.href) ?? url);
    return outcome.robots.allows(url) && outcome.robots.allows(normal) ? null : stopped(FORBIDDEN);
  }

  private async openPage(response: HttpResponse, url: URL): Promise<PageContent | Stopped | Move> {
    if (headerOf(response, "cf-mitigated") === "challenge") {
      return stopped(wallRejection("bot challenge"));
    }
    const isError = response.status >= 300;
    if (response.body.length === 0 && !headerOf(response, "refresh")) {
      return isError
        ? errorAnswer(response)
        : stopped(skipped("empty", "The server sent nothing."));
    }
    const reading = await this.reader.read("page", sourceOf(response, url));
    if (reading.kind === "refused") {
      return isError ? errorAnswer(response) : stopped(reading.rejection);
    }

    const { page } = reading;
    const wall = refuseWall(page, normaliseUrl(url.href) ?? url.href);
    if (wall) return stopped(wall);
    if (isError) return errorAnswer(response);
    const redirect = pageRedirect(page, headerOf(response, "refresh"), url);
    if (redirect) return pageMove(redirect);
    page.robotsDirectives.push(...robotsTagsOf(response));
    return { kind: "page", page, validators: validatorsOf(response) };
  }
}

function stopped(rejection: Rejection): Stopped {
  return { kind: "stopped", rejection };
}

function errorAnswer({ status }: HttpResponse): Stopped {
  return { ...stopped(rejectionForStatus(status)), status };
}

function httpMove(response: HttpResponse, url: URL): Move | null {
  if (response.status < 300 || response.status >= 400) return null;
  const to = redirectTarget(headerOf(response, "location"), url);
  return to && { kind: "move", to, by: "http", delaySeconds: 0 };
}

function pageMove({ kind, url, delaySeconds }: PageRedirect): Move {
  return { kind: "move", to: new URL(url), by: kind, delaySeconds };
}

function sourceOf(response: HttpResponse, url: URL): DocumentSource {
  return { bytes: response.body, contentType: headerOf(response, "content-type"), url: url.href };
}

function robotsTagsOf(response: HttpResponse): string[] {
  return [response.headers["x-robots-tag"] ?? []].flat();
}

function validatorsOf(response: HttpResponse): Validators {
  return { etag: headerOf(response, "etag"), lastModified: headerOf(response, "last-modified") };
}

function conditionsFrom({ etag, lastModified }: Validators): Record<string, string> {
  return {
    ...(etag && { "if-none-match": etag }),
    ...(lastModified && { "if-modified-since": lastModified }),
  };
}
