import { setMaxListeners } from "node:events";
import {
  type Binding,
  checkOptions,
  type ModelCallOptions,
  type ModelInfo,
  type ModelRef,
  type ModelReply,
  type Models,
  type ModelType,
  type ModelUsage,
  type Provider,
  type ProviderContext,
  TercetError,
  type ToolContext,
} from "@tercet/core";
import { Lane } from "./lane.js";
import { MediaReader } from "./media.js";
import { type Fields, type MethodName, methods } from "./methods.js";
import { type Entry, nameOf, Registry } from "./registry.js";
import { messageOf, scrub } from "./scrub.js";
import { modelTools } from "./tools.js";

export interface ModelsOptions {
  providers: readonly Provider[];
  /** Other names for models, each as `"provider/id"`: `{ "acme/judge": "local/qwen" }`. */
  aliases?: Readonly<Record<string, string>>;
  /** Calls in flight to each provider that sets no number of its own. Default: 4. */
  concurrency?: number;
  /** Default: 3 attempts, 500 ms before the second, doubling. */
  retry?: { attempts?: number; delayMs?: number };
  /** For one attempt. One that runs out is not tried again. Default: 120,000. */
  timeoutMs?: number;
}

/** A `ToolContext` is one. */
export type Caller = ModelCallOptions & Partial<Pick<ToolContext, "metered" | "warn">>;

type Outcome = { reply?: Fields; usage?: ModelUsage; error?: unknown };

const maxMessageLength = 1_000;

/** Reasoning models take none of these, and a reply made without them is still what was asked for. */
const samplingOptions: ReadonlySet<string> = new Set(["temperature", "topP", "seed"]);

function atLeast(least: number, name: string, value: unknown): number {
  if (typeof value === "number" && value >= least) return value;
  throw new TercetError("usage", `${name} of models() must be a number of at least ${least}, not ${String(value)}`);
}

function usageOf(reply: Fields, { cost: price }: ModelInfo): Required<ModelUsage> | undefined {
  if (reply["usage"] == null) return undefined;
  const given = reply["usage"] as { input?: number; output?: number; cost?: number | { total?: number } };
  const amount = (value: unknown): number => (Number.isFinite(value) ? Math.max(value as number, 0) : 0);
  const [input, output] = [amount(given.input), amount(given.output)];
  const stated = typeof given.cost === "object" ? given.cost?.total : given.cost;
  return { input, output, cost: amount(stated ?? (price && (input * price.input + output * price.output) / 1e6)) };
}

/** Gives scripts `models.*`, and the host the same methods. */
export function models(options: ModelsOptions): Binding & Models {
  if (!Array.isArray(options?.providers)) throw new TercetError("usage", "models() needs a list of providers");
  const known = {
    providers: "list",
    aliases: "object",
    concurrency: "any",
    retry: { attempts: "any", delayMs: "any" },
    timeoutMs: "any",
  } as const;
  const warnings = checkOptions("models()", options, known, "warn");
  const { providers, aliases = {}, concurrency = 4, retry = {}, timeoutMs = 120_000 }: ModelsOptions = options;
  const registry = new Registry(providers, aliases);
  const settings = {
    attempts: atLeast(1, "retry.attempts", retry.attempts ?? 3),
    delayMs: atLeast(0, "retry.delayMs", retry.delayMs ?? 500),
    timeoutMs: atLeast(1, "timeoutMs", timeoutMs),
  };
  const laneOf = (provider: Provider): Lane =>
    new Lane({
      ...settings,
      timeoutMs: atLeast(1, "timeoutMs", provider.timeoutMs ?? settings.timeoutMs),
      concurrency: atLeast(1, "concurrency", provider.concurrency ?? concurrency),
    });
  const lanes = new Map(providers.map((provider) => [provider, laneOf(provider)]));

  async function call(name: MethodName, model: ModelRef, args: unknown, caller: Caller = {}): Promise<ModelReply> {
    const method = methods[name];
    const { info, original, provider } = registry.find(method.type, model);
    const send = provider[name] as
      | ((model: ModelInfo, request: Fields, context: ProviderContext) => Fields)
      | undefined;
    if (send === undefined)
      throw new TercetError("invalid_arguments", `the provider of ${nameOf(info)} has no ${name}`);
    const { signal = new AbortController().signal, user } = caller;
    setMaxListeners(0, signal);
    const lane = lanes.get(provider)!;

    // Media are read only once the call has its turn, so a long queue holds handles and no bytes.
    return lane.inTurn(signal, async () => {
      const { blobs } = caller;
      const given = (args ?? {}) as Fields;
      const planning = async () => method.plan(given, new MediaReader(blobs));
      const plan = await planning().catch((error) => {
        if (!(error instanceof TercetError) || error.code !== "invalid_arguments") throw error;
        const hint = error.hint ?? `models.${name}(model, ${method.shape})`;
        throw new TercetError(error.code, `models.${name}: ${error.message}`, { hint });
      });
      const attempt = async (): Promise<Outcome> => {
        try {
          const once = (signal: AbortSignal) => send.call(provider, original, plan.request, { signal, user, blobs });
          const reply = (await lane.persist(signal, once)) ?? {};
          return { reply, usage: usageOf(reply, original) };
        } catch (error) {
          if (error instanceof TercetError && !signal.aborted) throw error;
          return { error };
        }
      };
      const { reply, usage, error } = await (caller.metered && !signal.aborted ? caller.metered(attempt) : attempt());

      const { api, provider: owner, id } = info;
      const result: ModelReply & Fields = {
        api,
        provider: owner,
        model: id,
        timestamp: Date.now(),
        stopReason: "stop",
      };
      Object.assign(result, method.empty());
      if (typeof reply?.["responseId"] === "string") result.responseId = reply["responseId"];
      if (usage) {
        const { input, output, cost = 0 } = usage;
        result.usage = { input, output, totalTokens: input + output, cost: { total: cost } };
      }
      try {
        if (reply === undefined) throw error;
        if (reply["stopReason"] === "error") throw reply["errorMessage"] ?? "the provider failed";
        await plan.read(reply, result, new MediaReader(blobs));
        for (const option of (reply["unsupported"] ?? []) as string[]) {
          if (!samplingOptions.has(option)) throw `the model does not support ${option}`;
          (result.warnings ??= []).push(`the model does not support ${option}, so it was left out`);
        }
      } catch (failure) {
        result.stopReason = signal.aborted ? "aborted" : "error";
        const message = signal.aborted ? "the call was cancelled" : scrub(messageOf(failure));
        result.errorMessage = message.slice(0, maxMessageLength).toWellFormed();
      }
      for (const option of Object.keys(given).filter((key) => given[key] != null && !method.options.includes(key)))
        (result.warnings ??= []).push(`${name} has no option ${option}, so it was left out; it takes ${method.shape}`);
      for (const warning of result.warnings ?? [])
        caller.warn?.({ code: "model_warning", message: `${nameOf(info)}: ${warning}` });
      return result;
    });
  }

  const infos = (entries: readonly Entry[]): ModelInfo[] => entries.map(({ info }) => structuredClone(info));

  async function available(type: ModelType, provider: string | undefined, user: unknown): Promise<ModelInfo[]> {
    const entries = registry.ofType(type, provider);
    const ready = await Promise.all(entries.map((entry) => entry.provider.available?.({ user }) ?? true));
    return infos(entries.filter((_, index) => ready[index]));
  }

  const onHost = <Name extends MethodName>(name: Name) =>
    ((model: ModelRef, request: unknown, options?: Caller) => call(name, model, request, options)) as Models[Name];

  const host: Omit<Models, "embed"> = {
    getModelsOfType: async (type, provider) => infos(registry.ofType(type, provider)),
    getAvailableOfType: (type, provider) => available(type, provider, undefined),
    getModelOfType: async (type, provider, id) => infos(registry.ofType(type, provider)).find((info) => info.id === id),
    generate: onHost("generate"),
    classify: onHost("classify"),
    generateImages: onHost("generateImages"),
    speak: onHost("speak"),
    transcribe: onHost("transcribe"),
  };

  const embedder = registry.ofType("embedding")[0]?.info;
  /** With texts alone it is `Binding.embed`, on the first embedding model. */
  async function embed(...given: [texts: readonly string[]] | Parameters<Required<Models>["embed"]>) {
    const byModel = onHost("embed")!;
    if (given.length !== 1) return byModel(...given);
    const { embeddings, errorMessage } = await byModel(embedder!, { texts: given[0] });
    if (errorMessage !== undefined) throw new TercetError("model_error", `${nameOf(embedder!)}: ${errorMessage}`);
    return embeddings;
  }

  const listing = { tools: modelTools({ registry, host, call, available }), warnings };
  return {
    ...host,
    ...(embedder && { embed: embed as Binding["embed"] & Models["embed"] }),
    list: () => listing,
    close: async () => void (await Promise.all(providers.map((provider) => provider.close?.()))),
  };
}
