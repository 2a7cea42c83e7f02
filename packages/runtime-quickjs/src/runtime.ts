import type { Runtime } from "@tercet/core/runtime";
import { guest } from "#guest";
import { examples } from "./examples.js";
import { primer } from "./primer.js";
import { signature, stubs } from "./stubs.js";

/** JavaScript and TypeScript, on QuickJS. */
export function quickjs(): Runtime {
  return {
    language: "js",
    fences: ["js", "javascript", "ts", "typescript", "mjs", "node"],
    extensions: [".js", ".ts", ".mjs", ".mts"],
    guest: guest(),
    repairs: `typescript last_expression last_assignment wrapper module_syntax missing_await async_callback
      tool_as_callback calls_in_flight set_timeout collections long_integer result_as_list result_as_item
      assigned_const`.split(/\s+/),
    stubs,
    signature,
    primer,
    examples,
  };
}
