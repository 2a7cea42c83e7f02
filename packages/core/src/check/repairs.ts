/** The repairs that the host makes in every language. A runtime lists its own. */
export const repairNames: readonly string[] = `reasoning markdown_fence surrounding_prose escaped_newlines options_line
  missing_tools missing_namespace name_case argument_case positional_argument coerce_argument null_argument
  wrapped_argument returned_media`.split(/\s+/);
