import { expect, test } from "vitest";
import { answerMatches, pairsUp } from "../src/grade/answer.js";
import { callsInText } from "../src/model/text-calls.js";

const prompt = "What is the balance of account 176?";

test.each<[unknown, unknown, boolean]>([
  [4200, 4200, true],
  ["4200", 4200, true],
  [{ balance: 4200 }, 4200, true],
  [[4200], 4200, true],
  ["The balance is 4,200.", 4200, true],
  ["It is 4200, for account 176.", 4200, true],
  ["The answer is: 4200", 4200, true],
  [0.1 + 0.2, 0.3, true],
  [4201, 4200, false],
  ["-4200", 4200, false],
  ["4200.5", 4200, false],
  ["14200", 4200, false],
  ["4200 or 17", 4200, false],
  [{ id: 176, balance: 4200 }, 4200, false],
  [null, 0, false],
  [2 ** 52 + 1, 2 ** 52, false],
  ["the owner is BADEL.", "Badel", true],
  ["Badelfen", "Badel", false],
  ["Badel or Rival", "Badel", false],
  ["a.txt.bak", "a.txt", false],
  [["b", "a"], ["a", "b"], true],
  ['```json\n["b", "a"]\n```', ["a", "b"], true],
  ["b and a", ["a", "b"], true],
  ['Answer: ["b", "a"]', ["a", "b"], true],
  ['Answer: ["b", "a", "c"]', ["a", "b"], false],
  [["a", "a"], ["a", "b"], false],
  [["a", "b", "c"], ["a", "b"], false],
  ["Yes, it is.", true, true],
  ["yes or no", true, false],
  [{ a: 1, b: 2 }, { a: 1 }, false],
  ["Answer: 42 (across 3 pages)", 42, true],
  ["Answer: 42 (across 3 pages)", 3, false],
  ["There are 42 open tickets across 3 pages.", 42, true],
  ["42 out of 90 are open, as of 2027-03-04.", 42, true],
  ["They owe $42 on invoice 5531.", 42, true],
  ["They are in room 304.", 304, true],
  ["The balance (4200) is high.", 4200, true],
  ["42. I read 3 pages.", 42, true],
  ["1. Page one has 14.\n2. That makes 28.", 28, true],
  ["14 + 9 + 5 = 28", 28, true],
  ["50 - 8 = 42", 42, true],
  ["17 or 4200", 4200, false],
  ["It is 17, not 42.", 17, true],
  ["It is not 42.", 42, false],
  ["Not on the free plan", "free", false],
  ["She isn’t using the **free** plan.", "free", false],
  ["It is Badel, not Rival.", "Badel", true],
  ["The one who has not paid is Badel.", "Badel", true],
  ["That is not true.", true, false],
])("%j for %j: %s", (given, answer, passes) => {
  expect(answerMatches(given, { prompt, answer, rivals: ["Rival"] })).toBe(passes);
});

test("order counts when the task says so", () => {
  const question = { prompt, answer: ["a", "b"], ordered: true };
  expect([["a", "b"], "1. a 2. b", ["b", "a"], "b, a"].map((given) => answerMatches(given, question))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("pairing backtracks where the first fit would strand another", () => {
  const fits = (wanted: string, item: string) => wanted.includes(item);
  expect([pairsUp(["ab", "a"], ["a", "b"], fits), pairsUp(["a", "a"], ["a", "b"], fits)]).toEqual([true, false]);
});

test.each([
  '<tool_call>\n{"name": "f", "arguments": {"a": "}"}}\n</tool_call>',
  '<tool_call>[{"name": "f", "arguments": {"a": "}"}}]',
  'Sure:\n```json\n{"arguments": {"a": "}"}, "name": "f"}\n```',
  '{"name": "f", "parameters": {"a": "}"}} {"name": "cut", "arguments": {"a',
])("a call is found in %j", (text) => {
  expect(callsInText(text)).toEqual([{ id: "", name: "f", arguments: '{"a":"}"}' }]);
});
