import { threadHandler } from "../../threads/thread-pool.js";
import { TASK_MODULES, type TaskCall } from "../tasks/tasks.js";

export default threadHandler<TaskCall>(async (workspace, { module, name, values }) => {
  const task = Reflect.get(await TASK_MODULES[module](), name);
  return task.call(workspace, workspace.db, ...values);
});
