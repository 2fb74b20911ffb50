import { accessSync, constants } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { errorMessage, Failure } from "../platform/errors.js";
import { fileFault } from "../platform/files.js";
import { makeFolder } from "../platform/folders.js";

/** The data folder's absolute path. It is made if it is missing. */
export function prepareDataFolder(flag: string | undefined, env = process.env): string {
  const named = flag || env.BYWAY_DATA_DIR;
  const folder = named ? path.resolve(expandHome(named)) : platformFolder(env);
  try {
    makeFolder(folder, 0o700);
    accessSync(folder, constants.W_OK);
  } catch (error) {
    const cause = fileFault(error) ?? errorMessage(error);
    throw new Failure(
      `Cannot write to the data folder ${folder} (${cause}): mend that, or name another with --data-dir.`,
    );
  }
  return folder;
}

/** Cron tables, unit files and `--data-dir=~/x` all pass the tilde on unexpanded. */
function expandHome(folder: string): string {
  return folder.replace(/^~(?=$|[/\\])/, homedir);
}

function platformFolder(env: NodeJS.ProcessEnv): string {
  if (process.platform === "darwin") {
    return path.join(homedir(), "Library", "Application Support", "byway");
  }
  if (process.platform === "win32") {
    return path.join(env.LOCALAPPDATA || path.join(homedir(), "AppData", "Local"), "byway");
  }
  return path.join(env.XDG_DATA_HOME || path.join(homedir(), ".local", "share"), "byway");
}
