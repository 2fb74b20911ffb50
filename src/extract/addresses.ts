import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
/** An absolute http(s) address without its fragment, or null if `reference` gives none. */
export function resolveAddress(reference: string, base: string | undefined): string | null {
  const href = URL.parse(reference, base)?.href;
  if (href === undefined || !/^https?:/.test(href)) return null;
  return withoutFragment(href);
}

function withoutFragment(address: string): string {
  const hash = address.indexOf("#");
  return hash < 0 ? address : address.slice(0, hash);
}

/** By the URL Standard a link's query is sent in its page's encoding, and its path in UTF-8. */
function withEncodedQuery(reference: string, encoding: string): string {
  if (/^(utf-|replacement)/i.test(encoding)) return reference;
  return reference.replace(/\?.*/s, (query) =>
    query.replace(/\P{ASCII}+/gu, (letters) =>
      percentEncodeAfterEncoding(encoding, letters, " \"#'<>"),
    ),
  );
}

/** Resolves a page's links, parsing each distinct reference once. */
export function addressResolver(
  base: string,
  encoding: string,
): (reference: string) => string | null {
  const known = new Map<string, string | null>();
  return (reference) => {
    const key = withoutFragment(reference);
    let address = known.get(key);
    if (address === undefined) {
      address = resolveAddress(withEncodedQuery(key, encoding), base);
      known.set(key, address);
    }
    return address;
  };
}
