import * as otel from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { createSandbox, traceRuns } from "@tercet/core";
import { quickjs } from "@tercet/runtime-quickjs";
import { beforeEach, expect, test } from "vitest";
import { closing, codeOf } from "./support.js";

const exporter = new InMemorySpanExporter();
otel.trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
otel.context.setGlobalContextManager(new AsyncLocalStorageContextManager());
beforeEach(() => exporter.reset());

const tool = (name: string, execute: (args: any) => unknown) => ({ namespace: ["crm"], name, execute });
const listing = {
  tools: [
    tool("get-user", (args) => (otel.trace.getTracer("crm").startSpan("query").end(), args)),
    tool("fail", ({ key }) => Promise.reject(new Error(`no ${key}`))),
    tool("remove", () => true),
  ],
};

async function open() {
  const policy = (call: { name: string }) => (call.name === "remove" ? "ask" : "allow");
  return closing(
    traceRuns(await createSandbox({ runtime: quickjs(), policy, bindings: [{ list: () => listing }] }), otel),
  );
}

function tree() {
  const spans = exporter.getFinishedSpans();
  const parentOf = (span: any) => spans.find((other) => other.spanContext().spanId === span.parentSpanContext?.spanId);
  return spans.map((span) => {
    const { "tercet.run.status": run, "tercet.call.status": call, "error.type": error } = span.attributes;
    const failed = span.status.code === otel.SpanStatusCode.ERROR;
    return [parentOf(span)?.name, span.name, run ?? call, failed && error].filter(Boolean).join(" > ");
  });
}

test("a run and its calls nest under the caller's span, and show no data", async () => {
  const sandbox = await open();
  const events: string[] = [];
  const source = `text(await tools.crm.get_user({ key: "hush" })); await tools.crm.fail({ key: input });`;
  const { runId } = await otel.trace
    .getTracer("app")
    .startActiveSpan("request", (span) =>
      sandbox.run(source, { input: "hush", onEvent: (event) => events.push(event.type) }).finally(() => span.end()),
    );
  expect(tree()).toEqual([
    "execute_tool crm.get-user > query",
    "tercet.run > execute_tool crm.get-user > ok",
    "tercet.run > execute_tool crm.fail > error > tool_error",
    "request > tercet.run > failed > tool_error",
    "request",
  ]);
  const spans = exporter.getFinishedSpans();
  expect(spans[3].attributes).toMatchObject({ "tercet.run.id": runId, "tercet.language": "js", "tercet.run.calls": 2 });
  expect(JSON.stringify(spans.map((span) => [span.attributes, span.status, span.events]))).not.toContain("hush");
  expect(events).toEqual(["start", "call", "call", "output", "call", "call"]);
});

test("a scope is traced too, a pause leaves no span open, and a resume repeats none", async () => {
  const scope = (await open()).scope({ id: "chat" });
  const { runId } = await scope.run("await tools.crm.get_user({}); await tools.crm.remove({});");
  expect(tree().at(-1)).toBe("tercet.run > paused");
  expect(exporter.getFinishedSpans().at(-1)?.attributes["tercet.scope"]).toBe("chat");
  exporter.reset();
  await scope.resume(runId, { approve: "all" });
  expect(tree()).toEqual(["tercet.resume > execute_tool crm.remove > ok", "tercet.resume > done"]);
  expect(await scope.runs()).toMatchObject([{ runId, status: "done" }]);
});

test("a span made in a tool is a child of that call's span, with calls in parallel and after an await", async () => {
  const execute = async ({ name }) => {
    await new Promise((resolve) => setTimeout(resolve, 5));
    otel.trace.getTracer("crm").startSpan(`query ${name}`).end();
  };
  const bindings = [{ list: () => ({ tools: [tool("a", execute), tool("b", execute)] }) }];
  const scope = (await open()).scope({ bindings });
  await scope.run(`await Promise.all([tools.crm.a({ name: "a" }), tools.crm.b({ name: "b" })])`, { key: "k" });
  expect(tree().filter((line) => line.includes("query"))).toEqual([
    "execute_tool crm.a > query a",
    "execute_tool crm.b > query b",
  ]);
});

test("misuse still throws, and marks its span", async () => {
  const sandbox = await open();
  expect(await codeOf(() => sandbox.resume("nope"))).toBe("unknown_run");
  expect(tree()).toEqual(["tercet.resume > unknown_run"]);
  expect(await codeOf(() => traceRuns(sandbox, otel.trace as any))).toBe("usage");
});
