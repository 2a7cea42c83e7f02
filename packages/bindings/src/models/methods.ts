import {
  type Answer,
  type ChatMessage,
  type MediaBlock,
  type ModelType,
  type Question,
  TercetError,
  type TextBlock,
} from "@tercet/core";
import type { MediaReader } from "./media.js";
import { objectReader } from "./structured.js";

export type MethodName = "generate" | "classify" | "generateImages" | "embed" | "speak" | "transcribe";
export type Fields = Record<string, unknown>;

/** `read` checks a provider's reply, and copies what is good of it into `fields`, even if it then throws. */
type Plan = { request: Fields; read(reply: Fields, fields: Fields, media: MediaReader): void | Promise<void> };

type Method = {
  type: ModelType;
  /** The request, as a hint shows it. */
  shape: string;
  /** Every field that the request may have. */
  options: readonly string[];
  /** The fields of a failed call. */
  empty(): Fields;
  /** Throws if `args` has the wrong shape. */
  plan(args: Fields, media: MediaReader): Plan | Promise<Plan>;
};

const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value: unknown): value is string => typeof value === "string";
const within = (value: unknown, most: number): boolean => typeof value === "number" && value >= 0 && value <= most;

/** The binding adds the method's shape as the hint. */
function need(holds: boolean, problem: string): asserts holds {
  if (!holds) throw new TercetError("invalid_arguments", problem);
}

function optional(args: Fields, types: Record<string, "string" | "number">): Fields {
  const given = Object.keys(types).filter((name) => args[name] != null);
  for (const name of given) need(typeof args[name] === types[name], `${name} must be a ${types[name]}`);
  return Object.fromEntries(given.map((name) => [name, args[name]]));
}

function list(value: unknown, name: string): unknown[] {
  need(value == null || Array.isArray(value), `${name} must be a list`);
  return value ?? [];
}

async function blocks(value: unknown, name: string, media: MediaReader, ...kinds: MediaBlock["type"][]) {
  const result: (TextBlock | MediaBlock)[] = [];
  for (const [index, item] of list(value, name).entries()) {
    if (isObject(item) && item["type"] === "text" && isText(item["text"]))
      result.push({ type: "text", text: item["text"] });
    else result.push(await media.block(item, `${name}[${index}]`, ...kinds));
  }
  return result;
}

const images = (args: Fields, media: MediaReader): Promise<MediaBlock[]> =>
  Promise.all(list(args["images"], "images").map((item, index) => media.block(item, `images[${index}]`, "image")));

async function messagesOf(args: Fields, media: MediaReader): Promise<ChatMessage[]> {
  const { system, prompt } = optional(args, { system: "string", prompt: "string" }) as Partial<Record<string, string>>;
  const messages: ChatMessage[] = system ? [{ role: "system", content: system }] : [];
  for (const [index, message] of list(args["messages"], "messages").entries()) {
    const { role, content } = isObject(message) ? message : ({} as Fields);
    const name = `messages[${index}]`;
    need(
      role === "system" || role === "user" || role === "assistant",
      `${name}.role must be system, user or assistant`,
    );
    need(isText(content) || Array.isArray(content), `${name}.content must be a string or a list of blocks`);
    const parts = isText(content) ? content : await blocks(content, `${name}.content`, media, "image", "audio");
    messages.push({ role, content: parts });
  }
  const shown = await images(args, media);
  const asked: TextBlock[] = prompt ? [{ type: "text", text: prompt }] : [];
  if (shown.length > 0) messages.push({ role: "user", content: [...shown, ...asked] });
  else if (prompt) messages.push({ role: "user", content: prompt });
  need(
    messages.some(({ role }) => role !== "system"),
    "there is no prompt, and there are no messages",
  );
  return messages;
}

function checkQuestion(question: unknown, name: string): void {
  const { type, instructions, criteria } = isObject(question) ? question : ({} as Fields);
  need(type === "choice" || type === "score" || type === "bool", `${name}.type must be choice, score or bool`);
  need(isText(instructions), `${name}.instructions must be a string`);
  if (type === "choice") {
    const meanings = isObject(criteria) ? Object.values(criteria) : [];
    need(meanings.length > 0 && meanings.every(isText), `${name}.criteria must map each choice to its meaning`);
  } else if (type === "score") {
    const levels: unknown[] = Array.isArray(criteria) ? criteria : [];
    need(levels.length > 1 && levels.every(isText), `${name}.criteria must list two or more levels, lowest first`);
  } else if (criteria != null) {
    const both = isObject(criteria) && isText(criteria["true"]) && isText(criteria["false"]);
    need(both, `${name}.criteria must be { true: meaning, false: meaning }`);
  }
}

function checkedAnswer(question: Question, answer: unknown, name: string): Answer {
  const given = isObject(answer) ? answer : {};
  const { type = question.type, choice, score, probability } = given;
  const broken = (problem: string) => new Error(`the answer to "${name}" ${problem}`);
  if (!isObject(answer)) throw broken("is missing");
  if (type !== question.type) throw broken(`is of type ${String(type)}, not ${question.type}`);
  if (question.type === "bool") {
    const isBare = probability === undefined && typeof given["value"] === "boolean";
    if (!isBare && !within(probability, 1)) throw broken("has no probability from 0 to 1");
    return { type, ...given } as Answer;
  }
  if (question.type === "score") {
    const top = question.criteria.length - 1;
    if (!within(score, top)) throw broken(`has no score from 0 to ${top}`);
    return { type, ...given } as Answer;
  }
  if (!isText(choice) || !Object.hasOwn(question.criteria, choice)) {
    throw broken(`is ${String(choice)}, which is not one of ${Object.keys(question.criteria).join(", ")}`);
  }
  const confidence = isObject(given["probabilities"]) ? given["probabilities"][choice] : undefined;
  return { type, ...(confidence !== undefined && { confidence }), ...given } as Answer;
}

export const methods: Readonly<Record<MethodName, Method>> = {
  generate: {
    type: "chat",
    shape: "{ prompt, system?, messages?: [{ role, content }], images?, schema?, maxTokens?, temperature?, seed? }",
    options: ["prompt", "system", "messages", "images", "schema", "maxTokens", "temperature", "seed"],
    empty: () => ({ text: "" }),
    async plan(args, media) {
      const { schema } = args;
      need(schema == null || isObject(schema), "schema must be a JSON Schema");
      const readObject = schema ? await objectReader(schema) : undefined;
      const settings = optional(args, { maxTokens: "number", temperature: "number", seed: "number" });
      return {
        request: { messages: await messagesOf(args, media), ...settings, ...(schema && { schema }) },
        read({ text, truncated }, fields) {
          if (truncated) fields["truncated"] = true;
          const cut = truncated ? "; it stopped at the token limit" : "";
          if (!isText(text) || text.trim() === "") throw new Error(`the reply is empty${cut}`);
          fields["text"] = text;
          if (readObject) fields["object"] = readObject(text, cut);
        },
      };
    },
  },

  classify: {
    type: "classifier",
    shape:
      '{ state, images?, questions: { name: { type: "choice", instructions, criteria: { label: meaning } } | ' +
      '{ type: "score", instructions, criteria: [lowest, …, highest] } | ' +
      '{ type: "bool", instructions, criteria: { true: meaning, false: meaning } } } }',
    options: ["state", "images", "questions"],
    empty: () => ({ answers: {} }),
    async plan(args, media) {
      const { state, questions } = args;
      need(state != null, "state is missing");
      need(isObject(questions) && Object.keys(questions).length > 0, "questions must map a name to each question");
      for (const [name, question] of Object.entries(questions)) checkQuestion(question, `questions.${name}`);
      const shown = await images(args, media);
      return {
        request: { state, questions, ...(shown.length > 0 && { images: shown }) },
        read({ answers }, fields) {
          const given = new Map(Object.entries(answers ?? {}));
          const asked = Object.entries(questions as Record<string, Question>);
          const checked = asked.map(
            ([name, question]) => [name, checkedAnswer(question, given.get(name), name)] as const,
          );
          fields["answers"] = Object.fromEntries(checked);
          const bare = checked.filter(([, answer]) => !("confidence" in answer || "probability" in answer));
          if (bare.length > 0)
            fields["warnings"] = [`the model gave no probabilities for ${bare.map(([name]) => name).join(", ")}`];
        },
      };
    },
  },

  generateImages: {
    type: "image",
    shape: '{ input: [{ type: "text", text }, image?, …], aspectRatio?: "16:9", size?: "1K" | "2K" | "4K" }',
    options: ["input", "aspectRatio", "size"],
    empty: () => ({ output: [] }),
    async plan(args, media) {
      const input = await blocks(args["input"], "input", media, "image");
      need(input.length > 0, "input is empty");
      const settings = optional(args, { aspectRatio: "string", size: "string" });
      const { aspectRatio = "1:1", size = "1K" } = settings as Partial<Record<string, string>>;
      need(/^[1-9]\d*(\.\d+)?:[1-9]\d*(\.\d+)?$/.test(aspectRatio), "aspectRatio must be width:height");
      need(/^[124]K$/.test(size), "size must be 1K, 2K or 4K");
      return {
        request: { input, ...settings },
        async read(reply, fields, made) {
          const output = (fields["output"] = await blocks(reply["output"], "output", made, "image"));
          if (output.length === 0) throw new Error("the reply holds no image");
        },
      };
    },
  },

  embed: {
    type: "embedding",
    shape: "{ texts: [string, …] }",
    options: ["texts"],
    empty: () => ({ embeddings: [] }),
    plan({ texts }) {
      need(Array.isArray(texts) && texts.every(isText), "texts must be a list of strings");
      return {
        request: { texts },
        read({ embeddings }, fields) {
          const vectors = list(embeddings, "embeddings").map((vector) => Array.from((vector ?? []) as number[]));
          if (vectors.length !== texts.length)
            throw new Error(`got ${vectors.length} vectors for ${texts.length} texts`);
          const sound = (vector: number[]) => vector.length === vectors[0]!.length && vector.every(Number.isFinite);
          if (vectors[0]?.length === 0 || !vectors.every(sound))
            throw new Error("the vectors are not numbers of one length");
          fields["embeddings"] = vectors;
        },
      };
    },
  },

  speak: {
    type: "speech",
    shape: "{ text, voice?, format?, speed? }",
    options: ["text", "voice", "format", "speed"],
    empty: () => ({}),
    plan(args) {
      const { text } = args;
      need(isText(text) && text.trim() !== "", "text must be a string with something to say");
      return {
        request: { text, ...optional(args, { voice: "string", format: "string", speed: "number" }) },
        async read({ audio }, fields, made) {
          fields["audio"] = await made.block(audio, "the reply", "audio");
        },
      };
    },
  },

  transcribe: {
    type: "transcription",
    shape: "{ audio: handle, language?, prompt? }",
    options: ["audio", "language", "prompt"],
    empty: () => ({ text: "" }),
    async plan(args, media) {
      const audio = await media.block(args["audio"], "audio", "audio");
      return {
        request: { audio, ...optional(args, { language: "string", prompt: "string" }) },
        read({ text, language }, fields) {
          if (!isText(text)) throw new Error("the reply holds no text");
          Object.assign(fields, { text }, isText(language) && { language });
        },
      };
    },
  },
};
