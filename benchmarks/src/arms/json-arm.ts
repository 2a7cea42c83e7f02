import type { PromptParts } from "@tercet/core";
import type { Message } from "../model/chat.js";
import { callsInText } from "../model/text-calls.js";
import { type Conversation, miss, type Setting } from "./conversation.js";
import { examplesFor } from "./examples.js";
import { jsonTools } from "./json-tools.js";

export const jsonInstructions =
  'You do tasks with tools. Call only the tools that the task needs, and never make up an id or a value. You may call several at once. If no tool can do the task, or the user left out something that no tool can find, say so. When the task is done, reply with "Answer:" and only the answer.';

/** After this many identical turns in a row, a model is going in circles. */
const circles = 3;

/** Reasoning is kept for the reader, and is never sent back. */
const forModel = (message: Message): Message =>
  message.role === "assistant" ? { ...message, reasoning: undefined } : message;

/** What a script arm is first shown, after the same choice of tools. */
async function partsFor({ scope, task, settings, reply }: Setting): Promise<PromptParts> {
  const parts = await scope.promptParts(task.prompt);
  if (parts.choice === undefined || task.singleTurn || settings.maxTurns === 1) return parts;
  const { chosen } = parts.choice.read((await reply(parts.choice.messages, []))?.text ?? "");
  return scope.promptParts(task.prompt, { chosen });
}

/** Ordinary tool calling: results go back until the model replies in words. Nothing tells it when to stop. */
export async function jsonArm(setting: Setting, talk: Conversation): Promise<void> {
  const { task, settings, signal } = setting;
  const parts = await partsFor(setting);
  if (talk.stop) return;
  const tools = await jsonTools(setting, parts);
  const examples = examplesFor(parts);
  const listing: Message[] = examples.length > 0 ? [{ role: "user", content: "", listsTools: true }] : [];
  talk.prefix = {
    messages: [{ role: "system", content: jsonInstructions }, ...examples, ...listing],
    tools: tools.offered(),
  };
  const turns: string[] = [];
  let slipped = false;

  while (talk.replies.length < (task.singleTurn ? 1 : settings.maxTurns) && talk.slips.length <= settings.maxRepairs) {
    const reply = await setting.reply([...talk.prefix.messages, ...talk.transcript].map(forModel), tools.offered());
    if (reply === undefined) return;
    const said: Message = { role: "assistant", content: reply.text, reasoning: reply.reasoning };
    if (reply.finish === "length" && callsInText(reply.text).length === 0) {
      talk.transcript.push({ ...said, calls: reply.calls });
      talk.stop = miss("truncated", "the reply reached its limit");
      return;
    }

    const step = await tools.act(reply);
    signal.throwIfAborted();
    if (step) {
      talk.transcript.push(...step.messages);
      talk.calls.push(...step.calls);
      talk.repairs.push(...step.repairs);
      if (step.slip) talk.slips.push(step.slip);
      slipped = step.slip !== undefined;
      turns.push(JSON.stringify([step.messages.map(({ content }) => content), step.calls]));
      if (turns.length >= circles && new Set(turns.slice(-circles)).size === 1 && !slipped) {
        talk.stop = miss("turn_limit", `the same turn came ${circles} times in a row`);
        return;
      }
    } else if (reply.finish === "malformed" || reply.text.includes("<tool_call>")) {
      talk.transcript.push(said, { role: "user", content: "That tool call is malformed." });
      talk.slips.push(miss("syntax", "the tool call is malformed"));
      slipped = true;
    } else {
      talk.transcript.push(said);
      talk.answer = reply.text.trim() || null;
      // Giving up in words after a failed call is best described by that call's fault.
      if (slipped) talk.stop = talk.slips.at(-1);
      else if (turns.length === 0) talk.stop = miss("no_code", "the model answered without using a tool");
      return;
    }
  }
  if (slipped) talk.stop = talk.slips.at(-1);
  else if (!task.singleTurn) talk.stop = miss("turn_limit", `no answer within ${settings.maxTurns} turns`);
}
