import { type Awaitable, type Tool, TercetError, type ValueMap } from "@tercet/core";
import { type Fields, fieldsOf, listOf } from "../fields.js";

export type Caller = { runId: string; user: unknown };

/** A tool in our terms, with its schemas still as its library wraps them. */
export type Adapted = Pick<Tool, "execute" | "trusted"> & {
  /** Its own name, for when it stands in a list. */
  name?: unknown;
  description?: unknown;
  inputSchema?: unknown;
  outputSchema?: unknown;
  annotations?: unknown;
  /** Arguments to show in the description. */
  examples?: readonly unknown[];
  /** The tool applies its schema's defaults and transforms itself, so it must get the arguments as they were written. */
  parsesItself?: boolean;
  /** What its approval function is called with. Default: the arguments and the caller. */
  flagArguments?(args: ValueMap, caller: Caller): Awaitable<unknown[]>;
  /** The options that it sets and that cannot be honoured, each with the reason. */
  refused?: Record<string, unknown>;
  /** The same for options that only draw a warning, since such tools have always been accepted. */
  unread?: Record<string, unknown>;
};

/** Gives undefined for what is not its kind of tool. Tools are told by their shape, so no framework is loaded. */
export type Adapter = (entry: Fields) => Adapted | undefined;

/** The examples of the AI SDK and Mastra. */
export const examplesOf = ({ inputExamples }: Fields): unknown[] =>
  listOf(inputExamples).map((example) => fieldsOf(example).input);

export const isFunction = (value: unknown): value is (...args: unknown[]) => unknown => typeof value === "function";

/** Runs a tool's own parser, which may know rules that its JSON Schema lacks. */
export async function parsedBy(parse: () => unknown): Promise<unknown> {
  try {
    return await parse();
  } catch (cause) {
    throw new TercetError("invalid_arguments", cause instanceof Error ? cause.message : String(cause), { cause });
  }
}
