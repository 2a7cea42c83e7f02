import type { Suite } from "../task.js";
import { chain } from "./families/chain.js";
import { discovery } from "./families/discovery.js";
import { fanOut } from "./families/fan-out.js";
import { filterJoin } from "./families/filter-join.js";
import { media } from "./families/media.js";
import { pagination } from "./families/pagination.js";
import { recovery } from "./families/recovery.js";
import { single } from "./families/single.js";
import { store } from "./families/store.js";

export const families = [single, fanOut, chain, filterJoin, pagination, recovery, discovery, store, media].flat();

/** The first suite: small tasks in plain templates. Its test split has been studied, so all of it is for development. */
export const builtInSuite: Suite = {
  name: "tercet",
  version: "2",
  families,
  examples: true,
  // No task needs a tenth of these. They end a runaway script early.
  limits: { timeoutMs: 20_000, maxCalls: 100, maxOutputTokens: 1_000 },
};
