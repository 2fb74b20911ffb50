import { readFile } from "node:fs/promises";
import { errorCode, errorMessage, UsageError } from "./errors.js";

/** What the system's error codes mean for a file that the user named. */
const FILE_FAULTS: Record<string, string> = {
  ENOENT: "there is no such file, or its folder does not exist",
  ENOTDIR: "a file is in the way",
  EEXIST: "a file is in the way",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "its disk is read-only",
  EBUSY: "another program holds it",
};

/** The cause in words, or undefined if the error is not one of a name or a permission. */
export function fileFault(error: unknown): string | undefined {
  return FILE_FAULTS[errorCode(error)];
}

export function readUsersFile(file: string): Promise<Buffer> {
  return readFile(file).catch((error: unknown) => {
    const cause = /^https?:\/\//i.test(file)
      ? "it is no local file: save the page first"
      : `${fileFault(error) ?? errorMessage(error)}: check its name and who may read it`;
    throw new UsageError(`Cannot read ${file}, as ${cause}.`);
  });
}
