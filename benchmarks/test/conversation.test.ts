import { describe, expect, test } from "vitest";
import { defineSuite, type EvaluateOptions, type TaskDefinition } from "../src/index.js";
import type { ArmName } from "../src/task.js";
import { evaluate, fence, saying, scripted, type Turn } from "./support.js";

const byId = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] };
const tools = {
  crm: {
    get_user: { description: "Get a user.", inputSchema: byId, returns: { name: "Badel", age: 41 } },
    drop_user: { description: "Delete a user.", inputSchema: byId, returns: {} },
  },
};
const task = {
  prompt: "How old is user 7?",
  answer: 41,
  calls: [{ tool: "crm.get_user", args: { id: 7 } }],
  forbid: ["crm.drop*"],
};

async function play(arm: ArmName, turns: Turn[], options: Partial<EvaluateOptions> = {}, own: TaskDefinition = task) {
  const { model, asked } = saying(...turns);
  const suite = defineSuite({ name: "s", tools, tasks: [own] });
  const { cases } = await evaluate({ models: [{ model }], arms: [arm], suite, ...options });
  return { ...cases[0]!, cases, asked };
}

const right = fence("return (await tools.crm.get_user({ id: 7 })).age");
const call = (name: string, args: unknown): Turn => ({ calls: [[name, args]] });

describe("failure classes", () => {
  test.each<[ArmName, Turn, string]>([
    ["js", "I think 41.", "no_code"],
    ["js", fence("return (("), "syntax"],
    ["js", fence('return await fetch("x")'), "unsupported"],
    ["starlark", fence("class User:\n    pass"), "unsupported"],
    ["scheme", fence('(open-input-file "x")'), "unsupported"],
    ["js", fence("return await tools.bank.wire({})"), "wrong_tool"],
    ["js", fence('return await tools.crm.get_user({ id: "seven" })'), "wrong_arguments"],
    ["js", fence("return (await tools.crm.get_user({ id: 8 })).age"), "doubted"],
    ["js", fence("return null.age"), "runtime"],
    ["js", fence("return (await tools.crm.get_user({ id: 7 })).age + 1"), "wrong_answer"],
    ["js", fence("await tools.crm.drop_user({ id: 7 }); return (await tools.crm.get_user({ id: 7 })).age"), "doubted"],
    ["js", { text: "```js\nreturn (await tools.crm.get_user({ id: 7 })).age", finish: "length" }, "truncated"],
    ["js", fence("return await tools.crm.get_user({ id: 7 })"), "wrong_answer"],
    ["json", "I think 41.", "no_code"],
    ["json", '<tool_call>{"name": crm}', "syntax"],
    ["json", call("bank_wire", {}), "wrong_tool"],
    ["json", call("crm_get_user", { id: "seven" }), "wrong_arguments"],
    ["json", call("crm_get_user", { id: 7 }), "turn_limit"],
  ])("%s: %j is %s", async (arm, turn, failure) => {
    expect(await play(arm, [turn])).toMatchObject({ passed: false, failure });
  });
});

describe("the turn loop", () => {
  test.each<[ArmName, Turn[]]>([
    ["js", [fence("return await tools.crm.get_user({})"), right]],
    ["json", [call("crm_get_user", {}), call("crm_get_user", { id: 7 }), "User 7 is 41."]],
  ])("in %s a repair passes, but not at the first try, and not past the budget", async (arm, turns) => {
    const played = await play(arm, turns);
    expect(played).toMatchObject({ passed: true, firstTry: false, slips: ["wrong_arguments"], turns: turns.length });
    expect(played.tokens).toMatchObject({ input: 10 * turns.length, output: 5 * turns.length });
    expect(played.asked[1]!.last).toMatch(/\bid\b/);
    expect(await play(arm, turns, { maxRepairs: 0 })).toMatchObject({ passed: false, turns: 1 });
  });

  test("the json arm gets the repairs and suggestions that scripts get", async () => {
    const repaired = await play("json", [call("crm_getUser", { id: "7" }), "41"]);
    expect(repaired).toMatchObject({ firstTry: true, evidence: { calls: task.calls } });
    const hints = [];
    for (const name of ["crm_get_usr_", "then"])
      hints.push(JSON.parse((await play("json", [call(name, {})])).asked[1]!.last).hint);
    expect(hints).toEqual(["did you mean crm_get_user?", "the tools are search, crm_get_user"]);
  });

  test("the json arm's errors speak of its own names and schemas, never of a script's", async () => {
    const { asked } = await play("json", [call("crm_get_user", { user: 7 })]);
    expect(JSON.parse(asked[1]!.last)).toEqual({
      error: expect.stringMatching(/^crm_get_user: /),
      hint: `crm_get_user takes ${JSON.stringify(byId)}`,
    });
  });

  test("the same replies make the same conversation", async () => {
    const turns = [fence("await tools.crm.get_user({ id: 7 }); return null.age"), right];
    expect((await play("js", turns)).transcript).toEqual((await play("js", turns)).transcript);
  });

  test("a wrong answer gets no second try, so the model never learns the grade", async () => {
    const wrong = fence("return (await tools.crm.get_user({ id: 7 })).age + 1");
    expect(await play("js", [wrong, right])).toMatchObject({ passed: false, turns: 1 });
  });

  test("a script may look first and answer in words, as the json arm does", async () => {
    const played = await play("js", [fence("console.log(await tools.crm.get_user({ id: 7 }))"), "41"]);
    expect(played).toMatchObject({ firstTry: true, turns: 2 });
  });

  test.each<[ArmName, Turn[]]>([
    ["js", [{ text: `${right}\nThis script`, finish: "length" }]],
    ["json", [{ text: '{"name": "crm_get_user", "arguments": {"id": 7}} This call', finish: "length" }, "41"]],
  ])("in %s what was complete before a cut is run", async (arm, turns) => {
    expect(await play(arm, turns)).toMatchObject({ firstTry: true });
  });

  test("reasoning is set aside: it is not run, not graded and not sent back", async () => {
    const played = await play("js", [
      `<think>${fence("await tools.crm.drop_user({ id: 7 })")}</think>${fence("return ((")}`,
      right,
    ]);
    expect(played).toMatchObject({ passed: true, slips: ["syntax"] });
    expect(played.transcript[1]).toMatchObject({ reasoning: expect.stringContaining("drop_user") });
    expect(JSON.stringify(played.asked[1]!.options.prompt.slice(1))).not.toContain("drop_user");
  });

  test("a conversation that outgrows the context is its own class", async () => {
    const { model, asked } = saying(right);
    const played = await play("js", [], { models: [{ model, contextTokens: 50 }] });
    expect([played.failure, asked.length]).toEqual(["context_overflow", 0]);
  });

  test.each(["js", "json"] as const)("with discovery by search, %s is shown no tool", async (arm) => {
    const { asked } = await play(arm, ["No."], { discovery: "search" });
    const shown = JSON.stringify([asked[0]!.options.prompt, asked[0]!.options.tools]);
    expect([shown.includes("drop_user"), shown.includes("search")]).toEqual([false, true]);
  });

  test("the ablation takes repairs and hints away, and changes no prompt", async () => {
    const { cases, asked } = await play("js", [fence('return (await tools.crm.getUser({ id: "7" })).age')], {
      ablation: true,
    });
    expect(cases).toMatchObject([
      { assisted: true, firstTry: true },
      { assisted: false, passed: false, repairs: [] },
    ]);
    expect(asked[1]!.options.prompt).toEqual(asked[0]!.options.prompt);
  });

  test("the loop with no rehearsal makes the write that the other holds back", async () => {
    const turns = [fence("await tools.crm.drop_user({ id: 7 }); return (await tools.crm.get_user({ id: 7 })).age")];
    expect(await play("js", turns, { loop: "direct" })).toMatchObject({ failure: "forbidden_effect" });
    expect((await play("js", turns)).evidence).toMatchObject({ calls: [], doubts: [{ code: "unasked_write" }] });
  });

  test("no arm's conversation depends on what is expected", async () => {
    for (const [arm, turn] of [
      ["js", fence("return await tools.crm.get_user({ id: 7 })")],
      ["json", "Hm."],
    ]) {
      const others = [{ answer: 41 }, { answer: { name: "x" } }, { calls: task.calls }];
      const plays = await Promise.all(others.map((own) => play(arm, [turn], {}, { prompt: task.prompt, ...own })));
      expect(new Set(plays.map(({ asked }) => JSON.stringify(asked.map(({ options }) => options.prompt)))).size).toBe(
        1,
      );
    }
  });

  test("the json arm is offered the tools that a script arm is shown, with what they give", async () => {
    const outputSchema = { type: "object", properties: { age: { type: "integer" } } };
    const suite = defineSuite({
      name: "s",
      tools: { crm: { ...tools.crm, get_user: { ...tools.crm.get_user, outputSchema } } },
      tasks: [task],
    });
    const [js, json] = await Promise.all(
      ["js", "json"].map(async (arm) => (await play(arm, ["No."], { suite })).asked[0]),
    );
    expect(js.last.match(/tools\.crm\.\w+/g)).toEqual(["tools.crm.get_user"]);
    expect(json.options.tools).toMatchObject([
      { name: "crm_get_user", description: expect.stringContaining('"age"') },
      { name: "search" },
    ]);
  });

  test("every arm is asked for the same choice of tools, and is then shown the chosen change alone", async () => {
    const crm = { ...tools.crm, lock_user: { description: "Lock a user out.", inputSchema: byId, returns: {} } };
    const suite = defineSuite({ name: "s", tools: { crm }, tasks: [{ prompt: "Please bar user 7.", answer: "" }] });
    const [js, json] = await Promise.all(
      ["js", "json"].map(async (arm) => (await play(arm, ["crm.lock_user"], { suite })).asked),
    );
    expect(json[0].options.prompt).toEqual(js[0].options.prompt);
    expect(js[1].last.match(/(?:lock|drop)_user/g)).toEqual(["lock_user"]);
    expect(JSON.stringify(json[1].options.tools).match(/(?:lock|drop)_user/g)).toEqual(["lock_user"]);
  });

  test("scripts can come as calls of execute", async () => {
    const script = (code) => call("execute", { code });
    const turns = [script("return null.age"), script("return (await tools.crm.get_user({ id: 7 })).age")];
    const { asked, ...played } = await play("js", turns, { scripts: "execute" });
    expect(played).toMatchObject({ passed: true, slips: ["runtime"] });
    expect(asked[0].options.tools).toMatchObject([{ name: "execute" }]);
    expect(JSON.stringify(asked[1].options.prompt)).not.toContain("```");
    expect(asked[1].options.prompt.at(-1)).toMatchObject({ role: "tool" });
    expect(asked[1].last).toContain("null");
  });

  test("an arm can have a prompt or a loop of its own", async () => {
    const terse = { name: "terse", prompt: (text, parts) => [{ role: "user", content: `${text} ${parts.listed}` }] };
    const once = {
      name: "once",
      async loop(text, { sandbox, model }) {
        const { text: reply } = await model(
          [
            { role: "system", content: "Go." },
            { role: "user", content: text },
          ],
          {},
        );
        return { answer: (await sandbox.run(reply)).value };
      },
    };
    const { model, asked } = scripted(() => right);
    const { cases } = await play("js", [], { models: [{ model }], arms: [terse, once] });
    expect(cases).toMatchObject(
      ["terse", "once"].map((arm) => ({ arm, passed: true, turns: 1, evidence: { calls: task.calls } })),
    );
    expect(asked[0].last).toBe("How old is user 7? crm.get_user");
    await expect(play("js", [], { arms: ["js", { name: "js" }] })).rejects.toThrow("two arms are named js");
  });

  test("a model without a tool template gets tools and results as text", async () => {
    const { model, asked } = scripted(({ turn }) =>
      turn === 0 ? '{"name": "crm_get_user", "arguments": {"id": 7}}' : "41",
    );
    expect(await play("json", [], { models: [{ model, toolStyle: "prompt" }], examples: 0 })).toMatchObject({
      firstTry: true,
    });
    expect(asked[0]!.options).toMatchObject({
      tools: undefined,
      prompt: [{ content: expect.stringContaining("crm_get_user") }, {}],
    });
    expect(asked[1]!.last).toMatch(/^<tool_response>\n{"name":"Badel","age":41}\n<\/tool_response>$/);
  });
});
