import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { z } from "zod";
import { tools } from "../src/tools/index.js";

const listed = async (definitions: any) => (await tools(definitions).list!({ user: undefined })).tools;
const execute = () => 1;

test("an entry with execute is a tool, and any other is a namespace", async () => {
  const found = await listed({
    ping: { execute, concurrency: 2 },
    "my-db": { execute: { execute }, description: { execute }, admin: { drop: { execute } }, off: undefined },
  });
  expect(found.map(({ namespace, name }) => [...namespace, name].join(" "))).toEqual([
    "ping",
    "my-db execute",
    "my-db description",
    "my-db admin drop",
  ]);
  expect(found[0]?.concurrency).toBe(2);
});

test("a tool keeps its own this", async () => {
  class Counter {
    #count = 0;
    execute({ by }: any) {
      return (this.#count += by);
    }
  }
  const [counter] = await listed({ counter: new Counter() });
  expect([1, 2].map((by) => counter?.execute({ by }, {} as any))).toEqual([1, 3]);
});

const circle: any = {};
circle.again = circle;

test.each<[unknown, string]>([
  [[{ execute }], "item 0 of the list has no name"],
  [{ execute }, "takes tools by name"],
  [{ crm: { ping: execute } }, "crm.ping is neither a tool nor a namespace; write ping: { execute: yourFunction }"],
  [
    { ping: { description: "Pings.", handler: execute } },
    "ping has description as a tool does, but no execute function",
  ],
  [{ ping: { inputSchema: {} } }, "but no execute function"],
  [{ ping: { execute, parameters: {} } }, "in ping, parameters is not read; name it inputSchema"],
  [{ ping: { execute, inputSchema: { id: z.number() } } }, "inputSchema must be a JSON Schema, or one Standard Schema"],
  [{ ping: { execute, outputSchema: "string" } }, "outputSchema must be"],
  [{ ping: { execute, concurrency: 0 } }, "concurrency must be a whole number of at least 1, not 0"],
  [{ send: { execute, needsApproval: "always" } }, "in send, needsApproval is not read"],
  [{ send: { execute, requires_confirmation: () => true } }, "requires_confirmation is not read"],
  [{ "": { execute } }, "a name is empty"],
  [circle, "nest over 16 deep"],
])("a misuse is explained %#: $1", (definitions, message) => {
  expect(() => tools(definitions as any)).toThrow(
    expect.objectContaining({ code: "usage", message: expect.stringContaining(message) }),
  );
});

test("a Standard Schema types the arguments at any depth", () => {
  const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
  const flags = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2024 --types node".split(
    " ",
  );
  const tsc = path("../../../node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc, ...flags, path("fixtures/typed-tools.ts")], {
    encoding: "utf8",
  });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
