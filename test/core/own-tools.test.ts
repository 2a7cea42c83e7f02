// What `tools()` does for a tool of no framework. `test/frameworks` has the others.
import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { relaxed, withFallbacks } from "../../packages/bindings/src/tools/strict.js";
import { open, valueOf } from "../support/sandbox.js";

const resultOf = async (tool, script = "await tools.tool({})", options = {}) =>
  (await open({ tool }, options)).run(script);
const execute = () => "ran";

describe("an approval flag", () => {
  test.each(["needsApproval", "requireApproval", "requiresApproval", "requires_confirmation", "approvalRequired"])(
    "spelt %s makes the call wait",
    async (flag) => {
      expect((await resultOf({ execute, [flag]: true })).status).toBe("paused");
      expect((await resultOf({ execute, annotations: { [flag]: true } })).status).toBe("paused");
      expect((await resultOf({ execute, [flag]: false })).status).toBe("done");
    },
  );

  test("does not lift the policy's denial", async () => {
    const result = await resultOf({ execute, needsApproval: true }, undefined, { policy: () => "deny" });
    expect(result.fault.code).toBe("denied");
  });

  test("sees the parsed arguments and the user", async () => {
    const inputSchema = z.object({ amount: z.number().default(500) });
    const sandbox = await open({
      pay: { inputSchema, execute, needsApproval: ({ amount }, { user }) => amount > user.limit },
    });
    const statusWith = async (limit) => (await sandbox.scope({ user: { limit } }).run("await tools.pay({})")).status;
    expect([await statusWith(100), await statusWith(900)]).toEqual(["paused", "done"]);
  });
});

describe("an output schema", () => {
  const json = { type: "object", properties: { id: { type: "number" } }, required: ["id"] };

  test.each([
    ["JSON Schema", json],
    ["zod 4", z.object({ id: z.number() })],
    ["zod 3", z3.object({ id: z3.number() })],
  ])("in %s is in the stubs, and a result that does not fit it draws a warning", async (_, outputSchema) => {
    const sandbox = await open({ get: { outputSchema, execute: ({ id }) => ({ id }) } });
    expect(await sandbox.stubs()).toContain("Promise<{ id: number }>");
    expect((await sandbox.run("await tools.get({ id: 7 })")).warnings).toEqual([]);
    expect(await sandbox.run('await tools.get({ id: "7" })')).toMatchObject({
      value: { id: "7" },
      warnings: [{ code: "shape_mismatch", message: expect.stringMatching(/result of get .*id/) }],
    });
  });

  test("does not judge a result that holds bytes, or one that holds itself", async () => {
    expect((await resultOf({ outputSchema: json, execute: () => ({ id: new Uint8Array(1) }) })).warnings).toEqual([]);
    const circle = {};
    circle.id = circle;
    expect(await resultOf({ outputSchema: json, execute: () => circle })).toMatchObject({
      status: "failed",
      warnings: [],
    });
  });
});

test("an input schema that allows anything, by mistake, draws a warning", async () => {
  const { warnings } = await resultOf({ execute, inputSchema: { id: "number" } });
  expect(warnings).toContainEqual(expect.objectContaining({ code: "bad_option" }));
});

describe("a generator", () => {
  test("is closed when its run is cancelled", async () => {
    const stop = new AbortController();
    let isClosed = false;
    async function* endless() {
      try {
        for (;;) yield await new Promise((resolve) => setTimeout(resolve, 1, "more"));
      } finally {
        isClosed = true;
      }
    }
    const sandbox = await open({ endless: { execute: endless } });
    const onEvent = ({ type }) => type === "progress" && stop.abort();
    await sandbox.run("await tools.endless()", { signal: stop.signal, onEvent });
    await expect.poll(() => isClosed, { timeout: 30_000 }).toBe(true);
  });

  test("of bytes, or a stream, is refused, as its last part would stand for all", async () => {
    async function* bytes() {
      yield new Uint8Array(1);
    }
    expect((await resultOf({ execute: bytes })).report).toContain("streams bytes");
    expect((await resultOf({ execute: () => Readable.from(["a", "b"]) })).status).toBe("failed");
  });
});

test("the context's functions work when called on it, and it has the AI SDK's names too", async () => {
  function execute(_, context) {
    context.progress({ progress: 1 });
    context.warn({ code: "mine", message: "careful" });
    return [{ ...context }.abortSignal === context.signal, context.toolCallId === context.idempotencyKey];
  }
  const result = await resultOf({ execute });
  expect([valueOf(result), result.warnings]).toMatchObject([[true, true], [{ code: "mine" }]]);
});

test("what a relaxed schema allows fits the strict one once it is filled in, and what is filled in stays", () => {
  const { object } = fc.letrec((tie) => ({
    field: fc.oneof(
      { maxDepth: 3 },
      fc.constant([z.number(), 1]),
      tie("object"),
      tie("field").map(([schema, value]) => [z.array(schema), [value]]),
    ),
    object: fc
      .dictionary(
        fc.constantFrom("a", "b", "c"),
        fc.tuple(tie("field"), fc.constantFrom("required", "given", "left out")),
      )
      .map((fields) => {
        const entries = Object.entries(fields);
        const shape = entries.map(([key, [[schema], kind]]) => [key, kind === "required" ? schema : schema.nullable()]);
        const given = entries.flatMap(([key, [[, value], kind]]) => (kind === "left out" ? [] : [[key, value]]));
        return [z.strictObject(Object.fromEntries(shape)), Object.fromEntries(given)];
      }),
  }));
  const holds = ([strict, value]) => {
    const json = z.toJSONSchema(strict);
    z.fromJSONSchema(relaxed(json)).parse(value);
    const filled = strict.parse(withFallbacks(json, value));
    expect(filled).toMatchObject(value);
    expect(withFallbacks(json, filled)).toEqual(filled);
  };
  fc.assert(fc.property(object, holds), { seed: 1, numRuns: 100 });
});
