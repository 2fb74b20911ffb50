import { createRequire } from "node:module";
import type * as Commander from "commander";
import { prepareDataFolder } from "../settings/data-folder.js";
import { DEFINITIONS, type Settings } from "../settings/definitions.js";
import { loadSettings, readValue, type SettingFlags } from "../settings/load.js";
import type { ValueKind } from "../settings/value-kinds.js";
import type { Database } from "../store/database.js";
import { openDatabase } from "../store/open.js";
import type { FolderAccess } from "../threads/thread-pool.js";

export const commander: typeof Commander = createRequire(import.meta.url)("commander");
export type Command = Commander.Command;

/** What a command works on. */
export interface Workspace {
  dataFolder: string;
  settings: Settings;
  db: Database;
  json: boolean;
}

export function defineCommand(name: string, description: string, examples: string[]): Command {
  const lines = examples.map((example) => `  byway ${example}`);
  return new commander.Command(name)
    .description(description)
    .addHelpText("after", `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.join("\n")}`);
}

/** A parser for a flag that is no setting. */
export function flagValue<T>(flag: string, kind: ValueKind<T>): (typed: string) => T {
  return (typed) => readValue(kind, typed, flag);
}

export function wantsJson(command: Command): boolean {
  return command.optsWithGlobals().json === true;
}

export function dataFolderOf(command: Command): string {
  return prepareDataFolder(command.optsWithGlobals().dataDir);
}

/** The data folder and its settings. A flag that has a setting's name overrides that setting. */
export async function folderOf(command: Command): Promise<FolderAccess> {
  const dataFolder = dataFolderOf(command);
  return { dataFolder, settings: await loadSettings(dataFolder, settingFlags(command)) };
}

/** Opens the data folder for `work`. */
export async function withWorkspace(
  command: Command,
  work: (workspace: Workspace) => void | Promise<void>,
): Promise<void> {
  const { dataFolder, settings } = await folderOf(command);
  const db = openDatabase(dataFolder);
  try {
    await work({ dataFolder, settings, db, json: wantsJson(command) });
  } finally {
    db.close();
  }
}

function settingFlags(command: Command): SettingFlags {
  return Object.fromEntries(
    command.options
      .filter((option) => option.name() in DEFINITIONS)
      .map((option) => [option.name(), command.getOptionValue(option.attributeName())]),
  );
}
