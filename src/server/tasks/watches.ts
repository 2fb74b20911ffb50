import type { Database } from "../../store/database.js";
import type { ThreadWorkspace } from "../../threads/thread-pool.js";

export { addWatch as add, removeWatch as remove } from "../../watch/edit-watches.js";

/** Every link, unless given one's id. */
export async function check(this: ThreadWorkspace, _: Database, id: number | undefined) {
  const { checkWatchesNow } = await import("../../watch/check-now.js");
  return checkWatchesNow({ ...this, only: id === undefined ? [] : [id] });
}

export async function testNotice(this: ThreadWorkspace, _: Database) {
  const { sendTestNotice } = await import("../../watch/notices/tell-deaths.js");
  return sendTestNotice(this.settings);
}
