import { type Answer, type ChatMessage, type Question, TercetError, toJson } from "@tercet/core";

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

/** The chat APIs take media only from the user, and some clients drop the rest. */
export function refuseMisplacedMedia(messages: readonly ChatMessage[]): void {
  for (const { role, content } of messages) {
    const media =
      role === "user" || typeof content === "string" ? undefined : content.find(({ type }) => type !== "text");
    if (media) {
      throw new TercetError("invalid_arguments", `a message of the role ${role} cannot hold ${media.type}`, {
        hint: "put it in a message of the role user",
      });
    }
  }
}

/** A server holds the model to the schema, but need not show it. Many chat templates allow one system message. */
export function withSchema(messages: readonly ChatMessage[], schema: unknown): ChatMessage[] {
  const note = `Reply with JSON alone, of this schema: ${toJson(schema)}`;
  const [first, ...rest] = messages;
  if (first?.role !== "system" || typeof first.content !== "string")
    return [{ role: "system", content: note }, ...messages];
  return [{ role: "system", content: `${first.content}\n\n${note}` }, ...rest];
}
