/** A job that could not be done. The message is for the user: the cause, then the remedy. */
export class Failure extends Error {
  readonly exitStatus: number = 1;
}

/** Wrong usage, or an input file that cannot be read. */
export class UsageError extends Failure {
  override readonly exitStatus: number = 2;
}

/** The `code` that Node and SQLite put on their errors, or "" if there is none. */
export function errorCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codedError(code: string, message = code): Error {
  return Object.assign(new Error(message), { code });
}
