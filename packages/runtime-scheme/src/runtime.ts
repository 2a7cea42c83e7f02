import type { Runtime } from "@tercet/core/runtime";
import { guest } from "#guest";
import { examples } from "./examples.js";
import { primer } from "./primer.js";
import { signature, stubs } from "./stubs.js";

/** R7RS-small Scheme, with the SRFI and Racket names that scripts reach for. */
export function scheme(): Runtime {
  return {
    language: "scheme",
    fences: ["scheme", "scm", "racket", "lisp", "rkt", "guile"],
    extensions: [".scm", ".ss"],
    guest: guest(),
    repairs: `square_brackets brace_table keyword_spelling symbol_keywords lang_line import_line uncalled_main
      lambda_script await return json_literals dotted_field affix_order last_assignment null_test
      wrapped_keywords`.split(/\s+/),
    stubs,
    signature,
    primer,
    examples,
  };
}
