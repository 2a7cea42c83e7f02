import {
  type Answer,
  type ChatMessage,
  type ClassifyRequest,
  type ModelUsage,
  type Question,
  toJson,
} from "@tercet/core";
import { jsonIn } from "../structured.js";
import { type Token, weighLabels } from "./logprobs.js";
import { answerOf, optionsOf } from "./questions.js";

/** Asks the model for JSON of a schema that strict modes accept, and for this many alternatives to each token. */
type Choose = (
  messages: ChatMessage[],
  schema: Record<string, unknown>,
  topLogprobs: number | undefined,
) => Promise<{ text: string; tokens?: readonly Token[]; usage?: ModelUsage }>;

type Said = { answer?: unknown; probabilities?: Record<string, unknown> | null };

/** The most that OpenAI gives. */
const topLogprobs = 20;

const briefs = {
  measured: 'Answer the question about the data. Reply with {"answer": "<one option>"}, as JSON.',
  stated:
    "Answer the question about the data, and estimate how likely each option is to be right. " +
    'Reply with {"answer": "<one option>", "probabilities": {"<each option>": <0 to 1>}}, as JSON.',
};

const closed = (properties: Record<string, unknown>) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

function schemaOf(labels: readonly string[], isStated: boolean): Record<string, unknown> {
  const probabilities = closed(Object.fromEntries(labels.map((label) => [label, { type: "number" }])));
  return closed({ answer: { type: "string", enum: labels }, ...(isStated && { probabilities }) });
}

/** The state comes first, for prompt caches. */
function messagesOf({ state, images = [] }: ClassifyRequest, question: Question, isStated: boolean): ChatMessage[] {
  const list = optionsOf(question).map(([label, meaning]) => `${JSON.stringify(label)}: ${meaning}`);
  const data = typeof state === "string" ? state : toJson(state);
  const text = `Data:\n${data}\n\nQuestion: ${question.instructions}\n\nOptions:\n${list.join("\n")}`;
  return [
    { role: "system", content: isStated ? briefs.stated : briefs.measured },
    { role: "user", content: images.length > 0 ? [...images, { type: "text", text }] : text },
  ];
}

function saidIn(text: string): Said {
  try {
    return (jsonIn(text) ?? {}) as Said;
  } catch {
    return {};
  }
}

/** The model's estimates, unless they are not numbers or contradict its answer. */
function statedWeights(labels: readonly string[], chosen: string, { probabilities }: Said): number[] | undefined {
  const weights = labels.map((label) => probabilities?.[label] ?? 0) as number[];
  const top = weights[labels.indexOf(chosen)]!;
  return top > 0 && weights.every((weight) => Number.isFinite(weight) && weight >= 0 && weight <= top)
    ? weights
    : undefined;
}

function bareAnswer({ type }: Question, chosen: string): Answer {
  if (type === "bool") return { type, value: chosen === "yes" };
  return type === "score" ? { type, score: Number(chosen) } : { type, choice: chosen };
}

/**
 * Classifies with chat models: one constrained reply to each question, weighed by its log-probabilities. A model that gives
 * none is asked again, and from then on, to state its own estimates.
 */
export class ChatClassifier {
  readonly #withoutLogprobs = new Set<string>();

  async classify(
    model: string,
    request: ClassifyRequest,
    choose: Choose,
  ): Promise<{ answers: Record<string, Answer>; usage: ModelUsage }> {
    const usage = { input: 0, output: 0 };
    const answer = async (name: string, question: Question, isStated: boolean): Promise<Answer> => {
      const labels = optionsOf(question).map(([label]) => label);
      const messages = messagesOf(request, question, isStated);
      const {
        text,
        tokens = [],
        usage: used,
      } = await choose(messages, schemaOf(labels, isStated), isStated ? undefined : topLogprobs);
      usage.input += used?.input ?? 0;
      usage.output += used?.output ?? 0;
      const said = saidIn(text);
      const chosen = String(said.answer);
      if (!labels.includes(chosen)) throw new Error(`the reply to "${name}" is none of its options: ${text}`);
      if (isStated) {
        const weights = statedWeights(labels, chosen, said);
        if (weights === undefined) return bareAnswer(question, chosen);
        // On a tie, the model's own answer stands.
        return { ...answerOf(question, weights), ...(question.type === "choice" && { choice: chosen }), stated: true };
      }
      const weights = weighLabels(labels, chosen, tokens);
      if (weights !== undefined) return answerOf(question, weights);
      if (!tokens.some(({ top_logprobs: top }) => top?.length)) this.#withoutLogprobs.add(model);
      return answer(name, question, true);
    };

    const answers: [string, Answer][] = [];
    for (const [name, question] of Object.entries(request.questions))
      answers.push([name, await answer(name, question, this.#withoutLogprobs.has(model))]);
    return { answers: Object.fromEntries(answers), usage };
  }
}
