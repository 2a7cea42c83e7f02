// What holds for any framework's tool in a sandbox.
//
// `make({ schema, needsApproval, run })` gives a tool named `find`, in the framework's own way. It calls `run(args, { signal,
// user })`, as far as the framework has those. `streaming` is a tool that streams "one" and "two", and gives "two".
import { expect, test } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod3";
import { latch, open, valueOf } from "../../support/sandbox.js";

const orderOf = (z) => z.object({ id: z.number().int().describe("The order's number"), kind: z.enum(["new", "used"]) });

export const json = {
  type: "object",
  properties: { id: { type: "integer", description: "The order's number" }, kind: { enum: ["new", "used"] } },
  required: ["id", "kind"],
  additionalProperties: false,
};
export const zod4 = orderOf(z);
export const zod3 = orderOf(z3);

const find = 'await tools.shop.find({ id: 7, kind: "new" })';

export function testToolsIn(make, { schemas, streaming, hasUser = true }) {
  const sandboxOf = (parts, options) => open({ shop: { find: make({ schema: zod4, ...parts }) } }, options);

  test.each(Object.entries(schemas))("a tool keeps its description, and its schema in %s", async (_, schema) => {
    const seen = [];
    const sandbox = await sandboxOf({ schema, run: (args) => seen.push(args) && "found" });
    expect(await sandbox.stubs()).toMatch(
      /Finds an order[^]*The order's number[^]*id: number[^]*kind: "new" \| "used"/,
    );
    const wrong = await sandbox.run("await tools.shop.find(input)", { input: { id: 7, kind: "lost" } });
    expect(wrong.fault).toMatchObject({ code: "invalid_arguments", message: expect.stringContaining("kind") });
    expect(await sandbox.run(find)).toMatchObject({ value: "found", warnings: [] });
    expect(seen).toEqual([{ id: 7, kind: "new" }]);
  });

  test("a schema's own rules hold, and its transforms apply once", async () => {
    const schema = z.object({
      id: z
        .number()
        .refine((id) => id !== 13, "unlucky")
        .overwrite((id) => id + 1),
    });
    const sandbox = await sandboxOf({ schema, run: ({ id }) => `order ${id}` });
    expect(valueOf(await sandbox.run("await tools.shop.find({ id: 1 })"))).toBe("order 2");
    expect((await sandbox.run("await tools.shop.find({ id: 13 })")).status).toBe("failed");
  });

  test("a tool's failure is the script's error", async () => {
    const sandbox = await sandboxOf({ run: () => Promise.reject(new Error("closed today")) });
    expect(await sandbox.run(find)).toMatchObject({ status: "failed", fault: { code: "tool_error" } });
  });

  test("a tool's abort signal fires when the run is cancelled", async () => {
    const [entered, stopped, stop] = [latch(), latch(), new AbortController()];
    const sandbox = await sandboxOf({
      run(_, { signal }) {
        signal.addEventListener("abort", () => stopped.resolve("stopped"));
        entered.resolve();
        return stopped;
      },
    });
    const result = sandbox.run(find, { signal: stop.signal });
    await entered;
    stop.abort();
    expect([await stopped, (await result).status]).toEqual(["stopped", "failed"]);
  });

  test.each([
    ["true", true, "paused"],
    ["false", false, "done"],
    ["a function that says yes", async ({ id }) => id === 7, "paused"],
    ["a function that says no", async ({ id }) => id !== 7, "done"],
    ["a function that throws", () => Promise.reject(new Error("down")), "failed"],
  ])("with an approval flag that is %s", async (_, needsApproval, status) => {
    let calls = 0;
    const sandbox = await sandboxOf({ needsApproval, run: () => `call ${++calls}` }, { policy: () => "allow" });
    const result = await sandbox.run(find);
    expect([result.status, calls]).toEqual([status, status === "done" ? 1 : 0]);
    if (status === "paused") expect(valueOf(await sandbox.resume(result.runId, { approve: "all" }))).toBe("call 1");
  });

  test.runIf(hasUser)("the scope's user is the tool's context", async () => {
    const sandbox = await sandboxOf({ run: (_, { user }) => user.name });
    expect(valueOf(await sandbox.scope({ user: { name: "ann" } }).run(find))).toBe("ann");
  });

  test.each(Object.entries(streaming ?? {}))("what a tool streams by %s is progress", async (_, count) => {
    const messages = [];
    const onEvent = (event) => event.type === "progress" && messages.push(event.message);
    const result = await (await open({ count })).run("await tools.count({})", { onEvent });
    expect([valueOf(result), messages]).toEqual(["two", ["one", "two"]]);
  });
}
