import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { DAY, MINUTE } from "../../platform/time.js";
import type { Database } from "../../store/database.js";
import { hasSessionEnded, saveEndedSession } from "../../store/sessions.js";
import { Refusal } from "../refusal.js";

export const SESSION_LENGTH = 90 * DAY;
const GUESSES_A_MINUTE = 10;

function sameSecret(first: string, second: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(first), digest(second));
}

/** Checks the token, and the sessions made from it, which end on signing out or when it is changed. */
export class TokenChecker {
  private readonly wrongGuesses = new Map<string, number>();
  private countingSince = 0;

  constructor(
    private readonly db: Database,
    private readonly token: string | null,
  ) {}

  accepts(offered: string, client: string): boolean {
    if (Date.now() - this.countingSince > MINUTE) {
      this.wrongGuesses.clear();
      this.countingSince = Date.now();
    }
    const guesses = this.wrongGuesses.get(client) ?? 0;
    if (guesses >= GUESSES_A_MINUTE) {
      throw new Refusal(429, "Too many wrong tokens came from your address: wait a minute.");
    }
    if (this.token !== null && sameSecret(offered.trim(), this.token)) return true;
    this.wrongGuesses.set(client, guesses + 1);
    return false;
  }

  newSession(): string {
    return this.sessionUntil(Date.now() + SESSION_LENGTH);
  }

  acceptsSession(session: string): boolean {
    const end = Number.parseInt(session, 10);
    const isSigned = this.token !== null && sameSecret(session, this.sessionUntil(end));
    return isSigned && end > Date.now() && !hasSessionEnded(this.db, session);
  }

  endSession(session: string): void {
    if (this.acceptsSession(session))
      saveEndedSession(this.db, session, Number.parseInt(session, 10));
  }

  private sessionUntil(end: number): string {
    const signature = createHmac("sha256", this.token ?? "").update(`session until ${end}`);
    return `${end}.${signature.digest("base64url")}`;
  }
}
