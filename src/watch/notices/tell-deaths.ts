import type { TestedNotices } from "../../contract/watches.js";
import { errorMessage, Failure } from "../../platform/errors.js";
import type { Settings } from "../../settings/definitions.js";
import type { Database } from "../../store/database.js";
import { markTold, untoldDeaths } from "../../store/watches.js";
import { mailNotice } from "./email.js";
import { deathNotice, describeDeath, TEST_NOTICE } from "./notice.js";
import { postNotice } from "./webhook.js";

const SENDERS = { webhook: postNotice, email: mailNotice };

function channelsIn(settings: Settings): (keyof typeof SENDERS)[] {
  return [
    ...(settings["notify-url"] ? (["webhook"] as const) : []),
    ...(settings["notify-email"].length > 0 ? (["email"] as const) : []),
  ];
}

/** Sends each channel the deaths that it has not yet had. Gives a sentence for each that failed. */
export async function sendDeaths(db: Database, settings: Settings): Promise<string[]> {
  const problems: string[] = [];
  for (const channel of channelsIn(settings)) {
    const deaths = untoldDeaths(db, channel);
    if (deaths.length === 0) continue;
    try {
      const refused = await SENDERS[channel](settings, deathNotice(deaths));
      // Sending again would repeat it to those who got it.
      db.transaction(() => markTold(db, deaths, channel));
      problems.push(...refused.map(describeRefusal));
    } catch (error) {
      problems.push(
        `The ${channel} about dead links was not delivered, and will be sent next time. ${errorMessage(error)}`,
      );
    }
  }
  return problems;
}

export async function sendTestNotice(settings: Settings): Promise<TestedNotices> {
  const channels = channelsIn(settings);
  if (channels.length === 0) {
    throw new Failure("Notices have nowhere to go: put notify-url or notify-email in config.toml.");
  }
  const tested: TestedNotices = { delivered: [], problems: [] };
  for (const channel of channels) {
    try {
      tested.problems.push(...(await SENDERS[channel](settings, TEST_NOTICE)).map(describeRefusal));
      tested.delivered.push(channel);
    } catch (error) {
      tested.problems.push(`The test ${channel} was not delivered. ${errorMessage(error)}`);
    }
  }
  return tested;
}

function describeRefusal(recipient: string): string {
  return `The mail server refused ${recipient}, though it took the mail for the others: check that address.`;
}

/** The deaths that no report has told. Call it in the transaction that stores the report. */
export function takeDeathsForReport(db: Database): string[] {
  const deaths = untoldDeaths(db, "report");
  markTold(db, deaths, "report");
  return deaths.map((watch) => `Watched link ${describeDeath(watch)}`);
}
