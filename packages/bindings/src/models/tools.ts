import type { JsonSchema, ModelInfo, ModelRef, Models, ModelType, Tool, ToolContext } from "@tercet/core";
import { type MethodName, methods } from "./methods.js";
import { modelTypes, type Registry } from "./registry.js";

type Properties = Record<string, JsonSchema>;

const string = { type: "string" };
const number = { type: "number" };
const blob = { "x-blob": true };
const listOf = (items: JsonSchema) => ({ type: "array", items });
const mapOf = (values: JsonSchema) => ({ type: "object", additionalProperties: values });
const ref = (name: string) => ({ $ref: `#/$defs/${name}` });
const object = (required: Properties, optional: Properties = {}) => ({
  type: "object",
  properties: { ...required, ...optional },
  required: Object.keys(required),
});

const stated = { type: "boolean", description: "The probabilities are the model's own estimate" };
const text = object({ type: { const: "text" }, text: string });

/** Named, so that stubs print each once. */
const definitions: Properties = {
  Model: { anyOf: [string, { ...object({ provider: string, id: string }), additionalProperties: true }] },
  ModelType: { enum: modelTypes },
  ModelInfo: object(
    { type: ref("ModelType"), provider: string, id: string, name: string, api: string, input: listOf(string) },
    { contextWindow: number },
  ),
  ModelUsage: object({ input: number, output: number, totalTokens: number, cost: object({ total: number }) }),
  MediaBlock: object({ type: { enum: ["image", "audio"] }, data: blob, mimeType: string }),
  Media: { anyOf: [blob, object({ type: { enum: ["image", "audio"] }, data: {} }, { mimeType: string })] },
};

/** Adds the definitions that the schema reaches. */
function whole(schema: Record<string, unknown>): JsonSchema {
  const $defs: Properties = {};
  const reach = (part: JsonSchema): void => {
    for (const [, name = ""] of JSON.stringify(part).matchAll(/"#\/\$defs\/(\w+)"/g)) {
      if (!(name in $defs)) reach(($defs[name] = definitions[name]!));
    }
  };
  reach(schema);
  return { ...schema, $defs };
}

const question = (type: string, criteria: JsonSchema) =>
  object({ type: { const: type }, instructions: string, criteria });

const calls: Record<MethodName, { doc: string; input: [Properties, Properties?]; output: [Properties, Properties?] }> =
  {
    generate: {
      doc: "Asks a language model: write, summarize, extract, or hand a task to a sub-agent.",
      input: [
        {},
        {
          prompt: string,
          system: string,
          messages: listOf(
            object({
              role: { enum: ["system", "user", "assistant"] },
              content: { anyOf: [string, listOf({ anyOf: [text, ref("Media")] })] },
            }),
          ),
          images: listOf(ref("Media")),
          schema: { ...mapOf({}), description: "A JSON Schema for `object` in the result" },
          maxTokens: { type: "integer", minimum: 1 },
          temperature: number,
          seed: { type: "integer" },
        },
      ],
      output: [{ text: string }, { object: {}, truncated: { type: "boolean" } }],
    },
    classify: {
      doc: "Classifies, labels or scores `state` by named questions. Score criteria go lowest first; scores count from 0.",
      input: [
        {
          state: {},
          questions: mapOf({
            anyOf: [
              question("choice", mapOf(string)),
              question("score", listOf(string)),
              { ...question("bool", object({ true: string, false: string })), required: ["type", "instructions"] },
            ],
          }),
        },
        { images: listOf(ref("Media")) },
      ],
      output: [
        {
          answers: mapOf({
            anyOf: [
              object(
                { type: { const: "choice" }, choice: string },
                { probabilities: mapOf(number), confidence: number, stated },
              ),
              object({ type: { const: "score" }, score: number }, { confidence: number, stated }),
              object({ type: { const: "bool" } }, { probability: number, value: { type: "boolean" }, stated }),
            ],
          }),
        },
      ],
    },
    generateImages: {
      doc: "Generates or edits a picture. Show the result with image().",
      input: [
        { input: listOf({ anyOf: [text, ref("Media")] }) },
        { aspectRatio: string, size: { enum: ["1K", "2K", "4K"] } },
      ],
      output: [{ output: listOf({ anyOf: [text, ref("MediaBlock")] }) }],
    },
    embed: {
      doc: "Turns texts into embedding vectors, for similarity.",
      input: [{ texts: listOf(string) }],
      output: [{ embeddings: listOf(listOf(number)) }],
    },
    speak: {
      doc: "Text to speech.",
      input: [{ text: string }, { voice: string, format: string, speed: number }],
      output: [{}, { audio: ref("MediaBlock") }],
    },
    transcribe: {
      doc: "Speech to text: transcribes audio.",
      input: [{ audio: ref("Media") }, { language: string, prompt: string }],
      output: [{ text: string }, { language: string }],
    },
  };

type Parts = {
  registry: Registry;
  host: Models;
  call(name: MethodName, model: ModelRef, args: unknown, context: ToolContext): Promise<unknown>;
  available(type: ModelType, provider: string | undefined, user: unknown): Promise<ModelInfo[]>;
};

/** Every method is listed, with or without a model, so that a script can ask what there is and then decide. */
export function modelTools({ registry, host, call, available }: Parts): Tool[] {
  const common = { root: "models", namespace: [], annotations: { readOnlyHint: true } };
  type Query = { type: ModelType; provider: string; id: string };
  const listing = {
    ...common,
    positional: ["type", "provider"],
    inputSchema: whole(object({ type: ref("ModelType") }, { provider: string })),
    outputSchema: whole(listOf(ref("ModelInfo"))),
  };
  return [
    {
      ...listing,
      name: "getModelsOfType",
      description: "Lists models.",
      execute: ({ type, provider }: Query) => host.getModelsOfType(type, provider),
    },
    {
      ...listing,
      name: "getAvailableOfType",
      description: "Lists the models that can be called now.",
      execute: ({ type, provider }: Query, { user }: ToolContext) => available(type, provider, user),
    },
    {
      ...common,
      name: "getModelOfType",
      description: "Finds one model.",
      positional: ["type", "provider", "id"],
      inputSchema: whole(object({ type: ref("ModelType"), provider: string, id: string })),
      outputSchema: whole({ anyOf: [ref("ModelInfo"), { type: "null" }] }),
      execute: ({ type, provider, id }: Query) => host.getModelOfType(type, provider, id),
    },
    ...(Object.keys(calls) as MethodName[]).map((name): Tool => {
      const { doc, input, output } = calls[name];
      const stopReason = { enum: ["stop", "error", "aborted"] };
      return {
        ...common,
        name,
        description: `${doc} ${registry.sample(methods[name].type)}`,
        positional: ["model"],
        inputSchema: whole(object({ model: ref("Model"), ...input[0] }, input[1])),
        outputSchema: whole(
          object(
            { ...output[0], stopReason },
            { ...output[1], errorMessage: string, warnings: listOf(string), usage: ref("ModelUsage") },
          ),
        ),
        execute: ({ model, ...args }, context) => call(name, model as ModelRef, args, context),
      };
    }),
  ];
}
