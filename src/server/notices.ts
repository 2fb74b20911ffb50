import { randomUUID } from "node:crypto";
import type { Notice } from "../../web/visit.js";

/** Only a redirect that is never followed leaves one behind. */
const MAX_KEPT = 50;

/**
 * What a form's action has to tell the page that it redirects to. The address carries only a key,
 * so that nobody can write a link which puts words in Byway's mouth.
 */
export class Notices {
  private readonly waiting = new Map<string, Notice>();

  leave(notice: Notice): string {
    const key = randomUUID().slice(0, 8);
    this.waiting.set(key, notice);
    const [oldest = ""] = this.waiting.keys();
    if (this.waiting.size > MAX_KEPT) this.waiting.delete(oldest);
    return key;
  }

  take(key = ""): Notice | undefined {
    const notice = this.waiting.get(key);
    this.waiting.delete(key);
    return notice;
  }
}
