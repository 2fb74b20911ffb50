import { Failure } from "../../platform/errors.js";
import { type FolderAccess, startThread, type Thread } from "../background/background-thread.js";
import type { TaskArguments, TaskModule, TaskResult, TasksOf } from "./tasks.js";

/** Enough that an import and an export leave room for the pages. */
const MAX_AT_ONCE = 4;

/**
 * Runs whatever is slow, is bulky or writes in a thread made for it. Searches then never wait
 * behind it or for the write lock, and the memory that its modules take is given back afterwards.
 */
export class TaskRunner {
  private readonly running = new Set<Thread<unknown>>();
  private stopped = false;

  constructor(private readonly folder: FolderAccess) {}

  async run<Module extends TaskModule, Name extends keyof TasksOf<Module> & string>(
    module: Module,
    name: Name,
    ...values: TaskArguments<TasksOf<Module>[Name]>
  ): Promise<TaskResult<TasksOf<Module>[Name]>> {
    while (this.running.size >= MAX_AT_ONCE) {
      await Promise.race([...this.running].map(({ result }) => result.catch(() => {})));
    }
    if (this.stopped) throw new Failure("Byway is stopping: try again when it is back.");
    const thread = startThread<TaskResult<TasksOf<Module>[Name]>>(
      "src/server/tasks/task-thread.js",
      this.folder,
      { module, name, values },
      values.filter((value) => value instanceof WritableStream),
    );
    this.running.add(thread);
    return thread.result.finally(() => this.running.delete(thread));
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all([...this.running].map((thread) => thread.stop()));
  }
}
