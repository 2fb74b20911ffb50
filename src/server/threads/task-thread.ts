import { TASK_MODULES, type TaskCall } from "../tasks/tasks.js";
import { threadHandler } from "./thread-pool.js";

export default threadHandler<TaskCall>(async (workspace, { module, name, values }) => {
  const task = Reflect.get(await TASK_MODULES[module](), name);
  return task.call(workspace, workspace.db, ...values);
});
