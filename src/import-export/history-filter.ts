import { isPrivateName } from "../fetch/private-addresses.js";
import { isActionAddress } from "../heuristics/actions/actions.js";
import { unreadableExtension } from "../heuristics/files/file-types.js";
import { wallAtAddress } from "../heuristics/walls/walls.js";
import { hostnameOf, parametersOf, partsOf } from "../urls/parts.js";
import type { SkipCause } from "./skipped.js";

/** Twice may be a reload or the back button; a third visit is a choice. */
const MIN_VISITS = 3;

const HOME_NETWORK = /\.(lan|home|corp|intranet|private|ts\.net)$|^fritz\.box$/;
const SEARCH_PARAMETER =
  /^(q|s|k|wd|kw|_nkw|text|term|query|keywords?|search\w*|field-keywords|find_desc)$/i;
const SEARCH_PATH = /\/(search|results|suche|recherche|buscar)(\.\w+)?(\/|$)|Special(:|%3A)Search/i;
const ACCOUNT_HOST =
  /^(accounts?|myaccount|login|signin|auth|sso|id|secure|mail|webmail|outlook|calendar|drive|admin|console|dashboard|(online)?banking)\..+\./;
const ACCOUNT_PATH =
  /\/(log[-_]?(in|on)|sign[-_]?(in|on|up)|wp-login|wp-admin|oauth2?|saml2?|sso|authorize|callback|(reset|forgot)[-_]password|password[-_]reset)(\.\w+)?(\/|$)|^\/(auth|(my-?)?accounts?|admin|settings|inbox|checkout|cart|dashboard)(\/|$)/i;
/** An address with one of these is a key to something. */
const SECRET_PARAMETER =
  /token|secret|passw|signature|^(code|key|api_?key|auth|sig|otp|ticket|saml\w+)$/i;

/** Why a page of a browser's history is not imported, or null. Nobody chose to save these. */
export function refuseVisited(url: string, visits: number): SkipCause | null {
  const host = hostnameOf(url);
  const { path, query } = partsOf(url);
  const names = parametersOf(query).map(([name]) => name);
  if (isPrivateName(host) || HOME_NETWORK.test(host)) return "private-address";
  if (SEARCH_PATH.test(path) || host.startsWith("search.")) return "search-results";
  if (names.some((name) => SEARCH_PARAMETER.test(name))) return "search-results";
  if (wallAtAddress(url) || ACCOUNT_HOST.test(host) || ACCOUNT_PATH.test(path)) return "login";
  if (names.some((name) => SECRET_PARAMETER.test(name))) return "login";
  if (isActionAddress(url)) return "unsafe-action";
  if (unreadableExtension(url)) return "unsupported-type";
  return visits < MIN_VISITS ? "seldom-visited" : null;
}
