// Installs what is missing from node_modules, with a SQLite driver that suits this Node.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { npm, ROOT } from "./run.mjs";

const DRIVER = "better-sqlite3";
const QUIETLY = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
const [nodeMajor, nodeMinor] = process.versions.node.split(".").map(Number);

function readJson(...parts) {
  const file = path.join(ROOT, ...parts);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

const installedVersion = (name) => readJson("node_modules", name, "package.json")?.version;

function matchesLockFile() {
  const { packages } = readJson("package-lock.json");
  const names = Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies });
  return names.every(
    (name) =>
      name === DRIVER || installedVersion(name) === packages[`node_modules/${name}`].version,
  );
}

/**
 * The driver's 13 needs Node-API 10, which came with Node 22.14 and 23.6, and its 12 can abort on
 * Node 24. A lock file holds only one.
 */
function installDriver() {
  const ranges = readJson("package.json").dependencies[DRIVER].split(" || ");
  const wanted = (Number(process.versions.napi) >= 10 ? ranges.at(-1) : ranges[0]).slice(1);
  if (Number.parseInt(installedVersion(DRIVER), 10) !== Number.parseInt(wanted, 10)) {
    npm("install", "--no-save", ...QUIETLY, `${DRIVER}@${wanted}`);
  }
  if (driverLoads()) return;
  console.error("Setting up SQLite. If it has to be compiled, this takes a minute or two.");
  npm("rebuild", "--ignore-scripts=false", DRIVER);
}

/** Tried in another process, which a binary made for another Node may crash. */
function driverLoads() {
  const trial = `new (require("${DRIVER}"))(":memory:").close()`;
  return spawnSync(process.execPath, ["-e", trial], { cwd: ROOT }).status === 0;
}

if (nodeMajor < 20 || (nodeMajor === 20 && nodeMinor < 19)) {
  console.error(`Byway needs Node 20.19 or later, and this is ${process.version}: upgrade Node.`);
  process.exit(1);
}
if (!matchesLockFile()) {
  console.error("Installing Byway's dependencies.");
  npm("ci", ...QUIETLY);
}
installDriver();
