// Every change to an address is one of these transitions. All need an open transaction.
export * from "./transitions/identity.js";
export * from "./transitions/outcomes.js";
export * from "./transitions/ownership.js";
export * from "./transitions/queue.js";
