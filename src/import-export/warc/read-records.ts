// The framing of a WARC (ISO 28500): a version line, named fields, a blank line, and a block.
import type { Readable } from "node:stream";
import { errorCode } from "../../platform/errors.js";

/** Fields by their names in lower case. Repeats are joined by line ends. */
export type Fields = Map<string, string>;

export type WarcRecord =
  /** `block` holds no more than was asked for, and `length` says how much there was. */
  | { kind: "record"; fields: Fields; block: Buffer; length: number }
  /** Nothing after this point can be read. */
  | { kind: "damage"; detail: string };

export const MAX_HEAD_BYTES = 100_000;

/** Reads records one at a time, holding only the first `maxBlockBytes` of each in memory. */
export async function* readRecords(
  stream: Readable,
  maxBlockBytes: number,
): AsyncGenerator<WarcRecord> {
  const input = new Input(stream);
  let count = 0;
  const damage = (): WarcRecord => ({
    kind: "damage",
    detail: `everything from record ${count + 1} on`,
  });
  try {
    for (let head = await input.head(); head !== ""; head = await input.head(), count++) {
      const fields = readFields(head);
      const length = Number(fields.get("content-length") || Number.NaN);
      const isSound = head.startsWith("WARC/") && Number.isSafeInteger(length) && length >= 0;
      const block = isSound ? await input.block(length, maxBlockBytes) : null;
      if (!block) return yield damage();
      yield { kind: "record", fields, block, length };
    }
  } catch (error) {
    if (!errorCode(error).startsWith("Z_")) throw error;
    yield damage();
  } finally {
    stream.destroy();
  }
}

/** Reads the lines after the first of a WARC's or an HTTP message's head. */
export function readFields(head: string): Fields {
  const fields: Fields = new Map();
  for (const line of head
    .replace(/\r?\n[ \t]+/g, " ")
    .split("\n")
    .slice(1)) {
    const colon = line.indexOf(":");
    if (colon < 0) continue;
    const name = line.slice(0, colon).trim().toLowerCase();
    const value = line.slice(colon + 1).trim();
    fields.set(name, fields.has(name) ? `${fields.get(name)}\n${value}` : value);
  }
  return fields;
}

/** Where the blank line that ends a head ends, or -1. */
export function endOfHead(bytes: Buffer): number {
  const start = bytes.subarray(0, MAX_HEAD_BYTES);
  const strict = start.indexOf("\n\r\n");
  const loose = start.subarray(0, strict < 0 ? undefined : strict + 1).indexOf("\n\n");
  return loose >= 0 ? loose + 2 : strict >= 0 ? strict + 3 : -1;
}

class Input {
  private readonly chunks: AsyncIterator<Buffer>;
  private held: Buffer = Buffer.alloc(0);

  constructor(stream: Readable) {
    this.chunks = stream[Symbol.asyncIterator]();
  }

  /** The next head; "" at the end, and "?" where what follows is none. */
  async head(): Promise<string> {
    for (;;) {
      const start = this.held.findIndex((byte) => byte > 0x20);
      this.take(start < 0 ? this.held.length : start);
      const end = endOfHead(this.held);
      if (end >= 0) return this.take(end).toString();
      if (this.held.length > MAX_HEAD_BYTES) return "?";
      if (!(await this.fill())) return this.held.length > 0 ? "?" : "";
    }
  }

  /** Passes over `length` bytes, and gives the first `keep` of them. Null if they are not all there. */
  async block(length: number, keep: number): Promise<Buffer | null> {
    const kept: Buffer[] = [];
    for (let passed = 0; passed < length; ) {
      if (this.held.length === 0 && !(await this.fill())) return null;
      const piece = this.take(length - passed);
      if (passed < keep) kept.push(piece);
      passed += piece.length;
    }
    return Buffer.concat(kept, Math.min(length, keep));
  }

  private take(length: number): Buffer {
    const taken = this.held.subarray(0, length);
    this.held = this.held.subarray(taken.length);
    return taken;
  }

  private async fill(): Promise<boolean> {
    const { done, value } = await this.chunks.next();
    if (!done) this.held = this.held.length > 0 ? Buffer.concat([this.held, value]) : value;
    return !done;
  }
}
