import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type ArmDefinition,
  builtInSuite,
  defineSuite,
  type EvaluateOptions,
  everydaySuite,
  loadBfcl,
  type ModelOptions,
  type Suite,
  type SuiteDefinition,
} from "@tercet/benchmarks";
import { isLocalModel } from "@tercet/bindings";
import { TercetError } from "@tercet/core";
import { builtInRuntime } from "@tercet/languages";
import { z } from "zod";
import { Placeholders } from "../config/placeholders.js";
import { serverSchema } from "../config/schema.js";
import { isEnabled, serverOf } from "../config/servers.js";
import { parseJson } from "../json-text.js";
import { Languages } from "../languages.js";
import { readText } from "../text-file.js";

export type SuiteFlags = { suite?: string; bfcl?: string };

export type ModelFlags = Pick<
  ModelOptions,
  "baseUrl" | "maxTokens" | "contextTokens" | "temperature" | "toolStyle" | "threads"
> & {
  model?: string[];
  models?: string;
  apiKeyEnv?: string;
};

export const howToGetAModel = `run a small model in this process, or name any OpenAI-compatible endpoint:

  in process  npm install node-llama-cpp
              tercet eval --model hf:ibm-granite/granite-3.3-2b-instruct-GGUF:Q4_K_M --limit 20

  llama.cpp   llama-server -hf Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF --port 8080
              tercet eval --model qwen --base-url http://127.0.0.1:8080/v1 --limit 20

  Ollama      ollama pull qwen2.5-coder:1.5b
              tercet eval --model qwen2.5-coder:1.5b --base-url http://127.0.0.1:11434/v1 --limit 20

For a hosted model, add --api-key-env NAME, the variable that holds its key.`;

const isModule = (path: string): boolean => /\.[cm]?[jt]s$/.test(path);

/** A module's default export, or a JSON file's value. */
async function readDefinition(path: string): Promise<unknown> {
  if (!isModule(path)) return parseJson(await readText(path), path);
  const loaded = (await import(pathToFileURL(resolve(path)).href).catch((error: Error) => {
    throw new TercetError("usage", `cannot load ${path}: ${error.message}`);
  })) as { default?: unknown };
  if (loaded.default === undefined) throw new TercetError("usage", `${path} has no default export`);
  return loaded.default;
}

function checked<T>(shape: z.ZodType<T>, value: unknown, path: string): T {
  const { data, error } = shape.safeParse(value);
  if (error) throw new TercetError("usage", `${path} is not valid:\n${z.prettifyError(error)}`);
  return data;
}

function placeholdersFor(path: string): Placeholders {
  const folder = dirname(resolve(path));
  return new Placeholders(
    { path, folder, settings: {} } as ConstructorParameters<typeof Placeholders>[0],
    folder,
    process.env,
  );
}

/** In JSON, `mcpServers` is written as in the configuration, and its paths start from the suite's folder. */
export async function suiteOf({ suite: path, bfcl }: SuiteFlags): Promise<Suite> {
  if (bfcl !== undefined) return loadBfcl(bfcl);
  if (path === undefined) return builtInSuite;
  if (path === everydaySuite.name) return everydaySuite;
  const given = await readDefinition(path);
  if (isModule(path)) return "families" in Object(given) ? (given as Suite) : defineSuite(given as SuiteDefinition);
  const { mcpServers = {} } = checked(
    z.object({ mcpServers: z.record(z.string(), serverSchema).optional() }),
    given,
    path,
  );
  const servers: NonNullable<SuiteDefinition["mcpServers"]> = {};
  for (const [name, entry] of Object.entries(mcpServers).filter(([, each]) => isEnabled(each))) {
    servers[name] = await serverOf(entry, placeholdersFor(path), dirname(resolve(path))).catch((error: Error) => {
      throw new TercetError("usage", `${path}: the MCP server "${name}" is unavailable: ${error.message}`);
    });
  }
  return defineSuite({ ...(given as SuiteDefinition), mcpServers: servers });
}

const count = z.number().int().positive();
const map = z.record(z.string(), z.unknown());
const modelShape = z
  .strictObject({
    name: z.string(),
    baseUrl: z.string(),
    apiKey: z.string(),
    headers: z.record(z.string(), z.string()),
    contextTokens: count,
    maxTokens: count,
    temperature: z.number().nonnegative(),
    topP: z.number().positive().max(1),
    stop: z.array(z.string()),
    body: map,
    toolStyle: z.enum(["native", "prompt"]),
    timeoutMs: count,
    threads: count,
    about: map,
  })
  .partial()
  .extend({ model: z.custom<ModelOptions["model"]>(Boolean, "expected a model's id") });

/** The flags are defaults for the models in a file. A key goes only to the address that it was named with. */
export async function modelsOf(flags: ModelFlags): Promise<ModelOptions[]> {
  const { baseUrl, maxTokens, contextTokens, temperature, toolStyle, threads, apiKeyEnv, models: path } = flags;
  const apiKey = apiKeyEnv === undefined ? undefined : process.env[apiKeyEnv];
  if (apiKeyEnv !== undefined && !apiKey) {
    throw new TercetError("usage", "the environment variable that --api-key-env names is not set", {
      hint: "give the variable's name, such as OPENAI_API_KEY, and not the key",
    });
  }
  const entries: ModelOptions[] = (flags.model ?? []).map((model) => ({ model }));
  if (path !== undefined) {
    const listed = checked(z.array(modelShape), await readDefinition(path), path);
    entries.push(...(isModule(path) ? listed : placeholdersFor(path).expand(listed, "never")));
  }
  if (entries.length === 0) throw new TercetError("usage", "there is no model to evaluate", { hint: howToGetAModel });
  const lost = entries.find(
    (entry) =>
      typeof entry.model === "string" && !isLocalModel(entry.model) && (entry.baseUrl ?? baseUrl) === undefined,
  );
  if (lost)
    throw new TercetError("usage", `the model ${String(lost.model)} needs a --base-url`, { hint: howToGetAModel });
  const sampling = { maxTokens, contextTokens, temperature, toolStyle, threads };
  return entries.map((entry) => ({ ...sampling, ...(entry.baseUrl === undefined && { baseUrl, apiKey }), ...entry }));
}

/** A module whose default export has a `name` and is no runtime is an arm. Any other name is a language, as for `--lang`. */
export async function armsOf(names: readonly string[] | undefined): Promise<EvaluateOptions["arms"]> {
  if (names === undefined) return undefined;
  const isBuiltIn = (name: string): boolean => name === "json" || builtInRuntime(name) !== undefined;
  const config = names.every(isBuiltIn) ? undefined : (await (await import("../setup.js")).loadSetup({})).config;
  const languages = await Languages.load(config);
  return Promise.all(
    [...new Set(names)].map(async (name) => {
      if (isBuiltIn(name)) return name;
      const own = isModule(name) ? await readDefinition(name).catch(() => undefined) : undefined;
      const isArm = typeof own === "object" && own !== null && "name" in own && !("guest" in own);
      return isArm ? (own as ArmDefinition) : languages.choose({ lang: name });
    }),
  );
}
