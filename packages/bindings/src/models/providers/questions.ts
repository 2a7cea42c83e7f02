import {
  type Answer,
  type ChatMessage,
  type ClassifyRequest,
  type ModelUsage,
  type Question,
  toJson,
} from "@tercet/core";

/** The possible answers to a question, each with its meaning. A yes comes before a no. */
export function optionsOf(question: Question): [label: string, meaning: string][] {
  if (question.type === "choice") return Object.entries(question.criteria);
  if (question.type === "score") return question.criteria.map((meaning, level) => [String(level), meaning]);
  return [
    ["yes", question.criteria?.true ?? "yes"],
    ["no", question.criteria?.false ?? "no"],
  ];
}

/** `weights` has one entry for each of `optionsOf(question)`. A score is the expected level. */
export function answerOf(question: Question, weights: readonly number[]): Answer {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const shares = weights.map((weight) => weight / total);
  const confidence = Math.max(...shares);
  if (question.type === "bool") return { type: "bool", probability: shares[0]! };
  if (question.type === "score") {
    const score = shares.reduce((sum, share, level) => sum + share * level, 0);
    return { type: "score", score: Math.min(score, shares.length - 1), confidence };
  }
  const labels = Object.keys(question.criteria);
  const probabilities = Object.fromEntries(labels.map((label, index) => [label, shares[index]!]));
  return { type: "choice", choice: labels[shares.indexOf(confidence)]!, probabilities, confidence };
}

/** A token of a reply, with what the model might have written in its place. */
export type Token = { token: string; logprob: number; top_logprobs?: readonly { token: string; logprob: number }[] };

/**
 * How likely each label was, given the tokens of `{"answer": "<chosen>"}`. At each token of the label, the chance of
 * reaching it is shared among the alternatives that continue some label, so labels may begin alike.
 */
export function weighLabels(labels: readonly string[], chosen: string, tokens: readonly Token[]): number[] {
  const spellings = labels.map((label) => JSON.stringify(label).slice(1));
  const own = spellings[labels.indexOf(chosen)]!;
  const text = tokens.map(({ token }) => token).join("");
  const start = text.lastIndexOf(`"${own}`) + 1;
  const weights = labels.map(() => 0);
  const fitting = (written: string): number[] => {
    const value = written.slice(start);
    if (value === "" || !written.startsWith(text.slice(0, start))) return [];
    return spellings.flatMap((label, index) => (label.startsWith(value) || value.startsWith(label) ? [index] : []));
  };

  let reach = 1;
  let before = "";
  for (const { token, logprob, top_logprobs } of start > 0 ? tokens : []) {
    if (before.length + token.length > start && before.length < start + own.length) {
      const others = (top_logprobs ?? [])
        .filter((other) => other.token !== token)
        .map((other) => ({ chance: Math.exp(other.logprob), fits: fitting(before + other.token) }))
        .filter(({ fits }) => fits.length > 0);
      const taken = Math.exp(logprob) || Number.MIN_VALUE;
      const total = others.reduce((sum, { chance }) => sum + chance, taken);
      for (const { chance, fits } of others)
        for (const index of fits) weights[index]! += (reach * chance) / total / fits.length;
      reach *= taken / total;
    }
    before += token;
  }
  weights[labels.indexOf(chosen)]! += reach;
  return weights;
}

type Choose = (
  messages: ChatMessage[],
  schema: Record<string, unknown>,
) => Promise<{ text: string; tokens?: readonly Token[]; usage?: ModelUsage }>;

function chosenIn(text: string): unknown {
  try {
    return (JSON.parse(text) as { answer?: unknown }).answer;
  } catch {
    return undefined;
  }
}

const stateText = (state: unknown): string => (typeof state === "string" ? state : toJson(state));

/** Classifies with a chat model: one constrained reply to each question. The state comes first, for prompt caches. */
export async function classifyByChat(
  { state, images = [], questions }: ClassifyRequest,
  choose: Choose,
): Promise<{ answers: Record<string, Answer>; usage: ModelUsage }> {
  const answers: [string, Answer][] = [];
  const usage = { input: 0, output: 0 };
  for (const [name, question] of Object.entries(questions)) {
    const options = optionsOf(question);
    const labels = options.map(([label]) => label);
    const list = options.map(([label, meaning]) => `${JSON.stringify(label)}: ${meaning}`).join("\n");
    const text = `Data:\n${stateText(state)}\n\nQuestion: ${question.instructions}\n\nOptions:\n${list}`;
    const reply = await choose(
      [
        { role: "system", content: 'Answer the question about the data. Reply with {"answer": "<one option>"}.' },
        { role: "user", content: images.length > 0 ? [...images, { type: "text", text }] : text },
      ],
      {
        type: "object",
        properties: { answer: { type: "string", enum: labels } },
        required: ["answer"],
        additionalProperties: false,
      },
    );
    const chosen = String(chosenIn(reply.text));
    if (!labels.includes(chosen)) throw new Error(`the reply to "${name}" is none of its options: ${reply.text}`);
    usage.input += reply.usage?.input ?? 0;
    usage.output += reply.usage?.output ?? 0;
    answers.push([name, answerOf(question, weighLabels(labels, chosen, reply.tokens ?? []))]);
  }
  return { answers: Object.fromEntries(answers), usage };
}

/** A server holds the model to the schema, but need not show it. Many chat templates allow one system message. */
export function withSchema(messages: readonly ChatMessage[], schema: unknown): ChatMessage[] {
  const note = `Reply with JSON alone, of this schema: ${toJson(schema)}`;
  const [first, ...rest] = messages;
  if (first?.role !== "system" || typeof first.content !== "string")
    return [{ role: "system", content: note }, ...messages];
  return [{ role: "system", content: `${first.content}\n\n${note}` }, ...rest];
}
