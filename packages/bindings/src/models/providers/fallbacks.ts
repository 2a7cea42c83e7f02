import type { Refusal } from "./endpoint.js";

/** A chat request, with the field names of OpenAI's API. */
type Request = Readonly<Record<string, unknown>>;

type Fallback = {
  /** The field that gives way. */
  field: string;
  /** How servers name it. */
  names: RegExp;
  /** The field is our own choice, so any complaint about it counts. For the caller's, a bad value stays an error. */
  isOurs?: boolean;
  applies(request: Request): boolean;
  /** The fields to change. */
  change(request: Request): Request;
};

const without = (field: string): Fallback => ({
  field,
  names: new RegExp(`\\b${field}\\b`, "i"),
  applies: (request) => request[field] !== undefined,
  change: () => ({ [field]: undefined }),
});

const formatOf = (request: Request): unknown => (request["response_format"] as { type?: string } | undefined)?.type;
const logprobs = { field: "top_logprobs", names: /log.?prob/i, isOurs: true };
const format = { field: "response_format", names: /response.?format|json.?(schema|object|mode)/i, isOurs: true };

/** In order. A schema is also in the prompt, and replies are checked against it, so a server need not enforce it. */
const fallbacks: readonly Fallback[] = [
  {
    ...without("max_tokens"),
    change: (request) => ({
      max_tokens: undefined,
      max_completion_tokens: request["max_completion_tokens"] ?? request["max_tokens"],
    }),
  },
  ...["temperature", "top_p", "stop", "seed", "parallel_tool_calls"].map(without),
  { ...logprobs, applies: (request) => Number(request["top_logprobs"]) > 5, change: () => ({ top_logprobs: 5 }) },
  {
    ...logprobs,
    applies: (request) => request["logprobs"] !== undefined,
    change: () => ({ logprobs: undefined, top_logprobs: undefined }),
  },
  {
    ...format,
    applies: (request) => formatOf(request) === "json_schema",
    change: () => ({ response_format: { type: "json_object" } }),
  },
  { ...without("response_format"), ...format },
];

const unsupported =
  /(not|n't) (\w+ )?(support|allow|permit|enabl)|unsupported|unknown (name|field|param)|unrecognized|extra_forbidden|deprecated/i;

function blames({ status, param, message, problem = message }: Refusal, { names, isOurs }: Fallback): boolean {
  if (status !== 400 && status !== 403 && status !== 422) return false;
  // Some servers echo the request after the problem, and so name every field.
  const isNamed = names.test(param || problem.slice(0, 400));
  return isNamed && (isOurs || unsupported.test(problem));
}

/** What the models of one provider refuse. It is learned from their errors, and kept once a request succeeds without it. */
export class Fallbacks {
  readonly #fallbacks: readonly Fallback[];
  readonly #learned = new Map<string, ReadonlySet<Fallback>>();

  /** `chosen` are the fields that the user set. One of them that is otherwise our own choice does not give way. */
  constructor(chosen: readonly string[] = []) {
    this.#fallbacks = fallbacks.filter(({ field, isOurs }) => !(isOurs && chosen.includes(field)));
  }

  /** `dropped` names the fields of `request` that were not sent. */
  async send<Reply>(
    model: string,
    request: Request,
    send: (request: Request) => Promise<Reply>,
  ): Promise<{ reply: Reply; dropped: string[] }> {
    const taken = new Set(this.#learned.get(model));
    for (;;) {
      const sent = fallbacks.reduce(
        (fields, each) => (taken.has(each) && each.applies(fields) ? { ...fields, ...each.change(fields) } : fields),
        request,
      );
      try {
        const reply = await send(Object.fromEntries(Object.entries(sent).filter(([, value]) => value !== undefined)));
        // A server may refuse one schema and take the next.
        const lasting = [...taken].filter(({ field }) => field !== "response_format");
        this.#learned.set(model, new Set([...(this.#learned.get(model) ?? []), ...lasting]));
        const dropped = Object.keys(request).filter(
          (field) => request[field] !== undefined && sent[field] === undefined,
        );
        return { reply, dropped };
      } catch (error) {
        const next = this.#fallbacks.find(
          (each) => !taken.has(each) && each.applies(sent) && blames(error as Refusal, each),
        );
        if (next === undefined) throw error;
        taken.add(next);
      }
    }
  }
}

/** Honours `stop` for a model that takes none. */
export function cutAt(text: string, stop: unknown): string {
  const places = ([stop ?? []].flat() as string[]).map((sequence) => text.indexOf(sequence));
  return text.slice(0, Math.min(text.length, ...places.filter((place) => place >= 0)));
}
