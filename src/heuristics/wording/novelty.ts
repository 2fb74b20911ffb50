import { hashWords, type WordHashes } from "./word-hashes.js";

/** Hashes of the things in a page that might be new to its site. */
export interface Novelties {
  /** Words, and whole passages, for sites that write much with few words. */
  wording: Uint32Array;
  /** Numbers that are no part of a date, for sites that publish data. */
  figures: Uint32Array;
}

/** One or two new numbers are a counter or a clock. */
const MIN_NEW_FIGURES = 5;

export function noveltiesOf(title: string, text: WordHashes): Novelties {
  return {
    wording: new Uint32Array(text.steady.concat(hashWords(title).steady, text.passages)),
    figures: new Uint32Array(text.figures),
  };
}

const BITS = 1 << 16;
/** A fuller filter would take new words for old, so it starts again. */
const MAX_BITS_SET = BITS / 3;

/** What a site has said lately, as a Bloom filter of eight kilobytes. */
export class RecentWording {
  private readonly bits = new Uint8Array(BITS / 8);
  private bitsSet = 0;

  /** Takes in a page, and tells whether it said anything new. */
  absorb({ wording, figures }: Novelties): boolean {
    if (this.bitsSet > MAX_BITS_SET) {
      this.bits.fill(0);
      this.bitsSet = 0;
    }
    const [newWords, newFigures] = [this.countNew(wording), this.countNew(figures)];
    return newWords > 0 || newFigures >= MIN_NEW_FIGURES;
  }

  private countNew(hashes: Uint32Array): number {
    let count = 0;
    for (const hash of hashes) {
      const before = this.bitsSet;
      this.set(hash % BITS);
      this.set(hash >>> 16);
      if (this.bitsSet > before) count++;
    }
    return count;
  }

  private set(bit: number): void {
    const [byte, mask] = [this.bits[bit >> 3] ?? 0, 1 << (bit & 7)];
    if (byte & mask) return;
    this.bits[bit >> 3] = byte | mask;
    this.bitsSet++;
  }
}
