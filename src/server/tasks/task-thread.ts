import { workInThread } from "../background/background-thread.js";
import { TASK_MODULES, type TaskCall } from "./tasks.js";

await workInThread<TaskCall>(async (workspace, { module, name, values }) => {
  const task = Reflect.get(await TASK_MODULES[module](), name);
  return task(workspace, ...values);
});
