import type { ThreadWorkspace } from "../threads/thread-pool.js";

/** The modules whose functions the server runs in a thread. Each takes the workspace first. */
export const TASK_MODULES = {
  copies: () => import("./copies.js"),
  discover: () => import("./discover.js"),
  sites: () => import("./sites.js"),
  imports: () => import("./imports.js"),
  watches: () => import("./watches.js"),
};

export type TaskModule = keyof typeof TASK_MODULES;
export type TasksOf<Module extends TaskModule> = Awaited<ReturnType<(typeof TASK_MODULES)[Module]>>;

export type TaskArguments<Task> = Task extends (
  workspace: ThreadWorkspace,
  ...rest: infer Rest
) => unknown
  ? Rest
  : never;
export type TaskResult<Task> = Task extends (...all: never[]) => infer Result
  ? Awaited<Result>
  : never;

export interface TaskCall {
  module: TaskModule;
  name: string;
  values: unknown[];
}
