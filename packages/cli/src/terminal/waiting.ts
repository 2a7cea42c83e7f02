import { type CallRecord, toJson } from "@tercet/core";
import { callText, shorten } from "./format.js";

const argumentsWidth = 400;

/** The one question that `confirm` asks arrives as a call, with the script's text as its argument. */
export const isWholeScript = (call: CallRecord): boolean => call.tool === "(script)";

/** Whether `--yes` may approve it. It may not choose between two writes, answer for a person, or risk a repeat. */
export const isPlainApproval = ({ status, earlier, question, tool }: CallRecord): boolean =>
  status !== "unknown" && earlier === undefined && question === undefined && tool !== "(store)";

export const canReuse = ({ tool, earlier }: CallRecord): boolean => earlier?.tool === tool && earlier.status === "ok";

/** Behind a bar, so that someone else's text cannot pass for a line of ours. */
export const quoted = (text: string, indent = "      "): string => text.trimEnd().replace(/^/gm, `${indent}| `);

/** The calls that wait, each with what a person needs to decide on it. Arguments are cut to `width` characters. */
export function waitingText(calls: readonly CallRecord[], width = argumentsWidth): string {
  return calls
    .map((call) => {
      if (isWholeScript(call)) return `  #${call.id} the whole script:\n${quoted(String(call.args.source), "    ")}`;
      const { earlier, question } = call;
      const reason = call.reason === "it needs approval" || question !== undefined ? undefined : call.reason;
      const remarks = [
        reason,
        call.status === "unknown" && "approving makes it again",
        ...(earlier === undefined ? [] : comparison(call, earlier, width)),
        question && `it asks:\n${quoted(question.message)}`,
        question?.url !== undefined && `at ${toJson(question.url)}`,
        question?.schema !== undefined && `for ${shorten(toJson(question.schema), width)}`,
      ];
      return [`  ${callText(call, width)}`, ...remarks.filter(Boolean)].join("\n      ");
    })
    .join("\n");
}

/** Names the arguments that differ, since cutting may hide them. */
function comparison(call: CallRecord, earlier: CallRecord, width: number): string[] {
  const made =
    earlier.status === "ok" ? "went through" : earlier.status === "unknown" ? "may have gone through" : "failed";
  const lines = [`earlier: ${callText(earlier, width)} (${made})`, `now:     ${callText(call, width)}`];
  if (earlier.tool !== call.tool) return lines;
  const keys = Object.keys({ ...earlier.args, ...call.args });
  const changed = keys.filter((key) => toJson([earlier.args[key]]) !== toJson([call.args[key]]));
  return changed.length === 0 ? lines : [...lines, `differs in ${shorten(toJson(changed).slice(1, -1), width)}`];
}
