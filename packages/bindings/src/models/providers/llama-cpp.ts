import {
  type ChatMessage,
  type ChatReply,
  type ChatRequest,
  checkOptions,
  type JsonSchema,
  type ModelUsage,
  type Provider,
  TercetError,
} from "@tercet/core";
import type * as Llama from "node-llama-cpp";
import { nativePeer } from "./optional-peer.js";
import { withSchema } from "./questions.js";

export interface LlamaCppOptions {
  /** The path of a GGUF file, or `hf:OWNER/REPO:QUANT`, which is downloaded once. It is also the model's id. */
  model: string;
  /** Default: `"llama.cpp"`. */
  id?: string;
  /** Where downloads are kept. Default: node-llama-cpp's own folder. */
  directory?: string;
  /** Draws a progress bar on the terminal during a download, or is told of its progress. Default: false. */
  progress?: boolean | ((bytes: { done: number; total: number }) => void);
  /** For one conversation. Default: 8,192, or all that the model has if that is less. */
  contextTokens?: number;
  /** Conversations at once. Each keeps its own prompt cache. Default: 1. */
  concurrency?: number;
  /** Default: one for each core. */
  threads?: number;
}

const known = {
  model: "string",
  id: "string",
  directory: "string",
  progress: "any",
  contextTokens: "positive",
  concurrency: "positive",
  threads: "positive",
} as const;

/** A sequence of the context, and the conversation that its cache holds. */
type Slot = { sequence: Llama.LlamaContextSequence; prompt: string; busy: boolean };
type Loaded = { library: typeof Llama; llama: Llama.Llama; model: Llama.LlamaModel; slots: Slot[] };

async function load(options: LlamaCppOptions, signal: AbortSignal): Promise<Loaded> {
  const { directory, progress = false, contextTokens = 8192, concurrency = 1, threads } = options;
  const library = await nativePeer<typeof Llama>("node-llama-cpp");
  const isRemote = /^(hf|https?):/.test(options.model);
  // The library would look for a relative path in its download folder.
  const modelPath = !isRemote
    ? options.model
    : await library.resolveModelFile(options.model, {
        directory,
        cli: progress === true,
        onProgress: ({ downloadedSize, totalSize }) =>
          typeof progress === "function" && progress({ done: downloadedSize, total: totalSize }),
        signal,
      });
  const llama = await library.getLlama({ build: "never", logLevel: library.LlamaLogLevel.error, maxThreads: threads });
  try {
    const model = await llama.loadModel({ modelPath, loadSignal: signal });
    const contextSize = Math.min(contextTokens, model.trainContextSize);
    const context = await model.createContext({ contextSize, sequences: concurrency, threads });
    const slots = Array.from({ length: concurrency }, () => ({
      sequence: context.getSequence(),
      prompt: "",
      busy: false,
    }));
    return { library, llama, model, slots };
  } catch (cause) {
    await llama.dispose();
    throw new TercetError("usage", `cannot load the model ${options.model}: ${(cause as Error).message}`, {
      hint: "give the path of a GGUF file, or hf:OWNER/REPO:QUANT",
      cause,
    });
  }
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The free slot where the prompt gains the most cached text for what it overwrites. */
function slotFor(prompt: string, slots: readonly Slot[]): Slot {
  const gain = (slot: Slot): number => 2 * sharedLength(slot.prompt, prompt) - slot.prompt.length;
  const free = slots.filter(({ busy }) => !busy);
  if (free.length === 0) throw new TercetError("usage", "more calls at once than the concurrency of llamaCpp()");
  return free.reduce((best, slot) => (gain(slot) > gain(best) ? slot : best));
}

/** The model's own template describes the tools. Calls and their results stay text, in the form that most know. */
function historyOf({ messages }: ChatRequest): Llama.ChatHistoryItem[] {
  return messages.map((message): Llama.ChatHistoryItem => {
    if (message.role === "tool") return { type: "user", text: `<tool_response>\n${message.content}\n</tool_response>` };
    if (message.role !== "assistant") return { type: message.role, text: message.content };
    const calls = (message.calls ?? []).map((call) => `{"name": "${call.name}", "arguments": ${call.arguments}}`);
    return { type: "model", response: [message.content + (calls.length > 0 ? `[${calls.join(", ")}]` : "")] };
  });
}

function wrapperFor({ library, model }: Loaded, { tools = [] }: ChatRequest): Llama.ChatWrapper {
  const template = model.fileInfo.metadata.tokenizer.chat_template;
  if (template === undefined) return library.resolveChatWrapper(model);
  if (tools.length > 0 && !/\btools\b/.test(template))
    throw Object.assign(new Error("the model's template does not support tools"), { status: 400, param: "tools" });
  const described = tools.map((tool) => ({ type: "function", function: tool }));
  return new library.JinjaTemplateChatWrapper({
    template,
    functionCallMessageTemplate: "noJinja",
    additionalRenderParameters: tools.length > 0 ? { tools: described } : undefined,
  });
}

function textOnly({ role, content }: ChatMessage): { role: ChatMessage["role"]; content: string } {
  if (typeof content === "string") return { role, content };
  const texts = content.map((block) => {
    if (block.type !== "text") throw new TercetError("invalid_arguments", `llamaCpp() takes no ${block.type}`);
    return block.text;
  });
  return { role, content: texts.join("\n\n") };
}

/** A chat model that runs in this process, through `node-llama-cpp`. It is loaded at its first call. */
export function llamaCpp(options: LlamaCppOptions): Provider {
  if (typeof options?.model !== "string" || options.model === "")
    throw new TercetError("usage", "llamaCpp() needs a model: the path of a GGUF file, or hf:OWNER/REPO:QUANT");
  checkOptions("llamaCpp()", options, known);
  const closed = new AbortController();
  let loading: Promise<Loaded> | undefined;

  async function chat(
    request: ChatRequest,
    signal: AbortSignal,
    schema?: JsonSchema,
  ): Promise<ChatReply & { usage: ModelUsage }> {
    loading ??= load(options, closed.signal).catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    const loaded = await loading;
    const { library, llama, model, slots } = loaded;
    const history = historyOf(request);
    const chatWrapper = wrapperFor(loaded, request);
    const { contextText } = chatWrapper.generateContextState({
      chatHistory: [...history, { type: "model", response: [] }],
    });
    const input = contextText.tokenize(model.tokenizer).length;
    const grammar = schema === undefined ? undefined : await llama.getGrammarFor("json");
    const slot = slotFor(contextText.toString(), slots);
    const { sequence } = slot;
    // Past its context the library would drop the oldest messages in silence.
    const room = sequence.contextSize - input - 2;
    if (room <= 0) throw new Error(`the prompt has ${input} tokens, and the context size is ${sequence.contextSize}`);

    Object.assign(slot, { prompt: contextText.toString(), busy: true });
    const before = sequence.tokenMeter.getState();
    const session = new library.LlamaChat({ contextSequence: sequence, chatWrapper });
    try {
      const { response, metadata } = await session.generateResponse(history, {
        maxTokens: Math.min(request.maxTokens ?? room, room),
        temperature: request.temperature,
        topP: request.topP,
        seed: request.seed,
        customStopTriggers: request.stop,
        // Code repeats itself for good reasons.
        repeatPenalty: false,
        grammar,
        signal,
      });
      const used = sequence.tokenMeter.diff(before);
      return {
        text: response,
        calls: [],
        truncated: metadata.stopReason === "maxTokens",
        cachedTokens: Math.max(input - used.usedInputTokens - 1, 0),
        usage: { input, output: used.usedOutputTokens },
      };
    } finally {
      session.dispose();
      slot.busy = false;
    }
  }

  return {
    id: options.id ?? "llama.cpp",
    api: "llama.cpp",
    models: [{ type: "chat", id: options.model }],
    concurrency: options.concurrency ?? 1,
    // A download and a slow processor both take as long as they take.
    timeoutMs: Infinity,
    chat: (_, request, { signal }) => chat(request, signal),
    generate: (_, { messages, schema, ...sampling }, { signal }) =>
      chat({ ...sampling, messages: (schema ? withSchema(messages, schema) : messages).map(textOnly) }, signal, schema),
    async close() {
      closed.abort();
      await (await loading?.catch(() => undefined))?.llama.dispose();
    },
  };
}
