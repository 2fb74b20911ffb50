import type { WallEvidence } from "./walls.js";

type PageFacts = Omit<WallEvidence, "url" | "hasPasswordField"> & { otherText: string };

export interface SiteNotice {
  reason: "parked" | "maintenance" | "soft-404";
  detail: string;
}

/** A notice is short. A longer page is an article, even if it is about such notices. */
const MAX_NOTICE_WORDS = 120;
/** Parking pages are padded with lists of adverts. */
const MAX_PARKED_WORDS = 300;

const PARKED_TEXT =
  /\b(this|the) (web ?site|domain)( name)?( \S+\.\w+)? (is|may be|might be) (now |currently |available )?(for sale|parked)|\bdomain( name)? (is )?(for sale|parked)\b|\b(buy|purchase|get) this domain|\bthis domain( name)?( registration)? has expired|\w\.[a-z]{2,} (is|may be) for sale|parked (free|domain)|domain (steht zum verkauf|kaufen|erwerben)|domaine est (à vendre|en vente)|dominio (está )?(en|a la) venta/i;
const PARKING_SERVICE =
  /^https?:\/\/([^/]+\.)?(sedoparking\.com|parkingcrew\.net|bodis\.com|parklogic\.com|hugedomains\.com\/domain_profile|afternic\.com\/forsale|dan\.com\/buy-domain|godaddy\.com\/forsale|sedo\.com\/search\/details)|\/parking-lander\/|\/adsense\/domains\/caf\.js/i;
/** It must speak of the site: a project's own page may well say that it is in maintenance mode. */
const MAINTENANCE_TEXT =
  /\b((web)?site|page|server|service|we)\b[^.]{0,30}\b(down|closed|offline|unavailable|under|undergoing|performing|in) (for )?(\w+ ){0,2}maintenance|unavailable for scheduled maintenance|(site|service) (is )?temporarily (unavailable|down|offline)|wegen wartungsarbeiten|site (est )?en maintenance|sitio (está )?en mantenimiento/i;
const MAINTENANCE_TITLE =
  /^(((we['’]ll|we will) )?(be )?(right back|back (soon|shortly))|(down for|under|scheduled|site) maintenance|maintenance mode)\W*($| [|:–—·-])/i;
const NOT_FOUND_TITLE =
  /(^|[|:–—·-] )((error )?404( error)?\W*)?(404|(page |file )?not found|no such page)\W*($| [|:–—·-])/i;

/** What a page that came with status 200 admits to being in place of the real one, if anything. */
export function recogniseNotice(page: PageFacts, url: string): SiteNotice | null {
  const text = `${page.title}\n${page.text || page.otherText}`;
  const isParked =
    [url, ...page.embeds].some((address) => PARKING_SERVICE.test(address)) ||
    (page.wordCount <= MAX_PARKED_WORDS && PARKED_TEXT.test(text));
  if (isParked) {
    return { reason: "parked", detail: "Its domain is parked or for sale." };
  }
  if (page.wordCount > MAX_NOTICE_WORDS) return null;
  if (MAINTENANCE_TEXT.test(text) || MAINTENANCE_TITLE.test(page.title)) {
    return { reason: "maintenance", detail: "A maintenance notice stands in its place." };
  }
  if (!NOT_FOUND_TITLE.test(page.title)) return null;
  return { reason: "soft-404", detail: "The page in its place says that it was not found." };
}
