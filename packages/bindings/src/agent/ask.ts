import { checkOptions, TercetError } from "@tercet/core";
import { directLoop } from "./direct-loop.js";
import { type AskOptions, type AskResult, isDropped, Job } from "./job.js";
import { rehearsalLoop } from "./rehearsal-loop.js";

const askOptions = {
  sandbox: "object",
  model: "any",
  models: "object",
  loop: ["rehearse", "direct"],
  candidates: "any",
  prompt: "function",
  maxTurns: "any",
  maxRepairs: "count",
  maxTokens: "any",
  input: "any",
  signal: "any",
  onEvent: "any",
  onReply: "any",
  onPause: "any",
} as const;

/** Has a model do `task` with a script. It throws `model_error` if no first reply comes. */
export async function ask(task: string, options: AskOptions): Promise<AskResult> {
  checkOptions("ask()", options, askOptions);
  const { model, models, candidates = 1 } = options;
  const misuse = (message: string): TercetError => new TercetError("usage", message);
  if (typeof task !== "string" || task.trim() === "") throw misuse("the task is empty");
  if (typeof model !== "function" && !models) throw misuse("to name a model, give ask() the option models");
  const needsRehearsal = options.candidates !== undefined || options.prompt !== undefined;
  const { loop = typeof model === "function" && !needsRehearsal ? "direct" : "rehearse" } = options;
  if (loop === "direct" && needsRehearsal) throw misuse('candidates and prompt are for the loop "rehearse"');
  const { maxTurns = loop === "direct" ? 4 : 4 + 2 * candidates } = options;
  for (const [name, value] of Object.entries({ candidates, maxTurns }))
    if (!Number.isInteger(value) || value < 1) throw misuse(`${name} must be a whole number from 1`);
  const job = new Job(task, options, maxTurns);
  try {
    return await (loop === "direct" ? directLoop : rehearsalLoop)(job);
  } catch (error) {
    if (!isDropped(error)) throw error;
    return job.endDropped(error);
  }
}
