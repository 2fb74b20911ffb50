import { extensionOf, partsOf, segmentsOf, unescaped } from "../../urls/parts.js";
import { type Rejection, skipped } from "../../urls/standing.js";

const LISTING_TITLES = [
  // Apache, nginx, lighttpd, Python, Tomcat, Jetty and Express.
  /^(index of|directory listing( for| of| --)?|listing directory|listing of|directory:) +\[?\.?\/(?!.*[:?!] )/i,
  // Servers that leave off the first slash.
  /^(index of|files within) \S+\/$/i,
  // IIS.
  /^[\w.:-]+ - \/(.*\/)?$/,
];
const DOCUMENT_EXTENSION = /^\.(s?html?|xhtml|txt|text|md|markdown|rst|pdf)$/;
const DOCUMENT_NAME = /^(readme|install|news|changelog|changes|faq|licen[cs]e|copying|authors)$/i;

const SECRET_WORDS = [
  "pass(?:words?|wd|phrases?)|pwd?|htpasswd|secrets?|cred(?:ential)?s|logins|private|confidential",
  "tokens?|(?:api|priv|private|ssh)?keys?|id (?:rsa|dsa|ecdsa|ed)|shadow|wallet|recovery codes",
  "(?:db|sql|mysql)?dumps?|backups?|bak|wp config",
].join("|");
const HAS_SECRET_WORD = new RegExp(`\\b(?:${SECRET_WORDS})\\b|passw`);
const IS_SECRET_WORD = new RegExp(`^(?:my )?(?:${SECRET_WORDS})$`);
/** A file that was renamed to be readable, as `config.php.txt` was. */
const DISGUISED_FILE = /\.(env|sql|pem|key|php|conf|ini|log)\.te?xt$/i;
const TOOL_FOLDER = /^(node_modules|__pycache__|CVS|RCS|__MACOSX|lost\+found)$/;

/** What a listing says besides names: column heads and a credit, and units of size and time. */
const LISTING_WORDS = { frame: 25, perEntry: 2 };

export interface ListingEvidence {
  title: string;
  text: string;
  otherText: string;
  links: { url: string; text: string }[];
  copy: { url: string };
}

export function isFolderListing(page: ListingEvidence): boolean {
  return LISTING_TITLES.some((pattern) => pattern.test(page.title)) || onlyNamesFiles(page);
}

/** Caddy titles a listing with the folder's bare name, and Go's file server not at all. */
function onlyNamesFiles({ title, text, otherText, links, copy }: ListingEvidence): boolean {
  const { origin, path } = partsOf(copy.url);
  if (!path.endsWith("/")) return false;
  const folder = origin + path;
  const entries = links.filter(
    ({ url }) => url.startsWith(folder) && /[^?]/.test(url.charAt(folder.length)),
  );
  const names = entries.map(({ url }) => unescaped(url.slice(folder.length)));
  const isNamedPlainly = entries.every((entry, index) => entry.text === names[index]);
  if (!isNamedPlainly || !names.some((name) => name.endsWith("/") || extensionOf(name)))
    return false;

  const ownWords = new Set(lettersIn(`${unescaped(path)} ${names.join(" ")}`));
  const otherWords = (source: string): number =>
    lettersIn(source).filter((word) => !ownWords.has(word)).length;
  const allowance = LISTING_WORDS.frame + LISTING_WORDS.perEntry * entries.length;
  return otherWords(title) === 0 && otherWords(`${text} ${otherText}`) <= allowance;
}

function lettersIn(text: string): string[] {
  return text.match(/\p{L}+/gu) ?? [];
}

/** Why a link in an open folder listing is left alone, or null if it is a document or a folder. */
export function refuseListingEntry(url: string): Rejection | null {
  const { path, query } = partsOf(url);
  if (query !== "") return skipped("trap", "It only sorts a folder listing another way.");

  const name = fileNameOf(url);
  const extension = extensionOf(name);
  if (looksPrivate(url)) {
    return skipped("unsafe-action", "It lies in an open folder and looks private.");
  }
  const isWanted =
    (path.endsWith("/") && !TOOL_FOLDER.test(name)) ||
    DOCUMENT_EXTENSION.test(extension) ||
    DOCUMENT_NAME.test(name);
  return isWanted
    ? null
    : skipped("unsupported-type", "It lies in an open folder and is no document.");
}

function fileNameOf(url: string): string {
  return unescaped(segmentsOf(partsOf(url).path).at(-1) ?? "");
}

/** Whether a file's name says that nobody meant to publish it. */
export function looksPrivate(url: string): boolean {
  const name = fileNameOf(url);
  const extension = extensionOf(name);
  if (name.startsWith(".") || DISGUISED_FILE.test(name)) return true;
  const stem = name.slice(0, name.length - extension.length);
  const words = (stem.match(/[A-Z]?[a-z]+|[A-Z]+/g) ?? []).join(" ").toLowerCase();
  // `choosing-a-password.html` is an essay; `passwords.html` is not.
  const isWriting = /^\.(s?html?|pdf)$/.test(extension);
  return (isWriting ? IS_SECRET_WORD : HAS_SECRET_WORD).test(words);
}
