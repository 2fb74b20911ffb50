import { readFileSync } from "node:fs";
import path from "node:path";
import { errorCode, errorMessage, UsageError } from "../platform/errors.js";
import { DEFINITIONS, type SettingName, type Settings } from "./definitions.js";
import type { ValueKind } from "./value-kinds.js";

export const CONFIG_FILE = "config.toml";

const NAMES = Object.keys(DEFINITIONS) as SettingName[];

export type SettingFlags = Partial<Record<SettingName, unknown>>;

/** Each setting from its flag, else `BYWAY_<NAME>`, else `config.toml`, else its default. */
export async function loadSettings(
  dataFolder: string,
  flags: SettingFlags = {},
  env = process.env,
): Promise<Settings> {
  const file = path.join(dataFolder, CONFIG_FILE);
  const saved = await readConfig(file);

  function resolve(name: SettingName): unknown {
    const kind: ValueKind<unknown> = DEFINITIONS[name].kind;
    const variable = `BYWAY_${name.toUpperCase().replaceAll("-", "_")}`;
    if (flags[name] !== undefined) return readValue(kind, flags[name], `--${name}`);
    if (env[variable]) return readValue(kind, env[variable], variable);
    if (saved[name] !== undefined && saved[name] !== "")
      return readValue(kind, saved[name], `${name} in ${file}`);
    return DEFINITIONS[name].default;
  }
  return Object.fromEntries(NAMES.map((name) => [name, resolve(name)])) as Settings;
}

export function defaultSettings(): Settings {
  const defaultOf = (name: SettingName): unknown => DEFINITIONS[name].default;
  return Object.fromEntries(NAMES.map((name) => [name, defaultOf(name)])) as Settings;
}

/** The value, or an error that names its `source` and says what is expected. */
export function readValue<T>(kind: ValueKind<T>, value: unknown, source: string): T {
  const read = kind.read(value);
  if (read !== undefined) return read;
  throw new UsageError(`${source} must be ${kind.expected}, not ${JSON.stringify(value)}.`);
}

async function readConfig(file: string): Promise<SettingFlags> {
  let table: Record<string, unknown>;
  try {
    const bytes = readFileSync(file);
    const source = (await import("../platform/decoding.js")).decodeFile(bytes);
    table = (await import("smol-toml")).parse(withPlainSpaces(source));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return {};
    const line = error instanceof Error && "line" in error ? ` at line ${error.line}` : "";
    const cause = errorMessage(error).split("\n")[0];
    throw new UsageError(
      `Cannot read ${file}${line} (${cause}): write each setting as name = value, with text in quotes.`,
    );
  }
  return Object.fromEntries(
    Object.entries(table).map(([key, value]) => [settingNamed(key, file), value]),
  );
}

function settingNamed(key: string, file: string): SettingName {
  const letters = (name: string): string => name.toLowerCase().replace(/[-_]/g, "");
  const name = NAMES.find((known) => letters(known) === letters(key));
  if (name) return name;
  throw new UsageError(`${file} has no setting "${key}": use one of ${NAMES.join(", ")}.`);
}

/** Lines pasted from a web page bring no-break spaces, which TOML refuses around a name. */
function withPlainSpaces(source: string): string {
  return source
    .replace(/\r\n?/g, "\n")
    .replace(/^[^=\n]*=\s*/gm, (start) => start.replaceAll("\u00a0", " "));
}
