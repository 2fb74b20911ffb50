import { unescaped } from "../../urls/parts.js";
import { shippedSection } from "../wording/phrases.js";

export function actionWords(section: string): Set<string> {
  return new Set(shippedSection("action-words.txt", section));
}

const choiceOf = (section: string): string => [...actionWords(section)].join("|");
const OBJECT = `(?:${choiceOf("objects")})s?`;
const BESIDE = `(?:${OBJECT}|${choiceOf("particles")})`;
const OBJECT_NAME = new RegExp(`^${OBJECT}$`);
const COMPLETE = new RegExp(`^${BESIDE}{0,2}(?:${choiceOf("complete")})${BESIDE}{0,2}$`);
const VERB = new RegExp(`^${BESIDE}{0,2}(?:${choiceOf("verbs")})${BESIDE}{0,3}$`);
const COMMANDS = actionWords("commands");

/** `complete` acts by itself, a `verb` on something, and a `command` is as often a noun. */
export type CommandKind = "complete" | "verb" | "command";

/** A name as the lists spell it: `Déconnexion` is `deconnexion`, and `log_out` is `logout`. */
export function plainName(name: string): string {
  const text = name.includes("%") ? unescaped(name).normalize("NFD") : name;
  return text.toLowerCase().replace(/[-_+. ]|[\u0300-\u036f]/g, "");
}

/** What kind of command a plain name is, such as `logout` or `deletecomment`; null for any other. */
export function commandKind(name: string): CommandKind | null {
  if (COMPLETE.test(name)) return "complete";
  if (VERB.test(name)) return "verb";
  return COMMANDS.has(name) ? "command" : null;
}

/** Whether a plain name is that of things that commands act on, such as `comments`. */
export function namesObjects(name: string): boolean {
  return OBJECT_NAME.test(name);
}
