export interface RobotsRule {
  allows: boolean;
  /** `*` stands for anything, and a last `$` for the end. */
  pattern: string;
}

/** Gives the test of a path by RFC 9309 §2.2.2: the longest rule that matches decides, and Allow wins a tie. */
export function ruleMatcher(rules: RobotsRule[]): (path: string) => boolean {
  const strongestFirst = rules
    .toSorted((a, b) => b.pattern.length - a.pattern.length || Number(b.allows) - Number(a.allows))
    .map(({ allows, pattern }) => {
      const pieces = pattern.split("*");
      const longest = pieces.reduce((best, piece) => (piece.length > best.length ? piece : best));
      return { allows, pieces, longest };
    });

  return (path) => {
    // A path's own dollar signs are escaped, so this one can stand for its end.
    const ended = `${path}$`;
    const rule = strongestFirst.find(
      ({ pieces, longest }) => ended.includes(longest) && hasInOrder(ended, pieces),
    );
    return rule?.allows ?? true;
  };
}

/** Taking each piece where it first occurs never misses a match, so nothing is tried twice. */
function hasInOrder(path: string, pieces: string[]): boolean {
  let at = 0;
  return pieces.every((piece, index) => {
    const found = path.indexOf(piece, at);
    at = found + piece.length;
    return index === 0 ? found === 0 : found >= 0;
  });
}
