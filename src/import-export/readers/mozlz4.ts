import { Unreadable } from "./entry.js";

export const MOZLZ4_MAGIC = "mozLz40\0";
const MIN_MATCH = 4;

/** Unpacks one of Firefox's bookmark backups: its magic, the unpacked size, and one LZ4 block. */
export function unpackMozLz4(packed: Buffer, maxBytes: number): Buffer {
  const damaged = new Unreadable("is a damaged Firefox backup: try an older one.");
  let from = MOZLZ4_MAGIC.length + 4;
  const size = packed.length < from ? Infinity : packed.readUInt32LE(MOZLZ4_MAGIC.length);
  if (size > maxBytes) throw damaged;
  const output = Buffer.alloc(size);
  let to = 0;

  function nextByte(): number {
    const byte = packed[from++];
    if (byte === undefined) throw damaged;
    return byte;
  }

  /** A length of 15 goes on in the bytes that follow, up to the first that is not 255. */
  function lengthFrom(nibble: number): number {
    let length = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255; length += more) more = nextByte();
    return length;
  }

  while (from < packed.length) {
    const token = nextByte();
    const literals = lengthFrom(token >> 4);
    if (from + literals > packed.length || to + literals > size) throw damaged;
    to += packed.copy(output, to, from, from + literals);
    from += literals;
    if (from === packed.length) break;

    const distance = nextByte() + nextByte() * 256;
    const end = to + lengthFrom(token & 15) + MIN_MATCH;
    if (distance === 0 || distance > to || end > size) throw damaged;
    // Byte by byte, because a match may overlap what it writes.
    for (; to < end; to++) output[to] = output[to - distance] ?? 0;
  }
  if (to !== size) throw damaged;
  return output;
}
