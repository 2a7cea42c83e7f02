import { existsSync, readFileSync } from "node:fs";
import { loadRuntime } from "@tercet/languages";
import * as library from "../src/index.js";
import type { AiSdkModel } from "../src/model/chat.js";
import type { BuiltInFamily } from "../src/suite/family.js";
import type { ArmName } from "../src/task.js";

export { folderWith } from "../../packages/cli/test/support.js";

/** Inline, because starting a worker would be most of each test. The command's tests use the default. */
export const evaluate = (options: library.EvaluateOptions) => library.evaluate({ isolation: "inline", ...options });

/** Text, or tool calls as `[name, arguments]`. */
export type Turn = string | { text?: string; calls?: [string, unknown][]; finish?: string };

/** `task` is the prompt that is being worked on, `turn` counts from 0, and `last` is the text of the last message. */
export type Asked = { task: string; turn: number; last: string; options: any };

const textOf = ({ content }: any): string =>
  typeof content === "string" ? content : content.map((part: any) => part.text ?? part.output?.value ?? "").join("");

/** A stand-in that tests the harness. A fresh draw counts as coming after a script and its repair. */
export function scripted(reply: (asked: Asked) => Turn | Promise<Turn>, modelId = "scripted") {
  const asked: Asked[] = [];
  const model: AiSdkModel = {
    provider: "test",
    modelId,
    async doGenerate(options: any) {
      const opening = /^(?:The tools:[^\n]*\n\n|[^]*\n\nTask: )/;
      const start = Math.max(
        options.prompt.findLastIndex((each: any) => each.role === "user" && opening.test(textOf(each))),
        1,
      );
      const replies = options.prompt.slice(start).filter(({ role }: any) => role === "assistant").length;
      const turn = replies + 2 * Math.floor((options.seed ?? 0) / 1000);
      asked.push({
        task: textOf(options.prompt[start] ?? options.prompt[0]).replace(opening, ""),
        turn,
        last: textOf(options.prompt.at(-1)),
        options,
      });
      const given = await reply(asked.at(-1)!);
      const { text = "", calls = [], finish = "stop" } = typeof given === "string" ? { text: given } : given;
      const parts = calls.map(([toolName, args]) => ({ type: "tool-call", toolName, input: JSON.stringify(args) }));
      return {
        content: [{ type: "text", text }, ...parts],
        finishReason: finish,
        usage: { inputTokens: 10, outputTokens: 5 },
      };
    },
  };
  return { model, asked };
}

/** Says these in order, and then repeats the last. */
export const saying = (...turns: Turn[]) => scripted(({ turn }) => turns[Math.min(turn, turns.length - 1)]!);

export const fence = (code: string) => `\`\`\`\n${code}\n\`\`\``;

type Given = ReturnType<BuiltInFamily["task"]>["given"];

/** A family's reference scripts, one for each turn, with the prompt's values filled in. */
export async function solutionScripts(arm: ArmName, family: string, given: Given): Promise<string[]> {
  const [extension] = (await loadRuntime(arm)).extensions;
  const literal = (value: Given[string]) =>
    arm === "scheme" && Array.isArray(value)
      ? `(list ${value.map((item) => JSON.stringify(item)).join(" ")})`
      : JSON.stringify(value);
  const fileOf = (name: string) => new URL(`solutions/${name}${extension}`, import.meta.url);
  return [fileOf(`${family}.search`), fileOf(family)]
    .filter((file, index) => index === 1 || existsSync(file))
    .map((file) => readFileSync(file, "utf8").replace(/\$(\w+)/g, (_, name: string) => literal(given[name]!)));
}

/** The next turn of a `json` solution: it is replayed on the results so far, up to the first call that has none. */
export async function jsonTurn(
  solve: (call: any, given: Given) => unknown,
  given: Given,
  { options }: Asked,
): Promise<Turn> {
  const results: string[] = options.prompt.filter(({ role }: any) => role === "tool").map(textOf);
  return new Promise((resolve, reject) => {
    const call = async (name: string, args: unknown) => {
      const result = results.shift();
      if (result !== undefined) return /^[[{\d]/.test(result) ? JSON.parse(result) : result;
      if (!options.tools.some((tool: any) => tool.name === name)) throw new Error(`${name} was not offered`);
      return new Promise(() => resolve({ calls: [[name, args]] }));
    };
    Promise.resolve(solve(call, given)).then(
      (answer = "Done.") => resolve(typeof answer === "string" ? answer : JSON.stringify(answer)),
      reject,
    );
  });
}
