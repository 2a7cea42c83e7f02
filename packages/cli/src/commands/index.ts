import type { Command } from "commander";
import { register as ask } from "./ask.js";
import { register as cancel } from "./cancel.js";
import { register as check } from "./check.js";
import { register as conformance } from "./conformance.js";
import { register as describe } from "./describe.js";
import { register as erase } from "./erase.js";
import { register as evaluate } from "./eval.js";
import { register as login } from "./login.js";
import { register as memory } from "./memory.js";
import { register as resume } from "./resume.js";
import { register as run } from "./run.js";
import { register as runs } from "./runs.js";
import { register as search } from "./search.js";
import { register as serve } from "./serve.js";
import { register as stubs } from "./stubs.js";

/** In the order of `--help`. These modules load at every start, so each imports its heavy parts when it runs. */
export const commands: ((program: Command) => void)[] = [
  run,
  check,
  stubs,
  search,
  describe,
  runs,
  resume,
  cancel,
  erase,
  ask,
  evaluate,
  serve,
  login,
  memory,
  conformance,
];
