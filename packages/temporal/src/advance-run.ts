import {
  type Awaitable,
  type Journal,
  type RunResult,
  type Sandbox,
  type ScopeOptions,
  TercetError,
} from "@tercet/core";
import { lookUp, Mailbox, type Reply, type Request } from "./mailbox.js";
import type { RunInput, Stop } from "./protocol.js";

export type RunHost = {
  sandbox: Sandbox;
  /** The journal of `sandbox`. */
  journal: Journal;
  /**
   * The user, bindings, policy and limits of a scope. Asked for each request, so that no key is ever stored. The
   * bindings are closed when the request ends, so make new ones each time.
   */
  scope?: (id: string) => Awaitable<Omit<ScopeOptions, "id">>;
};

/** One try at an activity. `first` is false if an earlier one may have done part of the work. */
export type Attempt = { signal: AbortSignal; first: boolean };

/** Another attempt can succeed after these. Any other `TercetError` is the answer to the request. */
const passing: ReadonlySet<string> = new Set(["run_busy", "journal_unavailable", "journal_full"]);

const overtaken = new TercetError(
  "run_busy",
  "someone else continued the run first, so these decisions were not applied",
);

/** The activity: takes a run to its next pause or its end. Temporal may repeat it at any point. */
export function runAdvancer(host: RunHost): (input: RunInput, attempt: Attempt) => Promise<Stop> {
  const mailbox = new Mailbox(host.journal);
  return async (input, attempt) => {
    let reply: Reply;
    let paused: boolean;
    try {
      const result = await advance(host, input, await mailbox.get<Request>(input.scope, input.request), attempt);
      if (result.status === "failed" && passing.has(result.fault.code)) {
        // A tool can raise these codes too, but then the journal has recorded the failure.
        if ((await lookUp(host.journal, input))?.status !== "failed") throw new Error(result.fault.message);
      }
      reply = { result };
      paused = result.status === "paused";
    } catch (error) {
      if (!(error instanceof TercetError) || (passing.has(error.code) && error !== overtaken)) throw error;
      reply = { error: { code: error.code, message: error.message, hint: error.hint } };
      // A decision that is refused leaves the run waiting for a better one.
      paused =
        (error.code === "usage" || error === overtaken) && (await lookUp(host.journal, input))?.status === "paused";
    }
    const { scope, request } = input;
    const stop = { request, reply: await mailbox.put(scope, reply, request), paused, refused: "error" in reply };
    await mailbox.discard(scope, request);
    return stop;
  };
}

async function advance(host: RunHost, input: RunInput, request: Request, attempt: Attempt): Promise<RunResult> {
  const { runId } = input;
  const { signal } = attempt;
  const scope = host.sandbox.scope({ ...(await host.scope?.(input.scope)), id: input.scope });
  try {
    if (request.kind === "run" && request.options.key !== undefined) {
      return await scope.run(request.source, { ...request.options, signal });
    }
    const records = (await lookUp(host.journal, input))?.records;
    if (request.kind === "run" && records === undefined) {
      return await scope.run(request.source, { ...request.options, runId, signal });
    }
    const decides = request.kind === "resume" && Object.keys(request.options).length > 0;
    if (decides && request.records === records) return await scope.resume(runId, { ...request.options, signal });
    if (decides && attempt.first) throw overtaken;
    // An earlier attempt has applied the decisions. Applied again, they would approve a later pause that nobody saw,
    // or repeat an approved write whose outcome is unknown.
    return await scope.resume(runId, { signal });
  } finally {
    await scope.close();
  }
}
