import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/browser/**"],
    // Tests spend much of their time waiting, so even a small machine runs several files at once.
    maxWorkers: Math.max(3, availableParallelism()),
    // Generous, because tests start real servers and processes on machines of any speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
