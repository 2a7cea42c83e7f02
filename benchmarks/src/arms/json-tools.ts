import { readFileSync } from "node:fs";
import {
  BlobHandle,
  type CatalogTool,
  type Fault,
  type PromptParts,
  type RunResult,
  type Scope,
  type ToolCall,
} from "@tercet/core";
import type { Miss } from "../grade/grade.js";
import { isRecord } from "../grade/state.js";
import { type Message, parseJson, type Reply, type ToolSpec } from "../model/chat.js";
import { callsInText } from "../model/text-calls.js";
import { digest } from "../random.js";
import type { MadeCall } from "../task.js";
import { madeCalls, type Setting, slipOf } from "./conversation.js";

/** What came of a reply that held tool calls. `messages` are the reply and its results; `slip` is the model's own mistake. */
type Step = { messages: Message[]; calls: MadeCall[]; repairs: string[]; slip?: Miss };

export interface JsonTools {
  offered(): ToolSpec[];
  /** Undefined if the reply is only text. */
  act(reply: Reply): Promise<Step | undefined>;
}

const directCall = readFileSync(new URL("../../assets/direct-call.js", import.meta.url), "utf8");

/** `scope` must run JavaScript. */
export function callTool(
  scope: Scope,
  tool: Pick<CatalogTool, "spelling">,
  args: unknown,
  signal?: AbortSignal,
): Promise<RunResult> {
  const [root, ...path] = tool.spelling;
  return scope.run(directCall, { input: { root, path, args }, signal });
}

const takes = (properties: object) => ({ type: "object", properties, required: Object.keys(properties) });
const key = { type: "string" };

/** The counterparts of `codemode.search`, `store` and `load`. */
const searchSpec = {
  name: "search",
  description: "Finds further tools by keywords, and no data. Call it only if no other tool fits.",
  parameters: takes({ query: key }),
};
const storeSpecs = [
  { name: "store", description: "Store a value under a key.", parameters: takes({ key, value: {} }) },
  { name: "load", description: "Get the value that is stored under a key.", parameters: takes({ key }) },
];

/** Names that every provider accepts: at most 64 letters, digits and underscores. */
function byFlatName(tools: readonly CatalogTool[], taken: readonly string[]): Map<string, CatalogTool> {
  const named = new Map<string, CatalogTool>();
  for (const tool of tools) {
    const flat = tool.spelling.slice(tool.spelling[0] === "tools" ? 1 : 0).join("_");
    const free = flat.length <= 64 && !named.has(flat) && !taken.includes(flat);
    named.set(free ? flat : `${flat.slice(0, 59)}_${digest(tool.path, 4)}`, tool);
  }
  return named;
}

/** A script arm sees what each tool gives, so this arm does too. */
function specOf(name: string, { description, inputSchema, outputSchema }: CatalogTool): ToolSpec {
  const gives = outputSchema ? ` It gives ${JSON.stringify(outputSchema)}` : "";
  return { name, description: description + gives, parameters: inputSchema ?? { type: "object", properties: {} } };
}

/** The tools that a script arm is shown for the task, as ordinary tools. */
export async function jsonTools({ scope, task, store, signal }: Setting, parts: PromptParts): Promise<JsonTools> {
  const own: ToolSpec[] = [
    ...(parts.primer.includes("codemode.search") ? [searchSpec] : []),
    ...(task.stored ? storeSpecs : []),
  ];
  const listed = (await scope.catalog()).tools.filter(
    ({ spelling }) => !["codemode", "blobs", "sleep"].includes(spelling[0]!),
  );
  const catalog = byFlatName(
    listed,
    own.map(({ name }) => name),
  );
  const offered = new Set([...catalog].flatMap(([name, { path }]) => (parts.listed.includes(path) ? name : [])));
  const blobs = new Map<string, BlobHandle>();
  let counter = 0;

  /** Media travels by handle here too, or this arm could not do those tasks at all. */
  function showHandles(_: string, value: unknown): unknown {
    if (!(value instanceof BlobHandle)) return typeof value === "bigint" ? String(value) : value;
    const label = `blob:${blobs.size + 1}`;
    blobs.set(label, value);
    return label;
  }

  async function callOwn(name: string, args: Record<string, unknown>): Promise<{ value: unknown } | Fault> {
    const field = name === "search" ? "query" : "key";
    const text = args[field];
    if (typeof text !== "string") return { code: "invalid_arguments", message: `${name} needs the string "${field}"` };
    if (name === "load") return { value: store.get(text) };
    if (name === "store") {
      store.set(text, args.value ?? null);
      return { value: { ok: true } };
    }
    const hits = await scope.search(text);
    const found = hits.flatMap((hit) =>
      [...catalog].filter(([, tool]) => tool.spelling.slice(1).join(".") === hit.path),
    );
    for (const [flat] of found) offered.add(flat);
    return { value: found.map(([flat, tool]) => specOf(flat, tool)) };
  }

  /** How a script would write a name that no tool has, so that the sandbox can repair it as it does for scripts. */
  function spellingOf(name: string): string[] {
    for (const { spelling } of listed) {
      const prefix = `${spelling.slice(1, -1).join("_")}_`;
      if (name.startsWith(prefix)) return [...spelling.slice(0, -1), name.slice(prefix.length)];
    }
    return ["tools", ...name.split(".")];
  }

  /** The sandbox's suggestion, in this arm's names. */
  function unknownTool(name: string, { hint = "" }: Fault): Fault {
    const [near] = [...catalog].find(([, { spelling }]) => hint.includes(`${spelling.join(".")}?`)) ?? [];
    if (near) offered.add(near);
    const names = [...own.map((spec) => spec.name), ...offered].slice(0, 20).join(", ");
    return {
      code: "unknown_tool",
      message: `no tool is named ${name}`,
      hint: near ? `did you mean ${near}?` : `the tools are ${names}`,
    };
  }

  /** The sandbox names a tool, and shows its signature, as a script would. A small model copies that. */
  function inOwnTerms(fault: Fault): Fault {
    const found = [...catalog].find(([, { spelling }]) => fault.message.startsWith(`${spelling.join(".")}:`));
    if (!found) return fault;
    const [name, { spelling, inputSchema }] = found;
    const hint = fault.hint && `${name} takes ${JSON.stringify(inputSchema)}`;
    return { ...fault, message: name + fault.message.slice(spelling.join(".").length), hint };
  }

  async function perform(call: ToolCall, step: Step): Promise<{ value: unknown } | Fault> {
    const args = parseJson(call.arguments.trim() || "{}");
    if (!isRecord(args)) return { code: "syntax", message: "the arguments are not a JSON object" };
    if (own.some(({ name }) => name === call.name)) return callOwn(call.name, args);
    const tool = catalog.get(call.name) ?? listed.find(({ path }) => path === call.name);
    const withBlobs: unknown = JSON.parse(
      JSON.stringify(args),
      (_, value: unknown) => blobs.get(value as string) ?? value,
    );
    const result = await callTool(scope, tool ?? { spelling: spellingOf(call.name) }, withBlobs, signal);
    const made = madeCalls(result.calls)[0];
    // Single-turn suites grade a call as it was written, before any repair.
    step.calls.push(
      made && !task.singleTurn ? made : { tool: tool?.path ?? call.name, args, status: made?.status ?? "error" },
    );
    // Returning media is the doing of the script that makes the call, not of the model.
    step.repairs.push(...result.repairs.map(({ name }) => name).filter((name) => name !== "returned_media"));
    if (result.status !== "failed") return { value: result.status === "done" ? result.value : null };
    return tool || (made && result.fault.code !== "unknown_tool")
      ? inOwnTerms(result.fault)
      : unknownTool(call.name, result.fault);
  }

  return {
    offered: () => [...[...offered].map((name) => specOf(name, catalog.get(name)!)), ...own],
    async act({ text, calls: native, reasoning }) {
      const written = native.length > 0 ? native : callsInText(text);
      if (written.length === 0) return undefined;
      const calls = written.map((call) => ({ ...call, id: call.id || `call${String(++counter).padStart(5, "0")}` }));
      const messages: Message[] = [{ role: "assistant", content: native.length > 0 ? text : "", calls, reasoning }];
      const step: Step = { messages, calls: [], repairs: [] };
      for (const call of calls) {
        const outcome = await perform(call, step);
        const shown = "value" in outcome ? (outcome.value ?? null) : { error: outcome.message, hint: outcome.hint };
        const content = typeof shown === "string" ? shown : JSON.stringify(shown, showHandles);
        messages.push({ role: "tool", callId: call.id, name: call.name, content });
        if (!("value" in outcome) && outcome.code !== "tool_error") step.slip ??= slipOf(outcome);
      }
      return step;
    },
  };
}
