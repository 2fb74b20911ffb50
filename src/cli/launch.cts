#!/usr/bin/env node
// Node takes longer to load the modules of `search` than Byway takes to answer, so the build also
// joins them into one file. As CommonJS, it and this spare the ES module loader its own start.
if (process.argv[2] === "search") require("./search-bundle.cjs");
else {
  // DNS lookups get half of Node's four threads, so two hosts whose DNS hangs would stop all others.
  process.env.UV_THREADPOOL_SIZE ??= "128";
  void import("./main.js");
}
