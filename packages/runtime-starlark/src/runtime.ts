import type { Runtime } from "@tercet/core/runtime";
import { guest } from "#guest";
import { examples } from "./examples.js";
import { primer } from "./primer.js";
import { signature, stubs } from "./stubs.js";

/** Starlark, with the builtins and syntax that Python writers reach for. */
export function starlark(): Runtime {
  return {
    language: "starlark",
    fences: ["python", "starlark", "py", "star", "python3", "bzl"],
    extensions: [".star", ".bzl"],
    guest: guest(),
    repairs: `top_level_return result_variable last_assignment wrapper main_guard indented await asyncio sleep_seconds
      import type_hints is_comparison json_constants raise keyword_name dict_attribute string_iteration loop_mutation
      attempt_call parallel_list collections key_as_string`.split(/\s+/),
    hints: {
      out_of_memory:
        "every string, list and dict that the script ever makes counts, even once it is dropped: work values out once " +
        "before a loop, join two lists through a dict and not a nested loop, and use append in place of +",
    },
    stubs,
    signature,
    primer,
    examples,
  };
}
