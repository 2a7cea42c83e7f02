import type { RunOptions, Scope, ScopeOptions } from "./api.js";
import { TercetError } from "./fault.js";
import { aroundCall, type CallRecord, type Listener, type RunEvent, type RunResult } from "./result.js";

type Attributes = Record<string, string | number | boolean | undefined>;

interface Span {
  setAttributes(attributes: Attributes): unknown;
  setStatus(status: { code: number }): unknown;
  end(): void;
}

/** The part of `@opentelemetry/api` that tracing uses. The caller passes the package in, so core never loads it. */
export interface TelemetryApi {
  trace: {
    getTracer(name: string): { startSpan(name: string, options: { attributes: Attributes }, context: unknown): Span };
    setSpan(context: unknown, span: unknown): unknown;
  };
  context: { active(): unknown; with(context: unknown, body: () => Promise<RunResult>): Promise<RunResult> };
}

/** `SpanStatusCode.ERROR` */
const errorStatus = { code: 2 };

/**
 * Returns `scope` with an OpenTelemetry span for each `run` and `resume`, and one below it for each call, in which the
 * tool runs. Scopes opened from it are traced too. Spans carry names, statuses and fault codes, but no source, argument,
 * result or message.
 *
 * @example
 * import * as otel from "@opentelemetry/api";
 * const sandbox = traceRuns(await createSandbox(options), otel);
 */
export function traceRuns<S extends Scope>(scope: S, api: TelemetryApi): S {
  if (typeof api?.trace?.getTracer !== "function") {
    throw new TercetError("usage", "traceRuns takes a sandbox or scope, and then the module @opentelemetry/api");
  }
  const traced: Pick<Scope, "run" | "resume"> = {
    run: (source, options) =>
      trace(api, scope, undefined, options, (onEvent) => scope.run(source, { ...options, onEvent })),
    resume: (runId, options) =>
      trace(api, scope, runId, options, (onEvent) => scope.resume(runId, { ...options, onEvent })),
  };
  return new Proxy(scope, {
    get(target, key) {
      if (key === "run" || key === "resume") return traced[key];
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== "function") return member;
      if (key === "scope") return (options?: ScopeOptions) => traceRuns(member.call(target, options) as Scope, api);
      return member.bind(target) as unknown;
    },
  });
}

async function trace(
  api: TelemetryApi,
  scope: Scope,
  resumedId: string | undefined,
  options: Pick<RunOptions, "onEvent"> | undefined,
  perform: (onEvent: (event: RunEvent) => void) => Promise<RunResult>,
): Promise<RunResult> {
  const tracer = api.trace.getTracer("tercet");
  const parent = api.context.active();
  const attributes = {
    "tercet.scope": scope.id,
    "tercet.language": scope.runtime.language,
    "tercet.run.id": resumedId,
  };
  const span = tracer.startSpan(resumedId === undefined ? "tercet.run" : "tercet.resume", { attributes }, parent);
  const context = api.trace.setSpan(parent, span);
  const open = new Map<number, { span: Span; call: CallRecord }>();
  const onEvent: Listener = (event) => {
    if (event.type === "call") {
      const { call } = event;
      const callSpan =
        open.get(call.id)?.span ??
        tracer.startSpan(`execute_tool ${call.tool}`, { attributes: aboutCall(call) }, context);
      open.delete(call.id);
      if (call.status === "waiting") open.set(call.id, { span: callSpan, call });
      else endCall(callSpan, call);
    }
    return options?.onEvent?.(event);
  };
  onEvent[aroundCall] = (callId, body) =>
    api.context.with(api.trace.setSpan(context, open.get(callId)?.span ?? span), body as () => Promise<RunResult>);
  try {
    const result = await api.context.with(context, () => perform(onEvent));
    span.setAttributes({
      "tercet.run.id": result.runId,
      "tercet.run.status": result.status,
      "tercet.run.calls": result.calls.length,
    });
    if (result.status === "failed") markFailed(span, result.fault.code);
    return result;
  } catch (error) {
    markFailed(span, error instanceof TercetError ? error.code : "_OTHER");
    throw error;
  } finally {
    for (const waiting of open.values()) endCall(waiting.span, waiting.call);
    span.end();
  }
}

/** The `gen_ai` names are those of OpenTelemetry's conventions for a tool's execution. */
function aboutCall(call: CallRecord): Attributes {
  return {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": call.tool,
    "gen_ai.tool.call.id": String(call.id),
    "tercet.call.write": call.write,
    "tercet.call.line": call.line,
  };
}

function endCall(span: Span, call: CallRecord): void {
  span.setAttributes({
    "tercet.call.status": call.status,
    "tercet.call.reused": call.reused,
    "tercet.call.planned": call.planned,
  });
  if (["error", "denied", "unknown"].includes(call.status)) markFailed(span, call.error?.code ?? call.status);
  span.end();
}

function markFailed(span: Span, code: string): void {
  span.setAttributes({ "error.type": code });
  span.setStatus(errorStatus);
}
