import type { Blobs, ModelUsage, Progress, ToolContext } from "../tool.js";
import type { Fault } from "../fault.js";
import type { Call } from "./call.js";

/** What a tool gets. Its functions work when taken out of it, and nothing in it leads back to the run. */
export class CallContext implements ToolContext {
  readonly #call: Call;

  readonly answer: ToolContext["answer"];

  constructor(call: Call) {
    const { decision, state } = call.prior ?? {};
    if (decision !== undefined && call.record.question !== undefined) {
      const accepted = !("approve" in decision) || decision.approve;
      this.answer = {
        accepted,
        ...("answer" in decision && { content: decision.answer }),
        ...(state !== null && { state }),
      };
    }
    this.#call = call;
  }

  get signal(): AbortSignal {
    return this.#call.signal;
  }

  get runId(): string {
    return this.#call.run.id;
  }

  get scope(): string {
    return this.#call.run.scope.id;
  }

  get user(): unknown {
    return this.#call.run.scope.user;
  }

  get idempotencyKey(): string {
    return this.#call.idempotencyKey;
  }

  get blobs(): Blobs {
    return this.#call.run.blobs;
  }

  get progress(): (update: Progress) => void {
    const call = this.#call;
    return ({ progress, total, message }) => {
      if (!call.finished)
        call.run.output.announce({ type: "progress", callId: call.record.id, progress, total, message });
    };
  }

  get warn(): (fault: Fault) => void {
    const { run, record } = this.#call;
    return (fault) => run.output.warn(record.line === undefined ? fault : { line: record.line, ...fault });
  }

  get metered(): <T extends { usage?: ModelUsage }>(call: () => Promise<T>) => Promise<T> {
    return (call) => this.#call.run.budget.metered(call);
  }
}
