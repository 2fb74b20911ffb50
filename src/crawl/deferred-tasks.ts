/** Work at a host other than a visit: a feed, a sitemap, a second look or a rule's test. */
export interface DeferredTask {
  /** It goes ahead of any host's ordinary work. */
  isUrgent: boolean;
  /** By the calendar clock. */
  notBefore?: number;
  run(): Promise<void>;
}

/** This crawl's deferred tasks, by host. All can be planned again from the database after a crash. */
export class DeferredTasks {
  private readonly byHost = new Map<string, Set<DeferredTask>>();

  add(host: string, task: DeferredTask): void {
    this.byHost.set(host, (this.byHost.get(host) ?? new Set()).add(task));
  }

  /** The host's first task that is due and as urgent as asked. */
  due(host: string, isUrgent: boolean): DeferredTask | undefined {
    const now = Date.now();
    for (const task of this.byHost.get(host) ?? []) {
      if (task.isUrgent === isUrgent && (task.notBefore ?? 0) <= now) return task;
    }
    return undefined;
  }

  remove(host: string, task: DeferredTask): void {
    const tasks = this.byHost.get(host);
    if (tasks?.delete(task) && tasks.size === 0) this.byHost.delete(host);
  }

  hosts(): string[] {
    return [...this.byHost.keys()];
  }
}
