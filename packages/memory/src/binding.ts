import {
  checkOptions,
  type Awaitable,
  type Binding,
  type Fault,
  type JsonSchema,
  type Tool,
  type ToolContext,
} from "@tercet/core";
import type { Memory, MemoryProfile } from "./api.js";

export interface MemoryBindingOptions {
  /** One profile for every caller, or a function that names the caller's. Default: the id of the caller's scope. */
  profile?: string | { name(caller: { scope: string; user: unknown }): Awaitable<string> }["name"];
  /** Leaves out `remember`, `ingest` and `forget`. */
  readOnly?: boolean;
}

type Properties = Record<string, JsonSchema>;

const string = { type: "string" };
const integer = { type: "integer" };
const boolean = { type: "boolean" };
const listOf = (items: JsonSchema) => ({ type: "array", items });
const object = (required: Properties, optional: Properties = {}) => ({
  type: "object",
  properties: { ...required, ...optional },
  required: Object.keys(required),
});
const only = (required: Properties, optional?: Properties) => ({
  ...object(required, optional),
  additionalProperties: false,
});

const types = ["fact", "event", "instruction", "task"];
const anyType = { enum: [...types, "message"] };
const always = { id: string, type: anyType, content: string, updatedAt: string };
const sometimes = { topic: string, date: string, sessionId: string, supersededBy: string };
const entry = { $ref: "#/$defs/MemoryEntry" };
const withEntry = (schema: object): JsonSchema => ({ ...schema, $defs: { MemoryEntry: object(always, sometimes) } });

/** Validation has made the arguments fit each method. */
type Definition = Omit<Tool, "namespace" | "execute"> & {
  call(profile: MemoryProfile, args: never, context: ToolContext): Promise<unknown>;
};

const read = { readOnlyHint: true, openWorldHint: false };
const write = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false };

/** A context's members may be getters, which a spread would lose. */
const callingOf = (context: ToolContext) => ({
  signal: context.signal,
  user: context.user,
  metered: context.metered.bind(context),
});

/** Warnings go to the run, where the model reads them, and stay out of the value. */
async function warning<T extends { warnings?: Fault[] }>(context: ToolContext, pending: Promise<T>) {
  const { warnings = [], ...result } = await pending;
  for (const fault of warnings) context.warn(fault);
  return result;
}

const definitions: Definition[] = [
  {
    name: "recall",
    description: "Searches long-term memory: what was remembered or said in earlier conversations. Best match first.",
    positional: ["query"],
    inputSchema: only({ query: string }, { limit: { ...integer, minimum: 1, maximum: 100 }, answer: boolean }),
    outputSchema: object(
      { candidates: listOf(object({ ...always, score: { type: "number" } }, { outdated: boolean })) },
      { answer: string, citations: listOf(string) },
    ),
    annotations: read,
    call: (profile, { query, ...options }: { query: string }, context) =>
      warning(context, profile.recall(query, { ...options, ...callingOf(context) })),
  },
  {
    name: "remember",
    description:
      "Saves one statement for later conversations. A newer fact or instruction with the same topic replaces the older.",
    positional: ["content"],
    inputSchema: only({ content: string }, { type: { enum: types }, topic: string, sessionId: string }),
    outputSchema: withEntry(entry),
    annotations: write,
    call: (profile, memory, context) => warning(context, profile.remember(memory, callingOf(context))),
  },
  {
    name: "ingest",
    description: "Saves a conversation in long-term memory. Repeating it adds nothing.",
    positional: ["messages"],
    inputSchema: only(
      { messages: listOf(object({ role: string, content: string }, { timestamp: string })) },
      { sessionId: string },
    ),
    outputSchema: withEntry(object({ added: integer, memories: listOf(entry), rejected: integer })),
    annotations: write,
    call: (profile, { messages, ...options }: { messages: [] }, context) =>
      warning(context, profile.ingest(messages, { ...options, ...callingOf(context) })),
  },
  {
    name: "list",
    description: "Lists memories, newest first. `history` includes those that were replaced.",
    inputSchema: only(
      {},
      { type: anyType, topic: string, sessionId: string, history: boolean, limit: integer, offset: integer },
    ),
    outputSchema: withEntry(listOf(entry)),
    annotations: read,
    call: (profile, options) => profile.list(options),
  },
  {
    name: "get",
    description: "Reads one memory by its id. Null if there is none.",
    positional: ["id"],
    inputSchema: only({ id: string }),
    outputSchema: withEntry({ anyOf: [entry, { type: "null" }] }),
    annotations: read,
    call: async (profile, { id }: { id: string }) => (await profile.get(id)) ?? null,
  },
  {
    name: "forget",
    description: "Erases one memory for good, by its id. False if there is none.",
    positional: ["id"],
    inputSchema: only({ id: string }),
    outputSchema: boolean,
    annotations: { ...write, destructiveHint: true },
    call: (profile, { id }: { id: string }) => profile.forget(id),
  },
];

/**
 * Gives scripts `memory.*`. A script cannot name a profile. An open memory stays the caller's to close; a function is
 * called at first use, and what it opens closes with the sandbox.
 */
export function memoryBinding(memory: Memory | (() => Promise<Memory>), options: MemoryBindingOptions = {}): Binding {
  // A misspelt one would let scripts write, or share a profile.
  checkOptions("memoryBinding", options, { profile: "any", readOnly: "any" });
  const { profile = ({ scope }) => scope, readOnly = false } = options;
  let opening: Promise<Memory> | undefined;

  async function opened(): Promise<Memory> {
    if (typeof memory !== "function") return memory;
    return (opening ??= memory().catch((error) => {
      opening = undefined;
      throw error;
    }));
  }

  async function profileOf({ scope, user }: ToolContext): Promise<MemoryProfile> {
    const name = typeof profile === "string" ? profile : await profile({ scope, user });
    return (await opened()).profile(name);
  }

  const tools = definitions
    .filter(({ annotations }) => !readOnly || annotations === read)
    .map(({ call, ...tool }): Tool => ({
      ...tool,
      root: "memory",
      namespace: [],
      execute: async (args, context) => call(await profileOf(context), args as never, context),
    }));
  const listing = { tools };
  return {
    list: () => listing,
    async erase(owner) {
      // A profile with any other name may be shared.
      if (readOnly || typeof profile === "string" || (await profile(owner)) !== owner.scope) return;
      await (await opened()).deleteProfile(owner.scope);
    },
    async close() {
      await (await opening?.catch(() => undefined))?.close();
    },
  };
}
