/** Runs of this many words are matched, so that shared vocabulary alone is no likeness. */
const RUN_LENGTH = 3;

/** The words of `text` that stand in no run that `other` also has. */
export function ownWords(text: readonly string[], other: readonly string[]): string[] {
  const shared = markShared(text, other);
  return text.filter((_, at) => shared[at] === 0);
}

/** For each word of `text`, 1 if it stands in a run that `other` also has. */
export function markShared(text: readonly string[], other: readonly string[]): Uint8Array {
  const shared = new Uint8Array(text.length);
  const length = Math.min(RUN_LENGTH, text.length, other.length);
  if (length === 0) return shared;
  const runAt = (words: readonly string[], at: number): string =>
    words.slice(at, at + length).join(" ");

  const runs = new Set<string>();
  for (let at = 0; at + length <= other.length; at++) runs.add(runAt(other, at));
  for (let at = 0; at + length <= text.length; at++) {
    if (runs.has(runAt(text, at))) shared.fill(1, at, at + length);
  }
  return shared;
}
