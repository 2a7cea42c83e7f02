// What the rehearsing loop says to the model.
import type { PromptParts, Runtime } from "@tercet/core";
import type { AskMessage } from "./job.js";
import type { Candidate } from "./rehearsals.js";
import { blockOf } from "./reply.js";

/** The examples are earlier turns, each with its tools beside its task, as the real task has them. */
export function opening(task: string, parts: PromptParts, runtime: Runtime): AskMessage[] {
  const rules = `Reply with ${blockOf(runtime)} and nothing else. Call only the tools that the task needs, and never make up an id or a value. If no tool can do the task, or the user left out something that no tool can find, say so in one sentence in place of a script.`;
  const asked = (tools: string, text: string): AskMessage => ({ role: "user", content: `${tools}\n\nTask: ${text}` });
  const examples = parts.examples.flatMap((example): AskMessage[] => [
    asked(example.tools, example.task),
    { role: "assistant", content: example.reply },
  ]);
  return [{ role: "system", content: `${parts.primer}\n\n${rules}` }, ...examples, asked(parts.tools, task)];
}

/** A reply, and what the model is told of it. How the loop keeps its runs is left out. */
export function feedback({ turn: { result, doubts }, script, verdict, runtime, causes = [] }: Candidate): AskMessage[] {
  const block = blockOf(runtime);
  const report = result.report
    .split("\n")
    .filter((line) => !line.includes(result.runId) && !line.startsWith("Reused "));
  const problems = [...doubts, ...causes].map(
    ({ message, hint }) => `Problem: ${message}.${hint ? `\n  Hint: ${hint}` : ""}`,
  );
  const request =
    verdict === "look"
      ? `If the task needs more, reply with the next script, in ${block}. If not, reply with only the answer.`
      : `Reply with the whole script, corrected, in ${block}.`;
  return [
    { role: "assistant", content: script },
    {
      role: "user",
      content: `${(verdict === "doubted" ? problems : [...report, ...problems]).join("\n")}\n\n${request}`,
    },
  ];
}
