import type { Retrieval } from "../../fetch/retrieval.js";
import { textOf } from "../../pages/store-page.js";
import { type Address, hopsOf, soundPagesOf } from "../../store/addresses.js";
import { getDocument } from "../../store/documents.js";
import { ownerDomain } from "../../urls/domain.js";
import { partsOf, resourceOf } from "../../urls/parts.js";
import { isReplaced, type PageText } from "../duplicates/copies.js";
import type { Fieldwork } from "../look.js";

const WITNESSES = 3;
/** Once a host has proved to be up, this much further bad news is believed without asking again. */
const BELIEVED_AFTER_PROOF = 5;

export type HostState = "up" | "down" | "unknown";

/** Before bad news of a known page is believed, asks other known pages whether the host is well. */
export class Witnesses {
  private readonly credit = new Map<number, { left: number; lastStandIn: PageText | null }>();

  constructor(private readonly field: Fieldwork) {}

  /** `standIn` is what came in place of the page, if anything did. */
  async hostState(
    address: Address,
    standIn: PageText | null,
    finalUrl: string,
  ): Promise<HostState> {
    const credit = this.credit.get(address.hostId);
    const isRepeat = standIn && credit?.lastStandIn && !isReplaced(credit.lastStandIn, standIn);
    const lastStandIn = standIn && {
      title: standIn.title,
      text: standIn.text,
      otherText: standIn.otherText,
    };
    if (credit && credit.left > 0 && !isRepeat) {
      this.credit.set(address.hostId, { left: credit.left - 1, lastStandIn });
      return "up";
    }
    const state = await this.ask(address, standIn, finalUrl);
    if (state === "up") {
      this.credit.set(address.hostId, { left: BELIEVED_AFTER_PROOF, lastStandIn });
    }
    return state;
  }

  /** Whether a site's known pages are to be found where its start now redirects. */
  async haveMovedTo(address: Address, finalUrl: string): Promise<boolean> {
    const alsoDomain = ownerDomain(finalUrl);
    for (const witness of this.witnessesFor(address)) {
      for (const url of [witness.url, partsOf(finalUrl).origin + resourceOf(witness.url)]) {
        const got = await this.field.look(url, { alsoDomain });
        if (ownerDomain(got.finalUrl) === alsoDomain && this.isIntact(witness, got)) return true;
      }
    }
    return false;
  }

  private async ask(
    address: Address,
    standIn: PageText | null,
    finalUrl: string,
  ): Promise<HostState> {
    const witnesses = this.witnessesFor(address);
    const standIns = standIn ? [standIn] : [];
    for (const witness of witnesses) {
      const validators = { ...witness, url: hopsOf(witness).at(-1)?.to ?? witness.url };
      const got = await this.field.look(witness.url, {
        validators,
        alsoDomain: ownerDomain(finalUrl),
      });
      if (this.isIntact(witness, got)) return "up";
      if (got.kind !== "page") continue;
      // A redesign gives each address its own new page; a maintenance notice is the same on all.
      if (standIns.some((other) => isReplaced(other, got.page))) return "up";
      standIns.push(got.page);
    }
    return witnesses.length > 0 ? "down" : "unknown";
  }

  private witnessesFor(address: Address): Address[] {
    return soundPagesOf(this.field.db, partsOf(address.url).origin, WITNESSES + 1)
      .filter((witness) => witness.documentId !== address.documentId)
      .slice(0, WITNESSES);
  }

  private isIntact(witness: Address, got: Retrieval): boolean {
    if (got.kind !== "page") return got.kind === "not-modified";
    const document = getDocument(this.field.db, witness.documentId ?? 0);
    return document !== undefined && !isReplaced(textOf(this.field.db, document), got.page);
  }
}
