// A script arm is `ask`. This file only stands between that loop and the model, and writes down what happens.
import { ask, type AskMessage, type AskOptions, type AskResult } from "@tercet/bindings";
import { type Fault, type RunResult, type Runtime, type Scope, TercetError } from "@tercet/core";
import type { Miss } from "../grade/grade.js";
import { isRecord } from "../grade/state.js";
import { type Message, parseJson, type Reply, type ToolSpec } from "../model/chat.js";
import { callsInText } from "../model/text-calls.js";
import type { Arm } from "./arm.js";
import { type Conversation, madeCalls, miss, plain, type Setting, slipOf } from "./conversation.js";

const protocolRepairs: readonly string[] = ["markdown_fence", "surrounding_prose"];

const executeTool: ToolSpec = {
  name: "execute",
  description: "Runs a script, and gives its result.",
  parameters: { type: "object", properties: { code: { type: "string" } }, required: ["code"] },
};

/** The same conversation, with each script as a call of `execute` and what follows it as that call's result. */
function asCalls(messages: readonly AskMessage[], opening: number): Message[] {
  const inCalls = (text: string): string => text.replaceAll(/one ```\w+ block/g, "one call of execute");
  const scriptAt = (index: number): string | undefined =>
    messages[index]?.role === "assistant" ? /```\w*\n([^]*?)\n?```/.exec(messages[index].content)?.[1] : undefined;
  // What follows an example's script is the next task.
  const isResult = (index: number): boolean => index >= opening && scriptAt(index - 1) !== undefined;
  return messages.flatMap(({ role, content }, index): Message[] => {
    const code = scriptAt(index);
    if (code === undefined) return isResult(index) ? [] : [{ role, content: inCalls(content) }];
    const [callId, { name }] = [`call${String(index).padStart(5, "0")}`, executeTool];
    const result = isResult(index + 1) ? inCalls(messages[index + 1]!.content) : "It ran.";
    return [
      { role: "assistant", content: "", calls: [{ id: callId, name, arguments: JSON.stringify({ code }) }] },
      { role: "tool", callId, name, content: result },
    ];
  });
}

function asFence({ text, calls }: Reply, { fences }: Runtime): string {
  const call = [...calls, ...callsInText(text)].find(({ name }) => name === executeTool.name);
  if (call === undefined) return text;
  const args = parseJson(call.arguments);
  return `\`\`\`${fences[0]}\n${isRecord(args) && typeof args.code === "string" ? args.code : call.arguments}\n\`\`\``;
}

/**
 * The first fenced block in the runtime's language, else the first of any, on the lines where it stood. Finding it is
 * part of the protocol, so it is done here for the ablation, whose sandbox would take the fence for a mistake.
 */
function unfenced(text: string, { fences }: Runtime): string {
  const blocks = [...text.matchAll(/(`{3,})[ \t]*([\w+#-]*)[^\n`]*\n([^]*?)(?:^[ \t]*\1|(?![^]))/gm)];
  const block = blocks.find((each) => fences.includes(each[2]!.toLowerCase())) ?? blocks[0];
  return block ? "\n".repeat(text.slice(0, block.index).split("\n").length) + block[3]! : text;
}

/** The scope, with every result that its runs give added to `results`. */
function watched({ scope, assisted }: Setting, results: RunResult[]): Scope {
  const script = (source: string): string => (assisted ? source : unfenced(source, scope.runtime));
  const keep = (result: RunResult): RunResult => (results.push(result), result);
  return {
    ...scope,
    run: (source, options) => scope.run(script(source), options).then(keep),
    resume: (runId, options) =>
      scope.resume(runId, { ...options, source: options?.source && script(options.source) }).then(keep),
  };
}

/** A model that finds no tool for its task has written no script. */
const missOf = ({ code, message }: Fault, { calls }: RunResult): Miss =>
  miss(code === "no_script" || (code === "unknown_tool" && calls.length === 0) ? "no_code" : "doubted", message);

/** Adds what `ask` made of each reply. */
function describeTurns(talk: Conversation, { turns, result, answer, doubts }: AskResult): void {
  const said = talk.transcript.filter(({ role }) => role === "assistant");
  // The transcript lacks the reply to a choice of tools.
  const leftOut = talk.replies.length - said.length;
  let at = 0;
  for (const turn of turns) {
    const problems = turn.doubts ?? [];
    const failed = turn.result.status === "failed" && slipOf(turn.result.fault);
    const doubted = problems[0] && missOf(problems[0], turn.result);
    // Words that the model stood by are its answer, and no slip.
    if (failed || (doubted && !(turn.words !== undefined && turns.some(({ words }) => words === answer))))
      talk.slips.push((failed || doubted)!);
    at = said.findIndex(({ content }, index) => index >= at && content === turn.reply);
    if (at < 0) continue;
    if (turn.words === undefined ? turn.result === result : turn.words === answer) talk.chosen = leftOut + at;
    const report = turn.result.report.split("\n").filter((line) => !line.includes(turn.result.runId));
    const content = [...report, ...problems.map(({ message }) => `Doubt: ${message}`)].join("\n");
    talk.transcript.splice(talk.transcript.indexOf(said[at++]!) + 1, 0, { role: "user", content });
  }
  if (answer === null && talk.replies.at(-1)?.finish === "length")
    talk.stop ??= miss("truncated", "the reply reached its limit");
  if (result.status === "failed" && answer === null) talk.stop ??= slipOf(result.fault);
  else if (doubts[0]) talk.stop ??= missOf(doubts[0], result);
}

export async function scriptArm(arm: Arm, setting: Setting, talk: Conversation): Promise<void> {
  const { scope, task, settings, signal } = setting;
  const results: RunResult[] = [];
  let hasDrawn = false;

  const model: AskOptions["model"] = async (given, { temperature, seed, choosing }) => {
    const tools = arm.scripts === "execute" && !choosing ? [executeTool] : [];
    const opening = given.findLastIndex(({ role, content }) => role === "user" && content.endsWith(task.prompt)) + 1;
    const messages = tools.length > 0 ? asCalls(given, opening) : [...given];
    // A choice of tools is a conversation of its own, which is kept only if it is the last.
    if (!hasDrawn) {
      hasDrawn = !choosing;
      talk.prefix = { messages: messages.slice(0, -1), tools };
      talk.transcript = messages.slice(-1);
    }
    const isSpent = talk.replies.length >= (task.singleTurn ? 1 : settings.maxTurns);
    if (isSpent) talk.stop = miss("turn_limit", `no answer within ${settings.maxTurns} turns`);
    const reply = isSpent
      ? undefined
      : await setting.reply(messages, tools, temperature ? { temperature, seed } : undefined);
    if (reply === undefined) throw new TercetError("model_error", talk.stop!.reason);
    const text = tools.length > 0 ? asFence(reply, scope.runtime) : reply.text;
    talk.transcript.push({ role: "assistant", content: text, reasoning: reply.reasoning });
    hasDrawn ||= text.includes("```");
    return { text, truncated: reply.finish === "length" };
  };

  const { loop = "rehearse", candidates, prompt } = arm;
  const budgets = { maxTurns: task.singleTurn ? 1 : settings.maxTurns, maxRepairs: settings.maxRepairs };
  const options = { sandbox: watched(setting, results), model, candidates, prompt, ...budgets, signal };
  try {
    const ending = await (typeof loop === "function"
      ? loop(task.prompt, options)
      : ask(task.prompt, { ...options, loop }));
    if (typeof loop !== "function") describeTurns(talk, ending as AskResult);
    talk.answer = plain(ending.answer);
    // A run that ends in a fault tells the caller as much as a doubt does.
    const { result } = ending as Partial<AskResult>;
    const told = [...(ending.doubts ?? []), ...(result?.status === "failed" ? [result.fault] : [])];
    talk.doubts = told.map(({ code, message }) => ({ code, message }));
  } catch (error) {
    if (!(error instanceof TercetError) || error.code !== "model_error") throw error;
    talk.stop ??= miss("truncated", error.message);
  }
  // A run that was resumed lists its calls again.
  const calls = new Map(
    results.flatMap(({ runId, calls: own }) => own.map((call) => [`${runId} ${call.id}`, call] as const)),
  );
  talk.calls = madeCalls(
    [...calls.values()].filter(({ reused, planned, status }) => !reused && !planned && status !== "waiting"),
  );
  const bySource = new Map(results.map(({ repairs }) => [JSON.stringify(repairs), repairs]));
  talk.repairs = [...bySource.values()].flat().flatMap(({ name }) => (protocolRepairs.includes(name) ? [] : name));
}
