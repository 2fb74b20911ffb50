const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** Longer than a thread is given to stop by itself. */
const EXIT_GRACE_MS = 1900;

/** A signal that Ctrl-C or a service manager aborts, so that a long job can save and stop. */
export function interruptionSignal(): AbortSignal {
  const controller = new AbortController();
  // Under `npm start` one Ctrl-C arrives twice, so a second is no reason to hurry.
  function interrupt(signal: NodeJS.Signals): void {
    controller.abort();
    setTimeout(() => end(signal), EXIT_GRACE_MS).unref();
  }
  // `process.exit` would wait for a thread that is deep in SQLite, or in a DNS lookup.
  function end(signal: NodeJS.Signals): void {
    for (const name of SIGNALS) process.off(name, interrupt);
    process.kill(process.pid, signal);
  }

  for (const name of SIGNALS) process.on(name, interrupt);
  return controller.signal;
}
