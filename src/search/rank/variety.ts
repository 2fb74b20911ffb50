/** In each ten results, one site takes no more places than this while another has a match. */
const MAX_IN_TEN = 6;
/** Further down, a reader is looking for more of the same. */
const VARIED_PLACES = 30;

/**
 * Reorders results, best first, so that one site does not fill a page. A result moves up past
 * another only if `mayPass` lets it.
 */
export function withVariety<T>(
  ranked: T[],
  siteOf: (result: T) => string,
  mayPass: (result: T, passed: T) => boolean,
): T[] {
  const waiting = [...ranked];
  const placed: T[] = [];
  const places = new Map<string, number>();
  while (waiting.length > 0 && placed.length < VARIED_PLACES) {
    if (placed.length % 10 === 0) places.clear();
    const best = waiting[0] as T;
    const index = waiting.findIndex(
      (result) => (places.get(siteOf(result)) ?? 0) < MAX_IN_TEN && mayPass(result, best),
    );
    const next = waiting.splice(Math.max(0, index), 1)[0] as T;
    places.set(siteOf(next), (places.get(siteOf(next)) ?? 0) + 1);
    placed.push(next);
  }
  return [...placed, ...waiting];
}
