import { BlobHandle } from "@tercet/core";
import { beforeEach, expect, test, vi } from "vitest";
import { selectIds } from "../src/call-ids.js";
import { redact } from "../src/redact.js";
import { askDecisions } from "../src/terminal/approval.js";

let shown = "";
beforeEach(() => {
  shown = "";
  const write = vi.spyOn(process.stderr, "write").mockImplementation((text) => Boolean((shown += text)));
  return () => write.mockRestore();
});

const blob = new BlobHandle("b1", "image/png", 3);
const calls: any[] = [1, 2, 4].map((id) => ({ id, tool: "db.delete", status: "waiting", args: { row: id, blob } }));
const answering =
  (...answers: any[]) =>
  async (_: string, draft?: string) => {
    const answer = answers.shift();
    return typeof answer === "function" ? answer(draft) : answer;
  };
const approved = (id: number) => ({ id, approve: true });

test.each([
  [["y"], [1, 2, 4].map(approved)],
  [["", "what", "YES"], [1, 2, 4].map(approved)],
  [["n", ""], [1, 2, 4].map((id) => ({ id, approve: false }))],
  [
    ["s", "9", "s", "2-4", "keep it"],
    [{ id: 1, approve: false, reason: "keep it" }, approved(2), approved(4)],
  ],
  [["l"], undefined],
  [[undefined], undefined],
  [["n", undefined], undefined],
])("the answers %j decide the batch", async (answers, decisions) => {
  expect(await askDecisions(calls, answering(...answers))).toEqual(decisions);
});

test("edited arguments are shown again, and keep their handles and large integers", async () => {
  const edit = (draft: string) => draft.replace('"row":2', '"row":9007199254740993');
  const decisions: any = await askDecisions(
    calls,
    answering(
      "e",
      "2",
      (draft: string) => `${draft}}`,
      (draft: string) => edit(draft.slice(0, -1)),
      "y",
    ),
  );
  expect(decisions[1].args.row).toBe(9007199254740993n);
  expect(decisions[1].args.blob).toBe(blob);
  expect(shown).toMatch(/not valid JSON[^]*#2 db.delete \{"row":9007199254740993/);
});

const earlier = { id: 1, tool: "db.delete", status: "ok", args: { row: 0 } };
const conflicts = calls.map((call) => ({ ...call, id: call.id + 1, earlier }));

test.each([
  [
    ["r", "m", "d"],
    [{ id: 2, reuse: true }, approved(3), { id: 5, approve: false }],
  ],
  [["s", "y", "v", "r", "s"], [2, 3, 5].map((id) => ({ id, reuse: true }))],
  [["r", "l"], undefined],
])("the answers %j decide on conflicts with an earlier write", async (answers, decisions) => {
  expect(await askDecisions(conflicts, answering(...answers))).toEqual(decisions);
  expect(shown).toMatch(/earlier: #1 db.delete \{"row":0\} \(went through\)\n +now: +#2 db.delete \{"row":1/);
});

test("the result of another tool cannot be reused", async () => {
  const call = { ...calls[0], earlier: { ...earlier, tool: "db.unlock" } };
  expect(await askDecisions([call], answering("r", "m"))).toEqual([approved(1)]);
});

test("a tool's form is asked field by field, until each has its type", async () => {
  const properties = {
    seats: { type: "integer" },
    window: { type: "boolean" },
    meal: { type: "string", oneOf: [{ const: "fish" }, { const: "none" }], default: "none" },
    extras: { type: "array", items: { enum: ["bag", "wifi"] } },
    note: { type: "string" },
  };
  const question = { message: "Book it?\n  #9 forged", schema: { properties, required: ["seats"] } };
  const asking = [{ ...calls[0], question }];
  const typed = ["a", "", "1.5", "2", "maybe", "n", "beef", "", "bag, tea", "bag, wifi", ""];
  expect(await askDecisions(asking, answering(...typed))).toEqual([
    { id: 1, answer: { seats: 2, window: false, meal: "none", extras: ["bag", "wifi"] } },
  ]);
  expect(shown).toContain("|   #9 forged");
  expect(await askDecisions(asking, answering("d"))).toEqual([{ id: 1, approve: false }]);
  expect(await askDecisions(asking, answering("a", undefined))).toBeUndefined();
});

test("a call cannot hide or forge what the person reads", async () => {
  const args = { text: `\u001b[2K\u009b\u202e${"x".repeat(500)}END` };
  await askDecisions([{ id: 1, tool: "a\n  #2 b", status: "waiting", args } as any], answering("v", "l"));
  expect(["\u001b", "\u009b", "\u202e", "\n  #2"].filter((text) => shown.includes(text))).toEqual([]);
  expect(shown).toMatch(/more characters[^]*END/);
});

test.each([
  ["all", [1, 2, 4]],
  ["#4, 1", [1, 4]],
  ["2-999999999", [2, 4]],
  ["3", { problem: "call 3 is not waiting for a decision" }],
  ["4-2", { problem: expect.stringContaining("neither") }],
  ["", { problem: expect.stringContaining("neither") }],
])("the ids %j", (text, ids) => {
  expect(selectIds(text, [1, 2, 4])).toEqual(ids);
});

test("redaction hides secrets by name, value and form, and nothing else", () => {
  const kept = { nextPageToken: "page-2-token", key: "sort-key-a", max_tokens: 5, id: 2n ** 60n, blob };
  const evidence = {
    source: 'login({ apiKey: "typed-in-script" })',
    args: { apiKey: "typed-in-script", credentials: { pin: "12" }, ...kept },
    result: ["key from-the-env!", "postgres://me:pw@db/x", "Bearer abcdefghijklmnopqrstuvwxyz"],
  };
  expect(redact(evidence, ["from-the-env"])).toEqual({
    source: 'login({ apiKey: "[redacted]" })',
    args: { apiKey: "[redacted]", credentials: { pin: "[redacted]" }, ...kept },
    result: ["key [redacted]!", "postgres://me:[redacted]@db/x", "Bearer [redacted]"],
  });
});
