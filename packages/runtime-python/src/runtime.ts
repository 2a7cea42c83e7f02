import type { Runtime } from "@tercet/core/runtime";
import { guest } from "#guest";
import { examples } from "./examples.js";
import { primer } from "./primer.js";
import { signature } from "./signature.js";
import { stubs } from "./stubs.js";

const repairs = `collections dict_attribute gather_list indented json_constants key_as_string keyword_name
  last_assignment missing_await missing_import parallel_list result_variable tools_import top_level_return type_hints
  unused_import wrapper`.split(/\s+/);

/** Python 3.13, with the part of its standard library that needs no files or network. */
export function python(): Runtime {
  return {
    language: "python",
    fences: ["python", "py", "python3"],
    extensions: [".py"],
    guest: guest(),
    stubs,
    signature,
    primer,
    examples,
    repairs,
  };
}
