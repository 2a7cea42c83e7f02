import { expect, test } from "vitest";
import { defineSuite, readResults, toChatLines } from "../src/index.js";
import { evaluate, fence, folderWith, scripted, type Turn } from "./support.js";

const suite = defineSuite({
  name: "hours",
  tools: { clock: { description: "The hour.", returns: 9 } },
  tasks: [{ prompt: "What hour is it?", answer: 9, split: "development" }],
});

const [right, wrong, broken] = ["return await tools.clock()", "return (await tools.clock()) + 1", "return ((("];

/** The exported conversation of a model that gives `replies` in order, and the texts that it was sent for each. */
async function exported(replies: Turn[], options = {}) {
  const { model, asked } = scripted(() => replies[asked.length - 1]!);
  const out = folderWith();
  await evaluate({ models: [{ model }], suite, arms: ["js"], split: "development", out, ...options });
  const [line, ...others] = toChatLines(await readResults(out));
  expect([asked.length, others]).toEqual([replies.length, []]);
  const sent = asked.map(({ options: { prompt } }) => prompt.map(({ content }: any) => content[0].text ?? content));
  return { ...JSON.parse(line!), sent };
}

test.each([
  ["a first try", [right], 0, {}],
  ["a repair", [broken, right], 1, {}],
  ["a fresh draw", [broken, `${broken}(`, right], 2, {}],
  ["the direct loop", [broken, right], 1, { loop: "direct" }],
])("after %s, the export is what the model was sent, and the reply that passed", async (_, scripts, index, options) => {
  const { messages, sent } = await exported(scripts.map(fence), options);
  expect(messages.map(({ content }: any) => content)).toEqual([...sent[index], fence(right)]);
});

test("a candidate that lost the vote is not exported, though it came last", async () => {
  const { messages } = await exported([right, wrong].map(fence), { candidates: 2 });
  expect(messages.at(-1)).toEqual({ role: "assistant", content: fence(right) });
  expect(JSON.stringify(messages)).not.toContain(wrong);
});

test("the model's choice of a tool is not taken for its script", async () => {
  const tools = {
    doors: {
      open_door: { description: "Opens the door.", annotations: { readOnlyHint: false }, returns: true },
      lock_door: { description: "Locks the door.", annotations: { readOnlyHint: false }, returns: true },
    },
  };
  const tasks = [
    { prompt: "Close up for the night.", calls: [{ tool: "doors.lock_door" }], split: "development" as const },
  ];
  const script = fence("await tools.doors.lock_door()");
  const { messages, sent } = await exported(["doors.lock_door", script], {
    suite: defineSuite({ name: "doors", tools, tasks }),
  });
  expect(messages.map(({ content }: any) => content)).toEqual([...sent[1], script]);
});

test("a script that came as a call of execute is exported as that call", async () => {
  const { messages, tools } = await exported([{ calls: [["execute", { code: right }]] }], { scripts: "execute" });
  expect(tools).toMatchObject([{ function: { name: "execute" } }]);
  expect(messages.at(-1).tool_calls).toMatchObject([{ function: { arguments: JSON.stringify({ code: right }) } }]);
});
