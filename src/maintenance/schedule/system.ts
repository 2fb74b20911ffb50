// How the schedulers are spoken to: through their own programs and files.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { errorCode, Failure } from "../../platform/errors.js";
import { makeFolder } from "../../platform/folders.js";
import { SECOND } from "../../platform/time.js";

export interface ProgramResult {
  ok: boolean;
  output: Buffer;
  complaint: string;
}

export function tryProgram([program = "", ...args]: string[], input?: Buffer): ProgramResult {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    input,
    timeout: 30 * SECOND,
  });
  const isMissing = errorCode(error) === "ENOENT";
  const complaint = isMissing
    ? "it is not installed"
    : String(stderr ?? "").trim() || errorCode(error);
  return { ok: status === 0, output: stdout ?? Buffer.alloc(0), complaint };
}

export function runProgram(command: string[], input?: Buffer): void {
  const result = tryProgram(command, input);
  if (!result.ok) throw programFailure(command, result);
}

export function programFailure(command: string[], { complaint }: ProgramResult): Failure {
  return new Failure(
    `\`${command.join(" ")}\` failed (${complaint.replace(/\s+/g, " ") || "it gave no reason"}): name another scheduler with --using, or keep \`byway start\` running, which needs none.`,
  );
}

export function writeJobFile(file: string, content: string): void {
  try {
    makeFolder(path.dirname(file));
    // A proxy's address may hold a password.
    writeFileSync(file, content, { mode: 0o600 });
  } catch (error) {
    throw new Failure(`Cannot write ${file} (${errorCode(error)}): fix its folder's permissions.`);
  }
}

export function readJobFile(file: string): string {
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}
