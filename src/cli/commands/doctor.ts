import { dataFolderOf, defineCommand, wantsJson } from "../command.js";
import { print, printJson, printTable } from "../output.js";

export const command = defineCommand(
  "doctor",
  "Check the data, settings, disk and timer, and say how to mend them.",
  ["doctor"],
).action(async (): Promise<void> => {
  const { examine } = await import("../../maintenance/doctor/examine.js");
  const dataFolder = dataFolderOf(command);
  const checks = await examine(dataFolder);
  const healthy = checks.every(({ status }) => status !== "problem");
  if (!healthy) process.exitCode = 1;
  if (wantsJson(command)) return printJson({ dataFolder, healthy, checks });
  print(`Data folder: ${dataFolder}`);
  printTable(
    checks.flatMap(({ subject, status, detail, remedy }) => [
      [status, subject, detail],
      ...(remedy ? [["", "", remedy]] : []),
    ]),
  );
});
