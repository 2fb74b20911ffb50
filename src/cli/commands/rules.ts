import type { RuleSummary } from "../../contract/sites.js";
import { counted } from "../../platform/wording.js";
import { number } from "../../settings/value-kinds.js";
import type * as UserRules from "../../sites/user-rules.js";
import type { Database } from "../../store/database.js";
import { type Command, defineCommand, flagValue, withWorkspace } from "../command.js";
import { print, printJson, printTable } from "../output.js";

const list = defineCommand("list", "List the rules in force.", ["rules list"]).action(() =>
  withWorkspace(list, async ({ db, json }) => {
    const rules = (await import("../../sites/user-rules.js")).summariseRules(db);
    if (json) return printJson(rules);
    if (rules.length === 0) {
      return print("No rules yet. The crawler learns them as it meets copies.");
    }
    const rows = rules.map(({ id, author, requestsSaved, description }) => [
      String(id),
      author === "user" ? "yours" : "learnt",
      counted(requestsSaved, "request"),
      description,
    ]);
    printTable([["ID", "FROM", "SAVED", "RULE"], ...rows]);
  }),
);

const ignore = defineCommand("ignore", "Say that a parameter does not change the page.", [
  "rules ignore ref --site example.org",
])
  .argument("<parameter>")
  .option("--site <host>", "only on this host")
  .action(
    (name: string, flags: { site?: string }): Promise<void> =>
      change(ignore, "Added", (rules, db) => rules.ignoreParameter(db, name, flags.site)),
  );

const drop = defineCommand("drop", "Drop a rule, which brings back what it hid.", ["rules drop 3"])
  .argument(
    "<id>",
    "as `byway rules` lists it",
    flagValue("The rule's id", number({ min: 1, whole: true })),
  )
  .action(
    (id: number): Promise<void> => change(drop, "Dropped", (rules, db) => rules.dropRule(db, id)),
  );

function patternCommand(kind: "skip" | "allow", description: string, example: string): Command {
  const subcommand = defineCommand(kind, description, [`rules ${kind} '${example}'`]);
  return subcommand
    .argument("<pattern>", "any part of an address; * stands for anything")
    .action((pattern: string) =>
      change(subcommand, "Added", (rules, db) => rules.writePatternRule(db, kind, pattern)),
    );
}

function change(
  subcommand: Command,
  done: string,
  apply: (rules: typeof UserRules, db: Database) => RuleSummary,
): Promise<void> {
  return withWorkspace(subcommand, async ({ db, json }) => {
    const rule = apply(await import("../../sites/user-rules.js"), db);
    if (json) printJson(rule);
    else print(`${done} rule ${rule.id}: ${rule.description}.`);
  });
}

export const command = defineCommand("rules", "List, write and drop rules about addresses.", [
  "rules",
  "rules skip 'example.org/calendar/*'",
])
  .addCommand(list, { isDefault: true })
  .addCommand(ignore)
  .addCommand(patternCommand("skip", "Never fetch or show what matches.", "example.org/calendar/*"))
  .addCommand(
    patternCommand(
      "allow",
      "Fetch what matches, whatever the heuristics say.",
      "example.org/vote/*",
    ),
  )
  .addCommand(drop);
