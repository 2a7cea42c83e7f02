/** Between MCP's elicitation and a question that pauses a run. */
import { type ToolContext, type ToolQuestion, valueChecker } from "@tercet/core";
import { unmarkJson } from "./exact-json.js";
import { type Fields, fieldsOf, stringOf } from "../fields.js";
import { toWire } from "./arguments.js";

/**
 * Where a call stopped. The journal keeps it, so a later process can go on. `ask` holds the params of the
 * `elicitation/create` that the person sees.
 */
export type Pause = { ask: Fields } & (
  | /** 2026: the call is sent again, or its task is updated, once each of `asks` has a reply. */
    {
      kind: "input";
      key: string;
      asks: Record<string, Fields>;
      replies: Fields;
      requestState?: string;
      taskId?: string;
    }
  /** 2025: the call is sent again once the person has visited this page and the `rest`. */
  | { kind: "visit"; rest: Fields[] }
  /** 2025: the server keeps the call open, in the process that made it. */
  | { kind: "open" }
  /** As `open`, but the question is ours, as the server asks about another call. */
  | { kind: "queued" }
  /** An open call was lost. If the person agrees it is made again, and gives `known` when it asks the same. */
  | { kind: "lost"; known?: KnownReply }
);

export type KnownReply = { ask: Fields; reply: Fields };

/** Thrown by a call that waits for a person. The core pauses the run on seeing `question`. */
export class Paused extends Error {
  readonly question: ToolQuestion;
  readonly state: Pause;

  constructor(pause: Pause, note?: string) {
    const state = JSON.parse(unmarkJson(JSON.stringify(pause))) as Pause;
    const { message, url, requestedSchema } = state.ask;
    const text = stringOf(message) || "The server needs an answer.";
    super(note === undefined ? text : `${text}\n${note}`);
    this.state = state;
    const form = requestedSchema === undefined ? {} : { schema: fieldsOf(requestedSchema) };
    const key = state.kind === "input" ? { key: state.key } : {};
    this.question = { message: this.message, ...key, ...(typeof url === "string" ? { url } : form) };
  }
}

/** MCP's reply to the question of a pause. An answer that does not fit the form pauses again. */
export async function replyTo(pause: Pause, context: ToolContext): Promise<Fields> {
  const { accepted, content: given } = context.answer!;
  if (!accepted) return { action: "decline" };
  if (typeof pause.ask.url === "string") return { action: "accept" };
  const schema = fieldsOf(pause.ask.requestedSchema);
  const defaults = Object.entries(fieldsOf(schema.properties)).flatMap(([name, field]) => {
    const value = fieldsOf(field).default;
    return value == null ? [] : [[name, value]];
  });
  const content = { ...Object.fromEntries(defaults), ...given };
  // A form that is broken is left for its server to judge.
  const problems = await valueChecker(schema).then(
    (check) => check(content).join("; "),
    () => "",
  );
  if (problems === "") return { action: "accept", content: await toWire(content, true, context) };
  if (given !== undefined) throw new Paused(pause, `The last answer was not sent: ${problems}`);
  // To ask again would never end under a harness that approves everything.
  context.warn({
    code: "question_unanswered",
    message: `a server's question was approved with no answer, so it was dismissed: ${problems}`,
    hint: "a person must fill in its form",
  });
  return { action: "cancel" };
}
