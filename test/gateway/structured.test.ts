// The official clients check each structured result against the schema in the tool list.
import { describe, expect, test } from "vitest";
import { connect, gatewayWith, kinds } from "./support.js";

const send = 'await tools.mail.send({ to: "ada" })';
const waiting = { id: 1, path: "mail.send", args: { to: "ada" }, status: "waiting", write: true };

async function setUp(kind, options = {}, clientOptions = {}) {
  const gateway = await gatewayWith(options);
  const connected = await connect(kind, gateway.url, clientOptions);
  return { ...gateway, ...connected, tools: (await connected.client.listTools()).tools };
}

describe.each(kinds)("a %s client", (kind) => {
  test("gets each status as data, with all that the model is told", async () => {
    const { execute, call, tools, paused } = await setUp(kind);
    expect(tools[1].outputSchema.required).toEqual(["runId", "status", "report", "awaiting"]);
    const { structuredContent, runId, text } = await execute(send);
    expect(structuredContent).toEqual({
      runId,
      status: "paused",
      report: text,
      awaiting: [expect.objectContaining(waiting)],
    });
    await paused[0].resume({ approve: "all" });
    const done = { runId, status: "done", report: expect.any(String), value: 1, awaiting: [] };
    expect((await call("execute", { runId })).structuredContent).toEqual(done);
    const failed = await execute("\nnull.x");
    expect(failed).toMatchObject({
      isError: true,
      structuredContent: { status: "failed", fault: { code: "runtime", line: 2 } },
    });
    expect(await call("execute", {})).toMatchObject({ isError: true, text: expect.stringContaining("needs code") });
  });

  test("finds the waiting calls on the form", async () => {
    const forms = [];
    const { execute } = await setUp(kind, {}, { form: (params) => (forms.push(params), { action: "cancel" }) });
    const { runId, awaiting } = (await execute(send)).structuredContent;
    expect(forms).toMatchObject([{ _meta: { "tercet/runId": runId, "tercet/awaiting": awaiting } }]);
    expect(awaiting).toMatchObject([waiting]);
  });
});

test("a value that JSON would spoil stays exact", async () => {
  const { execute } = await setUp("2026");
  const { value } = (await execute("({ id: [2n ** 63n], bytes: Uint8Array.of(1), x: NaN, none: null, cut: '😀'[0] })"))
    .structuredContent;
  expect(value).toEqual({ id: ["9223372036854775808"], bytes: "AQ==", x: "NaN", none: null, cut: "\ufffd" });
});

test("a value past its limit, and arguments past theirs, are left out whole", async () => {
  const { execute } = await setUp("2026", { maxValueLength: 10 });
  expect((await execute('"x".repeat(8)')).structuredContent.value).toBe("xxxxxxxx");
  expect((await execute('"x".repeat(9)')).structuredContent).not.toHaveProperty("value");
  const { awaiting } = (await execute('await tools.mail.send({ to: "x".repeat(1 << 20) })')).structuredContent;
  expect(awaiting).toEqual([{ id: 1, path: "mail.send", tool: "mail.send", status: "waiting", write: true }]);
});

test("it can be switched off", async () => {
  const { execute, tools } = await setUp("1.x", { structured: false });
  expect([tools[1].outputSchema, (await execute("1")).structuredContent]).toEqual([undefined, undefined]);
});

test("a tool that is offered by itself names its waiting call", async () => {
  const { call } = await setUp("2026", { passthrough: true });
  expect((await call("mail__send", { to: "ada" }))._meta["tercet/awaiting"]).toMatchObject([{ args: { to: "ada" } }]);
});
