import { readFileSync } from "node:fs";
import { scheme } from "@tercet/runtime-scheme";
import { expect, test } from "vitest";
import { open as openWith } from "../../../test/support/sandbox.js";
import { describeShared, sharedPath } from "../../../test/support/shared.js";
import { desk, valueOf } from "./support.js";

const execute = (args: unknown) => args;

/** With no repairs, so that only plain Scheme parses. */
const open = (definitions: object) =>
  openWith(definitions, { runtime: scheme(), repairs: false, limits: { maxSourceLength: 1 << 24 } });

/** Runs the stubs with a `define-tool` that counts them. */
const counting = (stubs: string) => `(define n 0) (define-syntax-rule (define-tool call) (set! n (+ n 1)))\n${stubs}n`;

test("a stub reads as the call that a script writes", async () => {
  const sandbox = await open({ desk });
  expect((await sandbox.describe("desk.find")).split("\n")).toEqual([
    "; Finds tickets.",
    "; query: Words",
    '(define-tool (tools.desk.find :query string))  ; optional: :state "open" | "closed"; gives {"ids": [integer, ...], "next"?: string | null}',
    "",
  ]);
  expect(await sandbox.describe("blobs.text")).toContain(
    "(define-tool (blobs.text blob))  ; blob is any; optional: start (integer), end (integer); gives string",
  );
});

test("whatever a schema holds stays inside comments, strings and names", async () => {
  const text = 'a "|#\n(error "out")) #;\r\u2028\\ \ud801';
  const names = ["from", "x-id", "a:", "", "a b", text];
  const properties = Object.fromEntries(
    names.map((name) => [name, { description: text, enum: [text, 1e300, 2 ** 64] }]),
  );
  const schema = {
    type: "object",
    properties: { ...properties, tree: { $ref: "#/$defs/J" } },
    required: [...names, "tree"],
  };
  const $defs = {
    J: { description: text, anyOf: [{ type: "string" }, { type: "array", items: { $ref: "#/$defs/J" } }] },
  };
  const sandbox = await open({
    odd: { description: text, inputSchema: { ...schema, $defs }, outputSchema: { ...schema, $defs }, execute },
  });
  const stubs = await sandbox.describe("odd");
  expect(valueOf(await sandbox.run(counting(stubs)))).toBe(1);
  const keywords = "(define-syntax-rule (define-tool (name part ...) . result) (filter keyword? '(part ...)))";
  expect(valueOf(await sandbox.run(`${keywords}\n${stubs}`))).toEqual([...names, "tree"]);
});

test("the primer's example runs", async () => {
  const zoo = {
    list_pens: { execute: () => ({ ids: [2, 5] }) },
    get_pen: { execute: ({ id }: { id: number }) => ({ id, animals: id }) },
  };
  const sandbox = await open({ zoo });
  const example = /```scheme\n([^`]*)```/.exec(await sandbox.prompt())![1]!;
  expect(valueOf(await sandbox.run(example))).toEqual([5]);
});

describeShared("real tools", () => {
  test("the stubs of all 3,242 parse", async () => {
    const servers: Record<string, { name: string }[]> = JSON.parse(readFileSync(sharedPath("mcp-tools.json"), "utf8"));
    let parsed = 0;
    for (const listed of Object.values(servers)) {
      const sandbox = await open({
        server: Object.fromEntries(listed.map((tool) => [tool.name, { ...tool, execute }])),
      });
      const stubs = await Promise.all(listed.map(({ name }) => sandbox.describe(`server.${name}`)));
      parsed += valueOf(await sandbox.run(counting(stubs.join("")))) as number;
    }
    expect(parsed).toBe(3242);
  });
});
