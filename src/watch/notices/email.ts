import { errorMessage, Failure } from "../../platform/errors.js";
import { SECOND } from "../../platform/time.js";
import type { Settings } from "../../settings/definitions.js";
import type { Notice } from "./notice.js";

/** What keeps mail from being sent with these settings, or null. */
export function mailSettingsFault(settings: Settings): string | null {
  const server = URL.parse(settings["smtp-url"] ?? "");
  if (settings["notify-email"].length === 0) return "Set notify-email to the address to write to.";
  if (server?.hostname && /^smtps?:$/.test(server.protocol)) return null;
  return "Set smtp-url to an address such as smtps://user:password@mail.example.org.";
}

/** One plain-text mail. Gives the recipients that were refused. Nothing of a page or a link goes into a header. */
export async function mailNotice(
  settings: Settings,
  { headline, lines }: Notice,
): Promise<string[]> {
  const fault = mailSettingsFault(settings);
  if (fault) throw new Failure(fault);
  const { createTransport } = await import("nodemailer");
  const timeout = settings.timeout * SECOND;
  const transport = createTransport({
    url: settings["smtp-url"] ?? "",
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketTimeout: timeout,
  });
  const to = [...settings["notify-email"]];
  try {
    const { rejected } = await transport.sendMail({
      from: settings["smtp-from"] ?? { name: "Byway", address: to[0] ?? "" },
      to,
      subject: `Byway: ${headline}`,
      // RFC 3834 §5: asks for no out-of-office reply.
      headers: { "Auto-Submitted": "auto-generated" },
      text: `${lines.join("\n\n")}\n\nSee them all with: byway watch list\n`,
    });
    return rejected.map(String);
  } catch (error) {
    throw new Failure(`The mail server did not take it (${errorMessage(error)}).`);
  } finally {
    transport.close();
  }
}
