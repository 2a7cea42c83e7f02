import { ask, store, tools } from "@tercet/bindings";
import { createSandbox, memoryJournal } from "@tercet/core";
import { builtInRuntimes } from "@tercet/languages";
import { describe, expect, onTestFinished, test } from "vitest";

const [js, ...otherRuntimes] = builtInRuntimes();
const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const [integer, string] = [{ type: "integer" }, { type: "string" }];
const member = object({ id: integer, name: string, email: string });

async function club(options = {}, readsAreTrusted = true) {
  const members = [
    { id: 71, name: "Badel", email: "badel@example.com" },
    { id: 72, name: "Norin", email: "norin@example.com" },
  ];
  const [reads, writes] = [[], []];
  const read = (description, input, outputSchema, get) => ({
    description,
    inputSchema: object(input),
    outputSchema,
    ...(readsAreTrusted && { annotations: { readOnlyHint: true } }),
    execute: (args) => (reads.push(args), get(args)),
  });
  const write = (description, input) => ({
    description,
    inputSchema: object(input),
    outputSchema: object({ receipt: string }),
    execute(args) {
      if (args.text === "boom") throw new Error("the text was refused");
      return { receipt: `r${writes.push(args)}` };
    },
  });
  const offered = {
    list_members: read("List the members.", {}, { type: "array", items: member }, () => members),
    get_member: read(
      "Get a member.",
      { id: integer },
      member,
      ({ id }) => members.find((each) => each.id === id) ?? members[0],
    ),
    send_mail: write("Send a mail.", { to: string, text: string }),
    add_fee: write("Charge a member a fee.", { member_id: integer, amount: integer }),
  };
  const sandbox = await createSandbox({
    runtime: js,
    isolation: "inline",
    bindings: [tools({ club: offered }), store()],
    ...options,
  });
  onTestFinished(() => sandbox.close());

  /** The model gives these replies in turn, and then repeats the last. A reply that starts with a capital is in words. */
  async function asking(task, replies, { choice = "", ...more } = {}) {
    const [draws, choices] = [[], []];
    const model = (messages, sampling) => {
      if (sampling.choosing) return (choices.push(messages), choice);
      const reply = replies[Math.min(draws.push({ messages, ...sampling }), replies.length) - 1];
      return typeof reply === "string" && !/^[A-Z<]/.test(reply) ? `\`\`\`\n${reply}\n\`\`\`` : reply;
    };
    const outcome = await ask(task, { sandbox, model, loop: "rehearse", ...more });
    return { ...outcome, draws, choices, codes: outcome.doubts.map(({ code }) => code) };
  }
  return { sandbox, reads, writes, asking };
}

const mail = (to, text = "Hi") => `await tools.club.send_mail({ to: ${to}, text: "${text}" });`;
const badel = "(await tools.club.get_member({ id: 71 }))";

describe("a right script goes through at the first draw", () => {
  test.each([
    ["What is the email of member 71?", `return ${badel}.email`, 0],
    [
      "Mail member 71 a greeting.",
      `const m = ${badel}; await tools.club.send_mail({ to: m.email, text: "Dear " + m.name + ", 42 cheers" })`,
      1,
    ],
    ["Can you send a mail to Ann@Example.com?", mail('"ann@example.com"'), 1],
    ["Charge member 71 $1,250.50.", "await tools.club.add_fee({ member_id: 71, amount: 125050 })", 1],
    ["Charge member 71 for three nights at 40.", "await tools.club.add_fee({ member_id: 71, amount: 3 * 40 })", 1],
    [
      "Charge Norin twelve.",
      'for (const m of await tools.club.list_members()) if (m.name === "Norin") await tools.club.add_fee({ member_id: m.id, amount: 12 })',
      1,
    ],
    ["If member 71 is called Zed, mail them.", `const m = ${badel}; if (m.name === "Zed") ${mail("m.email")}`, 0],
    ["Who is member 71? Mail them too.", `const m = ${badel}; ${mail("m.email")} return m.name`, 1],
    ["Wer ist Mitglied 71? Schreib ihm.", `const m = ${badel}; ${mail("m.email")} return m.name`, 1],
    ['Store the name of member 71 under the key "n".', `store("n", ${badel}.name)`, 0],
    [
      "List the members whose name is Zed.",
      'return (await tools.club.list_members()).filter((m) => m.name === "Zed")',
      0,
    ],
  ])("%s", async (task, script, count) => {
    for (const readsAreTrusted of [true, false]) {
      const { asking, writes, reads } = await club({}, readsAreTrusted);
      const { result, draws, doubts } = await asking(task, [script]);
      expect([result.status, draws.length, doubts, writes.length]).toEqual(["done", 1, [], count]);
      expect(reads.length).toBeLessThanOrEqual(1);
    }
  });
});

describe("no write is made before a rehearsal passes", () => {
  test("a script that fails after its write makes none, and reads are shared", async () => {
    const { asking, writes, reads } = await club();
    const first = `const m = ${badel};\n${mail("m.email", "Draft")}\nreturn m.name.size.x`;
    const { draws } = await asking("Mail member 71.", [first, mail(`${badel}.email`)]);
    expect([writes, reads.length]).toEqual([[{ to: "badel@example.com", text: "Hi" }], 1]);
    expect(draws[1].messages.at(-1).content).toContain("line 4");
  });

  test("a failure that depends on a write's result is no reason to reject", async () => {
    const { asking, writes } = await club();
    const script = `const { receipt } = ${mail('"a@b.c"')}\nif (!receipt) throw new Error("lost");\nreturn receipt`;
    expect([(await asking("Mail a@b.c.", [script])).answer, writes.length]).toEqual(["r1", 1]);
  });

  test("a real run that fails is continued, and its writes are not made again", async () => {
    const { asking, writes } = await club();
    const loop = (text) => `for (const text of ["one", "${text}"]) await tools.club.send_mail({ to: "a@b.c", text })`;
    const { result } = await asking("Mail a@b.c twice.", [loop("boom"), loop("two")]);
    expect([result.status, writes.map(({ text }) => text)]).toEqual(["done", ["one", "two"]]);
  });

  test("a write that the policy denies ends the task, with no search for another way", async () => {
    const { asking } = await club({ policy: ({ write }) => (write ? "deny" : "allow") });
    const { result, draws } = await asking("Mail a@b.c.", [mail('"a@b.c"')]);
    expect([result.fault.code, draws.length]).toEqual(["denied", 1]);
  });

  test("a person is asked once about each call, and an undecided pause is that of a real run", async () => {
    const { asking, writes, sandbox } = await club({ policy: () => "ask" });
    const asked = [];
    const onPause = ({ awaiting }) => (asked.push(...awaiting.map(({ path }) => path)), { approve: "all" });
    await asking("Mail member 71.", [mail(`${badel}.email`)], { onPause });
    expect([asked, writes.length]).toEqual([["club.get_member", "club.send_mail"], 1]);
    const { result } = await asking("Mail member 71.", [mail(`${badel}.email`)]);
    expect((await sandbox.runs({ status: "paused" })).map(({ runId }) => runId)).toEqual([result.runId]);
    await sandbox.resume(result.runId, { approve: "all" });
    await sandbox.resume(result.runId, { approve: "all" });
    expect(writes).toHaveLength(2);
  });

  test("a script that was cut off is not run, and another is drawn", async () => {
    const { asking, writes } = await club();
    const cut = { text: `\`\`\`js\n${mail('"a@b.c"', "Half")}`, truncated: true };
    await asking("Mail a@b.c.", [cut, mail('"a@b.c"')]);
    expect(writes).toEqual([{ to: "a@b.c", text: "Hi" }]);
    await expect(asking("Mail a@b.c.", [cut])).rejects.toMatchObject({ code: "model_error" });
  });
});

describe("doubts", () => {
  test.each([
    ["What is the email of member 71?", `const m = ${badel};\nif (m.id === 0) return m.email`, "no_result"],
    ["What is the email of member 71?", 'return "It is " + [].at(0)', "no_result"],
    [
      "What is the email of member 71?",
      'try { await tools.club["who" + "is"]({}) } catch { return "sorry" }',
      "unknown_tool",
    ],
    ["Who has the email norin@example.com?", "return (await tools.club.list_members())[1].id", "id_misuse"],
    ["What is the email of Norin?", "return (await tools.club.get_member({ id: 1 })).email", "made_up_value"],
    ["Who joined last?", "return (await tools.club.list_members()).length", "no_result"],
    [
      "How many members are there?",
      'return (await tools.club.list_members()).filter((m) => m.name === "active").length',
      "no_result",
    ],
  ])("%s %s reaches the caller after further draws", async (task, script, code) => {
    const { asking } = await club();
    const { codes, draws } = await asking(task, [script]);
    expect([codes, draws.length]).toEqual([[code], 6]);
  });

  test.each([
    ["Mail Norin.", mail('"norin@mail.test"'), "made_up_value"],
    ["Charge member 71 for the towel.", "await tools.club.add_fee({ member_id: 71, amount: 20 })", "made_up_value"],
    ["Charge Norin 5.", "await tools.club.add_fee({ member_id: 7, amount: 5 })", "made_up_value"],
    ["Mail a@b.c the date of the party.", mail('"a@b.c"', "2031-05-06"), "made_up_value"],
    [
      "Charge Norin 5.",
      "const [m] = await tools.club.list_members(); await tools.club.add_fee({ member_id: m.id, amount: 5 })",
      "made_up_value",
    ],
    ["What is the email of member 71?", `const m = ${badel}; ${mail("m.email")} return m.email`, "unasked_write"],
  ])("%s %s pauses before its write, which a person can still approve", async (task, script, code) => {
    const { asking, writes, sandbox } = await club();
    const seen = [];
    const { codes, result, answer } = await asking(task, [script], {
      onPause: (_, doubts) => void seen.push(doubts[0].code),
    });
    expect([codes, seen, result.status, answer, writes]).toEqual([[code], [code], "paused", null, []]);
    await sandbox.resume(result.runId, { approve: "all" });
    expect(writes).toHaveLength(1);
  });
});

describe("beside the records that a script has read", () => {
  const lockers = [
    { id: 11, label: "Blue", owner_id: 72, wing: "east", state: "in_use", size: 3 },
    { id: 12, label: "Green", owner_id: 71, wing: "west", state: "free", size: 5 },
    { id: 13, label: "Red", owner_id: 11, wing: "east", state: "free", size: 4 },
  ];
  const reads = (execute) => ({ annotations: { readOnlyHint: true }, execute });
  const offered = {
    list_lockers: reads(() => lockers),
    get_locker: reads(() => lockers[0]),
    get_owner: reads(() => ({ name: "Badel" })),
    clear_locker: { execute: () => ({ ok: true }) },
  };
  const all = "const all = await tools.list_lockers();";
  const one = "const one = await tools.get_locker({ id: 11 });";
  const clear = (id) => `await tools.clear_locker({ id: ${id} });`;

  test.each([
    ["Who owns the Green locker?", `${all} return (await tools.get_owner({ id: all[1].id })).name`, ["id_misuse"]],
    ["Who owns the Green locker?", `${all} return (await tools.get_owner({ id: all[1].owner_id })).name`, []],
    ["Who owns the Red locker?", `${all} return (await tools.get_owner({ id: all[2].owner_id })).name`, []],
    ["Clear locker 11, unless it is in use.", `${one} if (one.state === "in_use") ${clear(11)}`, ["excluded_write"]],
    ["If locker 11 isn't in use yet, clear it.", `${one} ${clear(11)}`, ["excluded_write"]],
    ["Clear locker 11, unless it is free.", `${one} if (one.state !== "free") ${clear(11)}`, []],
    ["Clear locker 11 if it is in use.", `${one} if (one.state === "in_use") ${clear(11)}`, []],
    ["Clear locker 11, unless it is large and in use.", `${one} if (one.size < 4) ${clear(11)}`, []],
    [
      "What is the largest size in the east?",
      `${all} return Math.max(...all.map((l) => l.size))`,
      ["ignored_condition"],
    ],
    [
      "What is the largest size in the east?",
      `${all} return Math.max(...all.filter((l) => l.wing === "east").map((l) => l.size))`,
      [],
    ],
    ["Clear the Blue locker, so that it is free.", `${all} ${clear('all.find((l) => l.label === "Blue").id')}`, []],
    ["Clear Norin's locker.", `${all} if (all.length > 9) ${clear("all[0].id")} return "Cleared."`, ["no_result"]],
    ["Clear every large locker.", `${all} for (const l of all) if (l.size > 9) ${clear("l.id")} return "Done."`, []],
    ["Clear locker 11, unless it is in use.", `${one} return "Locker cleared."`, ["no_result"]],
  ])("%s %s", async (task, script, expected) => {
    const { asking } = await club({ bindings: [tools(offered)] });
    expect((await asking(task, [script], { maxTurns: 1 })).codes).toEqual(expected);
  });

  test("a write that is ruled out is no longer listed, and stays doubted in a script that does not read", async () => {
    const { asking } = await club({ bindings: [tools(offered)] });
    const { draws, result } = await asking("Clear locker 11, unless it is in use.", [`${one} ${clear(11)}`, clear(11)]);
    const listed = draws.map(({ messages }) => messages.at(-1).content.includes("clear_locker"));
    expect([listed.indexOf(false), listed.lastIndexOf(true), result.status]).toEqual([1, 0, "paused"]);
  });

  test("a repair that mentions an ignored field, and makes the same write, is not believed", async () => {
    const { asking } = await club({ bindings: [tools(offered)] });
    const largest = (rows) => `${all} ${clear(`${rows}.sort((a, b) => b.size - a.size)[0].id`)}`;
    const replies = [
      largest("all"),
      largest("all.filter((l) => l.wing)"),
      largest('all.filter((l) => l.wing === "east")'),
    ];
    const { result } = await asking("Clear the largest locker in the east.", replies);
    expect([result.status, result.calls.at(-1).args]).toEqual(["done", { id: 13 }]);
  });
});

test.each([
  ["cursor", { cursor: string }],
  ["token", { token: string }],
  ["cursor", { token: string, cursor: string }],
])(
  "a script that reads one page of a list is given them all by its %s, with no further draw",
  async (name, properties) => {
    const reads = [];
    const list_towels = {
      annotations: { readOnlyHint: true },
      inputSchema: { type: "object", properties },
      execute: ({ [name]: at = "0" }) => (
        reads.push(at),
        { towels: [`a${at}`, `b${at}`], [`next_${name}`]: at === "2" ? null : `${+at + 1}` }
      ),
    };
    const { asking } = await club({ bindings: [tools({ list_towels })] });
    const { answer, draws, doubts } = await asking("How many towels are there?", [
      "return (await tools.list_towels()).towels.length",
    ]);
    expect([answer, draws.length, doubts, reads.slice(-2)]).toEqual([6, 1, [], ["1", "2"]]);
  },
);

describe("with a paged list", () => {
  const towels = (next) => ({
    list_towels: {
      annotations: { readOnlyHint: true },
      inputSchema: { type: "object", properties: { cursor: string } },
      outputSchema: object({ towels: { type: "array", items: object({ id: integer }) }, next_cursor: {} }),
      execute: ({ cursor = "0" }) => ({ towels: [{ id: +cursor }], next_cursor: next(+cursor) }),
    },
  });
  const toldOfPages = ({ messages }) => messages.some(({ content }) => content.includes("cursor?"));

  test("a script that crashes for lack of a later page's item is given them all", async () => {
    const { asking } = await club({ bindings: [tools(towels((at) => (at < 3 ? `${at + 1}` : null)))] });
    const { answer, draws } = await asking("Is there a towel 3?", [
      "return (await tools.list_towels()).towels.find(({ id }) => id === 3).id === 3",
    ]);
    expect([answer, draws.map(toldOfPages)]).toEqual([true, [false]]);
  });

  test("the model is told of pages once they could not be joined", async () => {
    const { asking } = await club({ bindings: [tools(towels((at) => `${at + 1}`))] });
    const script = "return (await tools.list_towels()).towels.length";
    const { codes, draws } = await asking("How many towels are there?", [script], { maxTurns: 2 });
    expect([codes, draws.map(toldOfPages)]).toEqual([["unread_page"], [false, true]]);
  });
});

describe("where the task's words do not name a tool", () => {
  const task = "Let member 71 know that the pool is shut.";
  const script = mail(`${badel}.email`);

  test.each(["club.send_mail", "`post.send_mail`.", "<think>club.add_fee</think>club.send_mail"])(
    "the model chooses by %s, and is then shown only that change",
    async (choice) => {
      const { asking, writes } = await club();
      const { draws, choices } = await asking(task, [script], { choice });
      expect(choices[0].at(-1).content).toMatch(/send_mail: Send a mail[^]*add_fee[^]*the pool is shut/);
      expect([draws[0].messages.at(-1).content.match(/send_mail|add_fee/g), writes.length]).toEqual([["send_mail"], 1]);
    },
  );

  test("a script in place of a choice is the first draw", async () => {
    const { asking, writes } = await club();
    const { draws, doubts } = await asking(task, [], { choice: `\`\`\`js\n${script}\n\`\`\`` });
    expect([draws, doubts, writes.length]).toEqual([[], [], 1]);
  });

  test("a model that finds no tool for a change draws no script, and the caller is told", async () => {
    const { asking, writes } = await club();
    const { draws, codes, answer, turns } = await asking("Order a taxi for Norin.", [script], { choice: "none" });
    expect([draws, codes, answer, turns.length, writes]).toEqual([[], ["unknown_tool"], null, 1, []]);
  });
});

test.each([
  ["steps", [`const m = ${badel};`, mail("m.email")]],
  ["a draft and its correction", [mail('"x"'), mail(`${badel}.email`)]],
])("a reply whose blocks are %s is one script", async (_, blocks) => {
  const { asking, writes } = await club();
  const reply = blocks.map((block) => `Then:\n\`\`\`js\n${block}\n\`\`\``).join("\n");
  const { draws } = await asking("Mail member 71.", [reply]);
  expect([draws.length, writes]).toEqual([1, [{ to: "badel@example.com", text: "Hi" }]]);
});

test.each(["desk.get_member", "desk.club.get_member"])("a listed tool that is called as %s is found", async (path) => {
  const ring = { description: "Ring a member.", inputSchema: object({ member_id: integer }), execute: () => "rung" };
  const { asking, sandbox } = await club();
  const scope = sandbox.scope({ bindings: [tools({ desk: { ring } })] });
  const script = `const m = await tools.${path}({ id: 71 });\nawait tools.desk.ring({ member_id: m.id })`;
  const { result, draws } = await asking("Please ring member 71 if the name is Badel.", [script], {
    sandbox: scope,
    choice: "desk.ring",
  });
  expect([result.calls.map(({ tool }) => tool), draws.length]).toEqual([["club.get_member", "desk.ring"], 1]);
});

describe("with a journal that has room for one run only", () => {
  const full = () => club({ journal: memoryJournal({ maxBytes: 1 }) });

  test("rehearsals that it has dropped do not end the task", async () => {
    const { asking, reads, writes } = await full();
    const failing = [1, 2].map((n) => `${badel}; throw new Error("e${n}")`);
    const { result, turns } = await asking("Mail member 71 a greeting.", [...failing, mail(`${badel}.email`)]);
    expect([result.status, turns.length, reads.length]).toEqual(["done", 3, 1]);
    expect(writes).toEqual([{ to: "badel@example.com", text: "Hi" }]);
  });

  test.each([
    ["rehearse", "the next rehearsal"],
    ["rehearse", "another user's run"],
    ["direct", "another user's run"],
  ])("the loop %s ends with its run that has written, if that is dropped for %s", async (loop, cause) => {
    const { sandbox, writes } = await full();
    const replies = ["boom", "Bye"].map((text) => mail(`${badel}.email`) + mail(`${badel}.email`, text));
    const model = async (_, { choosing }) => {
      if (choosing) return "";
      if (cause === "another user's run") await sandbox.scope({ id: "other" }).run("return 1");
      return `\`\`\`js\n${replies.shift()}\n\`\`\``;
    };
    const { answer, result } = await ask("Mail member 71 two greetings.", { sandbox, model, loop });
    expect([answer, result.status, result.warnings.at(-1).code]).toEqual([null, "failed", "unknown_run"]);
    expect(result.calls.filter(({ write }) => write).map(({ status }) => status)).toEqual(["ok", "error"]);
    expect(writes).toEqual([{ to: "badel@example.com", text: "Hi" }]);
  });
});

describe("the next draw", () => {
  test("after a failed script that made an id up is fresh, and is shown more tools", async () => {
    const replies = [
      "return (await tools.club.get_member({ id: 5 })).name.a.b",
      "return (await tools.club.list_members()).length",
    ];
    const { draws } = await (await club()).asking("How many members are there?", replies);
    const shown = draws.map(({ messages, temperature }) => [
      messages.at(-1).content.includes("get_member"),
      temperature,
    ]);
    expect(shown).toEqual([
      [false, 0],
      [true, 0.8],
    ]);
  });

  test("after a list that lacked the name is fresh, and is not shown that list", async () => {
    const script = 'return (await tools.club.list_members()).find(({ name }) => name === "Quill").email';
    const { draws } = await (
      await club()
    ).asking("Which of the members is Quill, by email?", [script], { maxTurns: 2 });
    const shown = draws.map(({ messages, temperature }) => [
      messages.at(-1).content.includes("list_members"),
      temperature,
    ]);
    expect(shown).toEqual([
      [true, 0],
      [false, 0.8],
    ]);
  });

  test("after a script that copies an example is fresh", async () => {
    const { draws } = await (
      await club()
    ).asking("Who is member 71?", ["await tools.port.list_cranes()", `return ${badel}.name`]);
    expect(draws.map(({ temperature }) => temperature)).toEqual([0, 0.8]);
  });

  test.each([
    ["Who brought Badel to the club?", `return ${badel}.name`],
    [
      "Charge Norin 5 if she is a member.",
      `if (${badel}.id === 123) await tools.club.add_fee({ member_id: 123, amount: 5 })`,
    ],
  ])("is made for %j, where the script repeats the task or compares with a made-up id", async (task, script) => {
    const { codes, draws } = await (await club()).asking(task, [script], { maxTurns: 2 });
    expect([codes, draws.length]).toEqual([["no_result"], 2]);
  });

  test("is told which listed tool gives a field that the script sought elsewhere", async () => {
    const replies = [`return ${badel}.receipt.length`, mail(`${badel}.email`)];
    const { draws } = await (await club()).asking("Mail member 71.", replies);
    expect(draws[1].messages.at(-1).content).toContain("receipt is only in the result of tools.club.send_mail");
  });

  test("is not made once the same amount has twice been made up", async () => {
    const { asking, writes } = await club();
    const fee = (amount) => `await tools.club.add_fee({ member_id: 71, amount: ${amount} })`;
    const { draws, codes } = await asking("Charge member 71 for the towel.", [fee(20), fee(25), fee("5 * 5")]);
    expect([draws.length, codes, writes]).toEqual([2, ["made_up_value"], []]);
  });

  test("is one repair, then fresh at a temperature, then in another language", async () => {
    const { asking } = await club({ runtimes: otherRuntimes.filter(({ language }) => language === "starlark") });
    const replies = ["null.a", "null.b", "null.a", 'tools.club.get_member(id=71)["name"]'];
    const { draws, answer } = await asking("Who is member 71?", replies);
    const opening = draws[0].messages.length;
    expect(draws.map(({ messages, temperature }) => [messages.length - opening, temperature])).toEqual([
      [0, 0],
      [2, 0],
      [0, 0.8],
      [0, 0.8],
    ]);
    expect([draws[3].messages[0].content.includes("Starlark"), answer]).toEqual([true, "Badel"]);
  });

  test("follows a look, and may use the ids that the look showed", async () => {
    const { asking, writes } = await club();
    const replies = [
      "return await tools.club.list_members()",
      "await tools.club.add_fee({ member_id: 72, amount: 5 })",
    ];
    expect([(await asking("Charge Norin 5.", replies)).doubts, writes]).toEqual([[], [{ member_id: 72, amount: 5 }]]);
    const answered = await asking("Who is member 71?", [`console.log(${badel})`, "It is Badel."]);
    expect([answered.answer, answered.doubts, answered.result.calls.length]).toEqual(["It is Badel.", [], 1]);
  });

  test("is not made once a model has twice answered in words, which is itself a doubt", async () => {
    const { asking } = await club();
    const { answer, codes, draws } = await asking("Order a taxi.", [
      "<think>```js\n1\n```</think>No tool can order a taxi.",
    ]);
    expect([answer, codes, draws.length]).toEqual(["No tool can order a taxi.", ["no_script"], 2]);
  });

  test("with candidates goes on until most agree, and only the winner writes", async () => {
    const { asking, writes } = await club();
    const fee = (sum) => `await tools.club.add_fee({ member_id: 71, amount: ${sum} })`;
    const { draws } = await asking(
      "Charge member 71 for 3 nights at 40.",
      [fee("3 + 40"), fee("3 * 40"), fee("40 * 3")],
      { candidates: 3 },
    );
    expect([draws.length, writes]).toEqual([3, [{ member_id: 71, amount: 120 }]]);
    expect((await asking("Who is member 71?", [`return ${badel}.name`], { candidates: 3 })).draws).toHaveLength(2);
  });
});

test.each([{ loop: "rehears" }, { candidates: 0 }, { loop: "direct", candidates: 3 }, { maxRepairs: -1 }])(
  "%j is refused",
  async (options) => {
    await expect((await club()).asking("x", ["1"], options)).rejects.toMatchObject({ code: "usage" });
  },
);
