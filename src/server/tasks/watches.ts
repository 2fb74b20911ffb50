import { addWatch, removeWatch, type WatchOptions } from "../../watch/edit-watches.js";
import type { ThreadWorkspace } from "../threads/thread-pool.js";

export const add = ({ db }: ThreadWorkspace, url: string, options: WatchOptions) =>
  addWatch(db, url, options);

export const remove = ({ db }: ThreadWorkspace, id: number) => removeWatch(db, id);

/** Every link, unless given one's id. */
export async function check(workspace: ThreadWorkspace, id: number | undefined) {
  const { checkWatchesNow } = await import("../../watch/check-now.js");
  return checkWatchesNow({ ...workspace, only: id === undefined ? [] : [id] });
}
