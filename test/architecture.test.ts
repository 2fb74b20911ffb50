import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const read = (file: string) => readFileSync(file, "utf8");
const page = read("docs/architecture.md");
const section = (heading: string) => page.split(/^## /m).find((part) => part.startsWith(heading));

/** The table's folders from top to bottom, and whether each is marked as pure. */
const layers = [...section("Folders").matchAll(/^\| ([^|]*`[^|]*)\|(.*)/gm)].flatMap(
  ([, cell, rest]) =>
    [...cell.matchAll(/`([^`]+)`/g)].map(([, name]) => ({
      folder: name === "web" ? name : `src/${name}`,
      isPure: /\| yes +\|$/.test(rest),
    })),
);

const modules = ["src", "web"]
  .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => path.join(root, name)))
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => {
    const source = read(file);
    const pattern = /^(?:import|export) (type )?[^;]*?from "([^"]+)"|import\(\s*"([^"]+)"/gm;
    const imports = [...source.matchAll(pattern)].map(([, type, named, loaded]) => {
      const target = named ?? loaded;
      const isLocal = target.startsWith(".");
      return { isType: !!type, target: isLocal ? path.join(file, "..", target) : target, isLocal };
    });
    return { file, source, imports };
  });

function layerOf(file: string) {
  const [deepest] = layers
    .filter(({ folder }) => file.startsWith(`${folder}/`))
    .sort((a, b) => b.folder.length - a.folder.length);
  return deepest;
}

/** In a heuristic's folder, classes gather the evidence and the other files give verdicts. */
function isPure({ file, source }) {
  const isVerdict = file.startsWith("src/heuristics/") && !/^export class /m.test(source);
  return isVerdict || layerOf(file).isPure;
}

const importsWhere = (isWrong) =>
  modules.flatMap((module) =>
    module.imports
      .filter((each) => isWrong(module, each))
      .map(({ target }) => `${module.file} -> ${target}`),
  );

test("the architecture page has a row for every module, and a module for every row", () => {
  expect(modules.filter(({ file }) => !layerOf(file)).map(({ file }) => file)).toEqual([]);
  expect(new Set(modules.map(({ file }) => layerOf(file))).size).toBe(layers.length);
});

test("no import points up the table", () => {
  const rank = (file: string) => layers.indexOf(layerOf(file));
  expect(
    importsWhere(({ file }, { target, isLocal }) => isLocal && rank(target) < rank(file)),
  ).toEqual([]);
});

test("a pure module touches no network, clock or database", () => {
  const stem = (file: string) => file.replace(/\.\w+$/, "");
  const pure = new Set(modules.filter(isPure).map(({ file }) => stem(file)));
  const isHarmless = ({ target, isLocal }) =>
    isLocal
      ? pure.has(stem(target)) || target.startsWith("src/platform/")
      : !/^node:(fs|net|https?|tls|dns|timers|child_process|worker_threads)|sqlite/.test(target);
  expect(
    importsWhere((module, each) => isPure(module) && !each.isType && !isHarmless(each)),
  ).toEqual([]);

  const impurity = /Date\.now|new Date\(\)|performance\.now|setTimeout\(|\bfetch\(|\bdb\./;
  const impure = modules.filter((module) => isPure(module) && impurity.test(module.source));
  expect(impure.map(({ file }) => file)).toEqual([]);
});

test("only the frontier changes an address", () => {
  const isWriter = ({ file }, { target }) =>
    target === "src/store/address-writes.js" && !file.startsWith("src/frontier/");
  expect(importsWhere(isWriter)).toEqual([]);

  const writes = /(UPDATE|INTO|DELETE FROM) addresses\b|update\("addresses"/;
  const writers = modules.filter(
    ({ file, source }) => writes.test(source) && !file.includes("/schema/"),
  );
  expect(writers.map(({ file }) => file)).toEqual(["src/store/address-writes.ts"]);
});

test("the architecture page lists every transition", async () => {
  const transitions = Object.keys(await import("../src/frontier/frontier.js"));
  const listed = [...section("An address").matchAll(/^\| ([^|]*`[^|]*)\|/gm)].flatMap(([, cell]) =>
    [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name),
  );
  expect(listed.sort()).toEqual(transitions.sort());
});

test("only the server loads the contract's schemas, which would slow every command's start", () => {
  const loads = ({ file }, { target, isType }) =>
    target.startsWith("src/contract/") && !isType && !/^src\/(server|contract)\//.test(file);
  expect(importsWhere(loads)).toEqual([]);
});
