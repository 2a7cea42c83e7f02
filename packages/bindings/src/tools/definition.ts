import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Annotations, Awaitable, BlobHandle, Schema, ToolContext } from "@tercet/core";

/** JSON Schema is checked as the call is made, and says nothing to the compiler, so the function may assume any type. */
// oxlint-disable-next-line typescript/no-explicit-any
type UntypedArguments = any;

type ArgumentsOf<Input> = Input extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<Input> : UntypedArguments;

/** A result is only read, and bytes may stand where a schema can only say string. */
type Sendable<T> = T extends string
  ? T | (string extends T ? BlobHandle | Uint8Array : never)
  : T extends object
    ? T | { readonly [Key in keyof T]: Sendable<T[Key]> }
    : T;

type Described<Output extends StandardSchemaV1> = Sendable<
  StandardSchemaV1.InferInput<Output> | StandardSchemaV1.InferOutput<Output>
>;

/** No value has this type. It stops `() => ({ state: "on" })` from widening to `string` before the schema is inferred. */
type KeepLiterals = ("" | 0 | true | { [key: string]: KeepLiterals }) & { impossible: never };

type ResultOf<Output> = Output extends StandardSchemaV1
  ? Awaitable<Described<Output>> | AsyncIterable<Described<Output>>
  : unknown;

/** One tool. A Standard Schema as `Input` types the arguments, and one as `Output` the result. */
export type ToolDefinition<Input = unknown, Output = unknown, User = unknown> = {
  description?: string;
  inputSchema?: Input & Schema;
  /** The first result in each run is checked against it, and one that does not fit draws a warning. */
  outputSchema?: Output & Schema;
  annotations?: Annotations;
  /** At most this many calls at once, across runs. */
  concurrency?: number;
  /** Arguments that a script passes by position, ahead of the rest. */
  positional?: readonly string[];
  /** The call waits for approval, unless the policy denies it. A function that throws denies it. */
  needsApproval?:
    | boolean
    | { check(args: ArgumentsOf<Input>, caller: { runId: string; user: User }): Awaitable<boolean> }["check"];
  /** An async generator reports each value as progress, and its last is the result. */
  execute(args: ArgumentsOf<Input>, context: ToolContext<User>): ResultOf<Output> | Awaitable<KeepLiterals>;
};

type Has<Found, Keys> = [Keys] extends [keyof Found] ? true : never;

/** `true` for the type of a framework's tool, which that framework has checked. */
type IsForeign<Found> =
  | Has<Found, "onInputAvailable">
  | Has<Found, "lc_namespace">
  | Has<Found, "invoke" | "isEnabled">
  | Has<Found, "name" | "run" | "parse">
  | Has<Found, "type" | "function">
  | Has<Found, "$parseRaw">;

type Field<Found, Key> = Key extends keyof Found ? Found[Key] : unknown;

/** The compiler infers `Found` backwards from the definitions: it mirrors them, with each schema in its place. */
export type Definitions<Found, User> = { [Name in keyof Found]: Entry<Found[Name], User> };

/** Each test is on `Key`, which the compiler knows before it has inferred `Found`, so that functions get their types. */
type Entry<Found, User> = {
  [Key in keyof Found]: Key extends "inputSchema" | "outputSchema"
    ? Found[Key]
    : | (Key extends keyof ToolDefinition
          ? | ToolDefinition<Field<Found, "inputSchema">, Field<Found, "outputSchema">, User>[Key]
            | ToolDefinition<unknown, unknown, User>
          : Entry<Found[Key], User>)
      | (true extends IsForeign<Found> ? unknown : never);
};
