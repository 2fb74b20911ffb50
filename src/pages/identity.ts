// Which addresses belong to a document, and which of them is shown. All need an open transaction.
import * as frontier from "../frontier/frontier.js";
import { chooseShown } from "../heuristics/duplicates/shown-address.js";
import { noteDocumentChanged } from "../index/entries.js";
import {
  type Address,
  addressesOfDocument,
  addressesStandingFor,
  hopsOf,
} from "../store/addresses.js";
import { isDocumentBookmarked } from "../store/bookmarks.js";
import type { Database } from "../store/database.js";
import { type DocumentRecord, getDocument, updateDocument } from "../store/documents.js";
import { countLinksTo } from "../store/links.js";
import { getSite } from "../store/sites.js";
import { hostnameOf, partsOf } from "../urls/parts.js";
import { scopeFolder } from "../urls/scope.js";
import type { AliasReason } from "../urls/standing.js";
import { removeDocument } from "./remove-document.js";

/** Points addresses, and all that rules turn into them, at a document. */
export function attachAddresses(db: Database, addresses: Address[], documentId: number): void {
  const left = new Set<number>();
  const attach = (address: Address): void => {
    if (address.documentId === documentId) return;
    if (address.documentId !== null) left.add(address.documentId);
    frontier.attach(db, address, documentId);
    addressesStandingFor(db, address.id).forEach(attach);
  };
  addresses.forEach(attach);

  for (const id of left) {
    const remaining = addressesOfDocument(db, id);
    const shownId = getDocument(db, id)?.addressId;
    if (remaining.some((address) => address.id === shownId)) noteDocumentChanged(db, id);
    else if (!handOver(db, id)) {
      // What is left only led to the addresses that moved, so it follows them.
      for (const address of remaining) frontier.attach(db, address, documentId);
      removeDocument(db, id);
    }
  }
}

/** Whether an address gave the page itself when last asked, rather than by a redirect or a rule. */
export function isCopyInItsOwnRight(address: Address): boolean {
  const { status, ruleId, redirects, missingSince } = address;
  return status === "alias" && ruleId === null && redirects === null && missingSince === null;
}

/** Lets a copy take the place of a document's shown address, if there is one, and has it checked. */
export function handOver(db: Database, documentId: number): boolean {
  const heirs = addressesOfDocument(db, documentId).filter(isCopyInItsOwnRight);
  if (heirs.length === 0) return false;
  settleDocument(db, documentId);
  for (const heir of heirs) frontier.recheck(db, heir);
  return true;
}

/** Chooses a document's shown address afresh, and makes the rest its aliases. Gives that address. */
export function settleDocument(db: Database, documentId: number): Address | undefined {
  const document = getDocument(db, documentId);
  if (!document) return undefined;
  const addresses = addressesOfDocument(db, documentId);
  const isGood = ({ status }: Address): boolean => status === "indexed" || status === "alias";
  const candidates = addresses.filter(
    (address) => isGood(address) || address.id === document.addressId,
  );
  const shown = candidates.length > 1 ? chooseAmong(db, document, candidates) : candidates[0];
  if (!shown) return undefined;

  for (const address of candidates.filter(isGood)) {
    const reason = address === shown ? null : aliasReason(address, shown, document);
    if (address.status === (reason ? "alias" : "indexed") && address.reason === reason) continue;
    if (reason) frontier.markAlias(db, address, reason);
    else frontier.markIndexed(db, address);
  }
  const url = shown.requestUrl ?? shown.url;
  const bookmarked = isDocumentBookmarked(db, documentId) ? 1 : 0;
  if (
    url !== document.url ||
    shown.siteId !== document.siteId ||
    bookmarked !== document.bookmarked
  ) {
    const place = { addressId: shown.id, siteId: shown.siteId, url, host: hostnameOf(shown.url) };
    updateDocument(db, documentId, { ...place, bookmarked });
  }
  noteDocumentChanged(db, documentId);
  return shown;
}

function chooseAmong(
  db: Database,
  document: DocumentRecord,
  addresses: Address[],
): Address | undefined {
  // An address that a rule hides is shown only until the one that stands for it has been fetched.
  const visible = addresses.filter((address) => address.ruleId === null);
  const candidates = (visible.length > 0 ? visible : addresses).map((address) => {
    const site = getSite(db, address.siteId);
    const [scope] = site?.scopes ?? [];
    return {
      address,
      url: address.url,
      hops: hopsOf(address),
      incomingLinks: countLinksTo(db, address.id, document.id),
      onSitesHost:
        scope !== undefined && partsOf(address.url).host === partsOf(site?.url ?? "").host,
      folder: scope ? scopeFolder(scope) : "/",
    };
  });
  return chooseShown(candidates, document.canonicalHint)?.address;
}

function aliasReason(address: Address, shown: Address, document: DocumentRecord): AliasReason {
  if (address.ruleId !== null) return "rule";
  if (address.redirects !== null || hopsOf(shown).some((hop) => hop.to === address.url)) {
    return "redirect";
  }
  return document.canonicalHint === shown.url ? "canonical" : "duplicate";
}
