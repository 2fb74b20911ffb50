// Tables that have web addresses in them but are no bookmarks, and whose other cells must not be kept.

import { Unreadable } from "./entry.js";
import { addressName, fieldName } from "./fields.js";
import { isWholeAddress } from "./written-address.js";

export const PASSWORDS = "is an export of passwords: give the export of bookmarks instead.";
const PASSWORD_NAME =
  /(password|passwort|passwd|kennwort|motdepasse|contrasena|wachtwoord|senha)$|^(pass|pwd)$/;
const EMAIL = /^[^\s@]+@[^\s@]+\.\w+$/;
const AMOUNT = /^[-+−(]?\p{Sc}? ?-?\d[\d,.' ]*[.,]\d\d\)?-?( ?(\p{Sc}|[A-Z]{2,3}))?$/u;
const DATE = /^\d{1,4}[-/. ](\d\d?|\p{L}{3,9})[-/. ]\d{1,4}\b/u;
/** Words and names change between small letters, capitals, digits and signs less often than this. */
const CHANGES_IN_A_PASSWORD = 5;

export function isPasswordName(written: string): boolean {
  return PASSWORD_NAME.test(fieldName(written));
}

/** Throws if these rows are a password manager's or a bank's. */
export function refuseSecrets(rows: string[][]): void {
  const firstData = rows.findIndex((cells) => cells.some(isWholeAddress));
  const above = rows.slice(0, Math.max(0, firstData)).filter((cells) => cells.length > 1);
  if (above.some((cells) => cells.some(isPasswordName))) throw new Unreadable(PASSWORDS);
  // Under a header, only the columns with known names are read.
  if (above.some((cells) => addressName(cells.map(fieldName)))) return;

  const data = rows.filter((cells) => cells.length > 1);
  const width = Math.min(40, Math.max(0, ...data.map((cells) => cells.length)));
  const columns = Array.from({ length: width }, (_, at) => data.map((cells) => cells[at] ?? ""));
  const isMostly = (cells: string[] = [], test: (cell: string) => boolean): boolean =>
    cells.length > 0 && cells.filter(test).length >= Math.max(cells.length, rows.length) / 2;
  const hasColumnOf = (test: (cell: string) => boolean): boolean =>
    columns.some((cells) => isMostly(cells, test));

  const followsAccount = columns.some(
    (cells, at) =>
      isMostly(cells, (cell) => EMAIL.test(cell)) && isMostly(columns[at + 1], isOneWord),
  );
  if (followsAccount || (width > 2 && hasColumnOf(looksLikePassword))) {
    throw new Unreadable(
      "has no header, and a column that looks like passwords. If it is none, put a header such as url,title,notes above the rows.",
    );
  }
  const isStatement =
    hasColumnOf((cell) => AMOUNT.test(cell)) &&
    hasColumnOf((cell) => DATE.test(cell)) &&
    !hasColumnOf((cell) => cell.includes("://"));
  if (isStatement) {
    throw new Unreadable(
      "has dates and amounts, as a bank statement does, and no column of links: give a bookmark export instead.",
    );
  }
}

function isOneWord(cell: string): boolean {
  return /^\S{4,}$/.test(cell) && !isWholeAddress(cell) && !DATE.test(cell);
}

function looksLikePassword(cell: string): boolean {
  if (!isOneWord(cell) || EMAIL.test(cell) || /:\/\/|^[\da-f-]+$|^\w+=/.test(cell)) return false;
  // A capital that starts a word, and what parts tags or folders, are no change.
  const runs =
    cell.match(
      /\p{Lu}?\p{Ll}{3,}(?:[-_,;|/ ]?\p{Lu}?\p{Ll}{2,})*|\p{Ll}+|\p{Lu}+|\d+|[^\p{L}\d]+/gu,
    ) ?? [];
  const hasDigitAndSign = /\d/.test(cell) && /[!#$%&*?@^]/.test(cell) && /\p{L}/u.test(cell);
  return cell.length >= 7 && (runs.length > CHANGES_IN_A_PASSWORD || hasDigitAndSign);
}
