import { pathToFileURL } from "node:url";
import type { ModelsOptions } from "@tercet/bindings";
import { type Binding, type Provider, TercetError } from "@tercet/core";
import { z } from "zod";
import type { Placeholders } from "./placeholders.js";

const count = z.int().positive();
const words = z.record(z.string(), z.string());

const model = z.strictObject({
  type: z.enum(["chat", "classifier", "image", "embedding", "speech", "transcription"]),
  id: z.string(),
  name: z.string().optional(),
  input: z.array(z.enum(["text", "image", "audio"])).optional(),
  contextWindow: count.optional(),
  cost: z.strictObject({ input: z.number(), output: z.number() }).optional().describe("The price of a million tokens"),
});

const endpoint = z.strictObject({
  type: z.literal("openai").optional().describe("Any OpenAI-compatible server. This is the default"),
  baseUrl: z.string().describe("Such as http://127.0.0.1:8080/v1"),
  apiKeyEnv: z.string().optional().describe("The name of the environment variable that holds the key"),
  apiKey: z.string().optional().describe("In place of apiKeyEnv, as a placeholder such as ${MY_KEY}"),
  headers: words.optional(),
  models: z.array(z.union([z.string(), model])).describe("A string is the id of a chat model"),
  concurrency: count.optional(),
  body: z.record(z.string(), z.unknown()).optional().describe("Added to each chat request"),
});

const inProcess = z.strictObject({
  type: z.literal("onnx").describe("Models in this process. Needs the package @huggingface/transformers"),
  models: z
    .array(
      z.strictObject({
        type: z.enum(["embedding", "transcription"]),
        id: z.string().describe("A model on the Hugging Face hub, or a folder"),
        dtype: z.string().optional(),
        pooling: z.enum(["mean", "cls"]).optional(),
      }),
    )
    .optional()
    .describe("Default: Xenova/all-MiniLM-L6-v2"),
  cacheDirectory: z.string().optional(),
  threads: count.optional(),
});

const imported = z.strictObject({
  type: z.literal("module"),
  path: z.string().describe("A JavaScript file whose default export is a provider, such as aiSdk(...)"),
});

const provider = z.discriminatedUnion("type", [endpoint, inProcess, imported]);

export const modelsSchema = z
  .strictObject({
    providers: z.record(z.string(), provider).describe("By id. A script names a model as provider/id"),
    aliases: words.optional().describe('Other names for models: { "acme/judge": "local/qwen" }'),
    concurrency: count.optional().describe("Calls in flight to each provider. Default: 4"),
    retry: z.strictObject({ attempts: count, delayMs: z.number().nonnegative() }).partial().optional(),
    timeoutMs: count.optional().describe("For one attempt. Default: 120000"),
  })
  .describe("What scripts reach as models.*");

const bash = z
  .strictObject({
    prefix: z.array(z.string()).describe('Goes before bash -c COMMAND, such as ["ssh", "build"]'),
    quote: z
      .int()
      .nonnegative()
      .describe("How many shells on the way split the words again. Default: one for each ssh"),
    cwd: z.string().describe("Relative to this file"),
    env: words.describe("Variables beside PATH, HOME and a few more"),
    maxOutputBytes: count,
  })
  .partial();

export const toolsSchema = z
  .strictObject({
    read_file: z.strictObject({
      roots: z.array(z.string()).min(1).describe("The folders that may be read, relative to this file"),
      maxTextBytes: count.optional(),
    }),
    bash: z.union([z.boolean(), bash], "expected true, false or an object"),
  })
  .partial()
  .describe("Ready-made tools. Each is off unless it is named here");

async function providerOf(id: string, entry: z.output<typeof provider>, placeholders: Placeholders): Promise<Provider> {
  const { onnx, openaiCompatible } = await import("@tercet/bindings");
  if (entry.type === "onnx") {
    const located = (name: string) => (/^[.~]/.test(name) ? placeholders.path(name) : placeholders.expand(name));
    return onnx({
      id,
      models: entry.models?.map((each) => ({ ...each, id: located(each.id) })),
      cacheDirectory: entry.cacheDirectory && placeholders.path(entry.cacheDirectory),
      threads: entry.threads,
    });
  }
  if (entry.type === "module") {
    const path = placeholders.path(entry.path);
    const module = (await import(pathToFileURL(path).href).catch((error: Error) => {
      throw new TercetError("usage", `the provider ${id} could not be loaded from ${path}: ${error.message}`);
    })) as { default?: Provider };
    if (module.default?.id === id) return module.default;
    throw new TercetError("usage", `the default export of ${path} must be a provider with the id ${id}`);
  }
  const { type: _, ...settings } = entry;
  try {
    return openaiCompatible({ ...placeholders.expand(settings), id });
  } catch (error) {
    // One unset variable must not take the other providers down: its models stay listed, and say why they fail.
    const headers = () => Promise.reject(new Error(`the provider ${id} is unavailable: ${(error as Error).message}`));
    const listed = openaiCompatible({ id, baseUrl: "http://unavailable.invalid", models: entry.models, headers });
    return { ...listed, available: () => false };
  }
}

/** What to give `models()`. Nothing is contacted or downloaded before its first call. */
export async function modelsOptionsOf(
  settings: z.output<typeof modelsSchema>,
  placeholders: Placeholders,
): Promise<ModelsOptions> {
  const providers = Object.entries(settings.providers).map(([id, entry]) => providerOf(id, entry, placeholders));
  return { ...settings, aliases: placeholders.expand(settings.aliases), providers: await Promise.all(providers) };
}

export async function modelsOf(settings: z.output<typeof modelsSchema>, placeholders: Placeholders) {
  return (await import("@tercet/bindings")).models(await modelsOptionsOf(settings, placeholders));
}

export async function localToolsOf(
  settings: z.output<typeof toolsSchema>,
  placeholders: Placeholders,
): Promise<Binding> {
  const { read_file: readFile, bash: shell } = settings;
  return (await import("@tercet/bindings")).localTools({
    read_file: readFile && { ...readFile, roots: readFile.roots.map((root) => placeholders.path(root)) },
    bash:
      typeof shell === "object"
        ? { ...placeholders.expand(shell), cwd: shell.cwd && placeholders.path(shell.cwd) }
        : shell,
  });
}
