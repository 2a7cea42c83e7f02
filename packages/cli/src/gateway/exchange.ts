import type { CallToolResult, InputRequiredResult, ServerContext } from "@modelcontextprotocol/server";
import type { RunOptions } from "@tercet/core";
import type { Caller } from "./callers.js";

/** One request that may start a run. */
export type Exchange = {
  caller: Caller;
  /** A tool's name, or else the protocol's method. */
  name: string;
  args: Record<string, unknown>;
  request: ServerContext["mcpReq"];
  /** What this client can put to a person, and whether in a request from us (2025) or in a result (2026). */
  elicitation: { via: "request" | "result"; form: boolean; url: boolean };
  /** Ties a run to the client's cancellation and progress. */
  controls: Required<Pick<RunOptions, "signal" | "onEvent">>;
  /** False once the client has cancelled the request, or its connection is gone. */
  isAwaited(): boolean;
};

export type Answer<Result = CallToolResult> = Result | InputRequiredResult;
