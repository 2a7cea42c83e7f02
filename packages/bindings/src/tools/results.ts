import type { StandardSchemaV1 } from "@standard-schema/spec";
import { type Schema, type Tool, type ToolContext, toJson, valueChecker } from "@tercet/core";
import { isBinary, isFields } from "../fields.js";
import { isStandard } from "./schemas.js";

const maxMessageLength = 1_000;

/** Gives the function that reports each thing that a tool streams as the progress of its call. */
export function reporter(context: ToolContext): (update: unknown) => void {
  let progress = 0;
  return (update) => {
    const text = typeof update === "string" ? update : toJson(update);
    context.progress({ progress: ++progress, message: text.slice(0, maxMessageLength).toWellFormed() });
  };
}

/** A stream of bytes is no series of results: its last chunk would stand for all of it. */
const isSeries = (value: unknown): value is AsyncIterable<unknown> =>
  isFields(value) && Symbol.asyncIterator in value && !("getReader" in value || "pipe" in value);

async function lastOf(series: AsyncIterable<unknown>, context: ToolContext): Promise<unknown> {
  const report = reporter(context);
  let last: unknown;
  for await (last of series) {
    context.signal.throwIfAborted();
    if (isBinary(last)) throw new Error("the tool streams bytes; put the stream in a blob, and return that");
    report(last);
  }
  return last;
}

/** What `execute` returned, or the last value that it yields. */
export const finalResult = (value: unknown, context: ToolContext): unknown =>
  isSeries(value) ? lastOf(value, context) : value;

const holdsBytes = (value: unknown): boolean =>
  isBinary(value) || (typeof value === "object" && value !== null && Object.values(value).some(holdsBytes));

export function problemIn({ issues: [issue] = [] }: StandardSchemaV1.Result<unknown>): string | undefined {
  const path = Array.from(issue?.path ?? [], (part) => String(typeof part === "object" ? part.key : part)).join(".");
  return issue && `${path && `${path}: `}${issue.message}`;
}

async function problemFinder(schema: Schema): Promise<(value: unknown) => Promise<string | undefined>> {
  if (!isStandard(schema)) {
    const check = await valueChecker(schema);
    return async (value) => check(JSON.parse(toJson(value)))[0];
  }
  return async (value) => problemIn(await schema["~standard"].validate(value));
}

/**
 * Warns if a tool's first result in a run does not fit its output schema. The script still gets the result, as the tool
 * has done its work. A schema cannot describe bytes, so a result that holds some is not judged.
 */
export function checkingResults(execute: Tool["execute"], path: string, schema: Schema): Tool["execute"] {
  let finder: ReturnType<typeof problemFinder> | undefined;
  let lastRun: string | undefined;
  async function checked(result: unknown, context: ToolContext): Promise<unknown> {
    const value = await result;
    const problem = await (finder ??= problemFinder(schema))
      .then((find) => (holdsBytes(value) ? undefined : find(value)))
      // The catalog warns of a broken schema, and the run of a value that cannot be sent.
      .catch(() => undefined);
    if (problem !== undefined) {
      const message = `the result of ${path} does not fit its output schema: ${problem}`;
      context.warn({ code: "shape_mismatch", message, hint: "look at the value itself" });
    }
    return value;
  }
  return (args, context) => {
    if (context.runId === lastRun) return execute(args, context);
    lastRun = context.runId;
    return checked(execute(args, context), context);
  };
}
