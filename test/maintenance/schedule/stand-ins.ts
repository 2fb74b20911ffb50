import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { installByway } from "../../support/command.js";
import { temporaryFolder } from "../../support/folder.js";
import type { Site } from "../../support/web.js";

const RECORD = 'echo "$*" >> "$HOME/calls"';
const PROGRAMS = {
  systemctl: RECORD,
  launchctl: RECORD,
  crontab: `if [ "$1" = - ]; then /bin/cat > "$HOME/crontab"
    elif [ -f "$HOME/crontab" ]; then /bin/cat "$HOME/crontab"
    else echo "no crontab for you" >&2; exit 1; fi`,
};

/** Byway with a home of its own, and nothing on its PATH but stand-ins for the schedulers. */
export async function installWithSchedulers(sites: Record<string, Site> = {}) {
  const byway = await installByway(sites);
  const home = temporaryFolder();
  const bin = path.join(home, "bin");
  mkdirSync(bin);
  const setProgram = (name: string, script: string) =>
    writeFileSync(path.join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  for (const [name, script] of Object.entries(PROGRAMS)) setProgram(name, script);
  Object.assign(byway.env, { HOME: home, XDG_CONFIG_HOME: "", PATH: bin });
  const read = (name: string) =>
    existsSync(path.join(home, name)) ? readFileSync(path.join(home, name), "latin1") : "";
  return { ...byway, home, setProgram, read };
}
