import type { DocumentSource } from "../extract/document.js";
import type { ReadPage } from "../pages/page.js";
import type { Hop } from "../urls/redirects.js";
import type { Rejection } from "../urls/standing.js";
import type { Postponed } from "./polite-client.js";

/** As they came, to be sent back the same. */
export interface Validators {
  etag: string | null;
  lastModified: string | null;
}

/** The way that a request went. */
export interface Journey {
  hops: Hop[];
  /** Where it ended, in normal form and as it was asked for. */
  finalUrl: string;
  finalSpelling: string;
}

export interface Stopped {
  kind: "stopped";
  rejection: Rejection;
  /** The HTTP status behind it, if one is. */
  status?: number;
  /** The fault is the whole host's: it cannot be reached, or its robots.txt cannot be read. */
  hostFault?: "no-connection" | "no-robots";
}

type Ending<Content> = Content | { kind: "not-modified" } | Stopped | Postponed;

export interface PageContent {
  kind: "page";
  page: ReadPage;
  validators: Validators;
}

export interface FileContent {
  kind: "file";
  source: DocumentSource;
  validators: Validators;
}

export type Retrieval<Content = PageContent> = Journey & Ending<Content>;

export interface RetrieveOptions {
  /** Why the address or a hop from it may not be followed, or null. `hop` is null for the first. */
  vet?(url: string, hop: Hop | null): Rejection | null;
  /** For a conditional request, with the address in normal form that they came from. */
  validators?: Validators & { url: string };
}
