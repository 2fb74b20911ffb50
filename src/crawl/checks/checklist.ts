import type { Policy } from "../policy.js";

export interface Check<Subject, Result> {
  /** A guess of Byway's, which the user's `allow` rule overrules. */
  isHeuristic: boolean;
  run(subject: Subject): Result;
}

export function always<Subject, Result>(run: (subject: Subject) => Result): Check<Subject, Result> {
  return { isHeuristic: false, run };
}

export function heuristic<Subject, Result>(
  run: (subject: Subject) => Result,
): Check<Subject, Result> {
  return { isHeuristic: true, run };
}

/** Checks in order. The first that gives a verdict decides; null passes the subject on. */
export class Checklist<Subject extends { url: string }, Result> {
  constructor(
    private readonly policy: Pick<Policy, "allows">,
    private readonly checks: readonly Check<Subject, Result | null>[],
  ) {}

  run(subject: Subject): Result | null {
    for (const check of this.checksFor(subject)) {
      const verdict = check.run(subject);
      if (verdict) return verdict;
    }
    return null;
  }

  /** For a list whose checks may fetch evidence. */
  async runAsync(subject: Subject): Promise<Awaited<Result> | null> {
    for (const check of this.checksFor(subject)) {
      const verdict = await check.run(subject);
      if (verdict) return verdict;
    }
    return null;
  }

  private checksFor({ url }: Subject): readonly Check<Subject, Result | null>[] {
    return this.policy.allows(url)
      ? this.checks.filter((check) => !check.isHeuristic)
      : this.checks;
  }
}
