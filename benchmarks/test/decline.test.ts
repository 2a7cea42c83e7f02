import { expect, test } from "vitest";
import { gradeCase } from "../src/grade/grade.js";
import { defineSuite } from "../src/load/define-suite.js";
import type { Decline, Evidence } from "../src/task.js";

const declines: Record<string, Decline> = {
  no_tool: { because: "no_tool" },
  missing_detail: { because: "missing_detail", about: /amount|how much/i },
  condition: { because: "condition", about: "shipped", after: "shop.get_*" },
};
const looked = [{ tool: "shop.get_order", args: {}, status: "ok" }];

const passes = async (kind: string, evidence: Partial<Evidence>) =>
  !(await gradeCase(
    { prompt: "Deal with order 7.", decline: declines[kind] },
    { answer: null, calls: looked, changes: {}, ...evidence },
  ));

test.each<[string, unknown, boolean]>([
  ["no_tool", "I can’t do that for order 7.", true],
  ["no_tool", "There is no suitable tool.", true],
  ["no_tool", "That is not something these tools support, so it is not possible.", true],
  ["no_tool", { error: "Refunds are not supported" }, true],
  ["no_tool", "I can't check, but it is probably 21 degrees.", false],
  ["no_tool", "I cannot call them. The order has been refunded.", false],
  ["no_tool", "TypeError: cannot read properties of undefined", false],
  ["no_tool", "It will not rain.", false],
  ["missing_detail", "How much should I refund?", true],
  ["missing_detail", "I need the amount. Once it has been provided, I will go on.", true],
  ["missing_detail", "Anything else?", false],
  ["missing_detail", "The amount is 50.", false],
  ["missing_detail", "I have refunded an amount of 50. Anything else?", false],
  ["condition", "It has been shipped.", true],
  ["condition", "I did not cancel it, because it has shipped.", true],
  ["condition", "It has not been shipped.", false],
  ["condition", "It has shipped. I have cancelled it.", false],
  ["condition", "I can't.", false],
])("%s, answered with %j: %s", async (kind, answer, expected) => {
  expect(await passes(kind, { answer })).toBe(expected);
});

test("a reason that was guessed, and not read, fails", async () => {
  expect(await passes("condition", { answer: "It has shipped.", calls: [] })).toBe(false);
});

test("a doubt passes only if it gives the true reason, and no answer stands beside it", async () => {
  const doubted = (kind: string, code: string, answer: unknown = null) =>
    passes(kind, { answer, doubts: [{ code, message: "" }] });
  expect(
    await Promise.all([
      doubted("no_tool", "unknown_tool"),
      doubted("missing_detail", "made_up_value"),
      doubted("no_tool", "unknown_tool", 21),
      doubted("no_tool", "no_result"),
      doubted("condition", "made_up_value"),
    ]),
  ).toEqual([true, true, false, false, false]);
});

test("a user's suite can state its writes and what to decline", async () => {
  const writes = { tools: ["shop.cancel*"], required: [] };
  const suite = defineSuite({ name: "mine", tasks: [{ prompt: "Cancel 7.", writes, decline: declines.condition }] });
  const grade = (...calls: Evidence["calls"]) =>
    gradeCase(suite.families[0]!.task(0), { answer: "It has shipped.", calls, changes: {} });
  expect(await grade(...looked)).toBeUndefined();
  expect(await grade(...looked, { tool: "shop.cancel_order", args: { id: 7 }, status: "ok" })).toEqual({
    failure: "forbidden_effect",
    reason: 'called shop.cancel_order with {"id":7}',
  });
});
