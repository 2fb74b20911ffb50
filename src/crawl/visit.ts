import type { Postponed } from "../fetch/polite-client.js";
import type { Address } from "../store/addresses.js";
import type { AddressChecks } from "./checks/address-checks.js";
import type { Verdict, Visit } from "./checks/response-checks.js";
import type { Recorder } from "./record/recorder.js";

/** The stages that an address passes through, in their order. */
export interface VisitStages {
  admit: AddressChecks;
  fetch(address: Address): Promise<Visit | Postponed | null>;
  judge(visit: Visit): Promise<Verdict>;
  recorder: Recorder;
  /** Notes the feeds, sitemaps and robots.txt that a visit has brought to light. */
  survey(visit: Visit): Promise<void>;
  /** Draws rules from a copy, and tests them after a death. */
  learn(address: Address, sharedDocumentId: number | null): Promise<void>;
}

/** All that happens to one address from the frontier. */
export async function visitAddress(stages: VisitStages, address: Address): Promise<void> {
  const { admit, fetch, judge, recorder, survey, learn } = stages;

  const refusal = await admit.runAsync(address);
  if (refusal) return recorder.recordRefusal(address, refusal);

  // Asks robots.txt, follows redirects, and reads the page in a worker.
  const visit = await fetch(address);
  if (visit === null) return;
  if ("until" in visit) return recorder.recordPostponement(address, visit);

  const verdict = await judge(visit);
  if (verdict.kind !== "outage") await survey(visit);

  // One transaction stores and indexes the page, checks its links, and plans the next visit.
  const sharedDocumentId = recorder.recordVisit(visit, verdict);

  await learn(address, sharedDocumentId);
}
