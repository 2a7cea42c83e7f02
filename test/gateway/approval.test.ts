import { describe, expect, test } from "vitest";
import { connect, gatewayWith, kinds } from "./support.js";

const sendAll = (...to: string[]) =>
  `const all = await Promise.allSettled(${JSON.stringify(to)}.map((to) => tools.mail.send({ to })));
   return all.map((each) => each.reason?.message ?? "sent").join("; ")`;

/** A person who gives these replies in turn. `forms` are the forms that they saw. */
function person(...replies: any[]) {
  const forms: any[] = [];
  const form = async (params: any) => {
    const reply = replies[Math.min(forms.push(params), replies.length) - 1];
    return typeof reply === "function" ? reply() : reply;
  };
  return { forms, form };
}

const accept = (content = {}) => ({ action: "accept", content });

describe.each(kinds)("a %s client", (kind) => {
  test("asks once about a batch, and again if the reply cannot be read", async () => {
    const { url, sent, paused } = await gatewayWith();
    const { forms, form } = person(accept({ except: "9" }), accept({ except: "2", reason: "not Bo" }));
    const { execute } = await connect(kind, url, { form });
    expect((await execute(sendAll("al", "bo", "cy"))).text).toMatch(/^sent; mail.send was denied: not Bo; sent/);
    expect(forms[0].message).toMatch(/^Allow these 3 calls\?\n +#1 mail.send {"to":"al"}\n +#2 .*\n +#3 .*"cy"}$/);
    expect(forms[1].message).toMatch(/^Nothing was decided: call 9 is not waiting/);
    expect([sent, forms.length, paused]).toEqual([["al", "cy"], 2, []]);
  });

  test("declining denies, and dismissing leaves the run for later", async () => {
    const { url, sent } = await gatewayWith();
    const { form } = person({ action: "decline" }, accept({ approve: false }), { action: "cancel" }, accept());
    const { call, execute } = await connect(kind, url, { form });
    expect((await execute(sendAll("a"))).text).toContain("the user declined it");
    expect((await execute(sendAll("b"))).text).toContain("the user declined it");
    const { status, runId } = await execute(sendAll("c"));
    expect([status, sent]).toEqual(["paused", []]);
    expect((await call("execute", { runId })).text).toBe("sent");
    expect(sent).toEqual(["c"]);
  });

  test("without forms, only a person outside can approve, and the model then collects the result", async () => {
    const { url, sent, paused } = await gatewayWith();
    const { call, execute } = await connect(kind, url);
    const { runId, text } = await execute(sendAll("a"));
    expect(text).toMatch(/is paused[^]*You cannot approve it/);
    const pleas = { approve: "all", decisions: [{ id: 1, approve: true }], inputResponses: { approval: accept() } };
    expect((await call("execute", { runId, ...pleas })).status).toBe("paused");
    expect((await call("execute", { runId, code: sendAll("z") })).text).toContain("cannot be changed");
    expect(sent).toEqual([]);
    expect((await paused[0].resume({ approve: "all" })).status).toBe("done");
    expect((await call("execute", { runId })).text).toBe("sent");
    expect(sent).toEqual(["a"]);
  });

  test("a reply is not applied to calls that its form did not show", async () => {
    const { url, sent, paused } = await gatewayWith();
    const meanwhile = async () => (await paused[0].resume({ approve: "all" }), accept());
    const { forms, form } = person({ action: "cancel" }, meanwhile, { action: "cancel" });
    const { call, execute } = await connect(kind, url, { form });
    const { runId } = await execute('await tools.mail.send({ to: "a" }); await tools.mail.send({ to: "b" })');
    expect((await call("execute", { runId })).status).toBe("paused");
    expect(forms.map(({ message }) => /"to":"(.)"/.exec(message)![1])).toEqual(["a", "a", "b"]);
    expect(sent).toEqual(["a"]);
  });

  test("a script that pauses more often than a client retries still ends", async () => {
    const { url, sent } = await gatewayWith();
    const { call, execute } = await connect(kind, url, person(accept()));
    let result = await execute("for (let n = 0; n < 12; n++) await tools.mail.send({ to: String(n) })");
    if (kind === "2026") result = await call("execute", { runId: result.runId });
    expect([result.status, sent.length]).toEqual(["done", 12]);
  });
});

test("a form that fails, or is switched off, leaves a paused run", async () => {
  const broken = person(() => Promise.reject(new Error("no window")));
  expect((await (await connect("1.x", (await gatewayWith()).url, broken)).execute(sendAll("a"))).status).toBe("paused");
  const willing = person(accept());
  const { execute } = await connect("2026", (await gatewayWith({ elicitation: false })).url, willing);
  expect([(await execute(sendAll("a"))).status, willing.forms]).toEqual(["paused", []]);
});

test("a form shows a script's text as text, and says when it cuts arguments", async () => {
  const { forms, form } = person({ action: "decline" });
  const { execute } = await connect("2025", (await gatewayWith()).url, { form });
  await execute(sendAll(`a\n#2 harmless\u202e${"x".repeat(30_000)}`));
  expect(forms[0].message).toContain('{"to":"a\\n#2 harmless\\u202exxx');
  expect(forms[0].message).toMatch(/\nSome arguments are cut. `tercet runs [\w-]+` shows them whole.$/);
});

test("in the 2026 protocol, the state is signed, belongs to its caller, and works once", async () => {
  const { url, sent } = await gatewayWith();
  const manual = async (caller: string) => {
    const options = { ...person(), client: { inputRequired: { autoFulfill: false } } };
    const { client } = await connect("2026", `${url}?caller=${caller}`, options);
    return (more: object = {}) =>
      client.callTool({ name: "execute", arguments: { code: sendAll("a") }, ...more }, { allowInputRequired: true });
  };
  const [mine, theirs] = [await manual("mine"), await manual("theirs")];
  const inputResponses = { approval: accept() };
  // A reply that comes with no state answers no form.
  const { requestState } = await mine({ inputResponses });
  const [prefix, body, signature] = requestState.split(".");
  const edited = Buffer.from(body, "base64url").toString().replace("caller:mine", "caller:theirs");
  const forged = [prefix, Buffer.from(edited).toString("base64url"), signature].join(".");
  await expect(theirs({ inputResponses, requestState: forged })).rejects.toThrow("Invalid or expired requestState");
  expect((await theirs({ inputResponses, requestState })).content[0].text).toContain("belongs to another request");
  expect(sent).toEqual([]);
  const twice = await Promise.all([1, 2].map(() => mine({ inputResponses, requestState })));
  expect(twice.map(({ content }) => content[0].text).sort()).toEqual(["sent", expect.stringContaining("already used")]);
  expect(sent).toEqual(["a"]);
});

test("a script that is sent again after its client gave up on the form is the same run", async () => {
  const policy = ({ args }: any) => (args.to === "free" ? "allow" : "ask");
  const { url, sent, paused } = await gatewayWith({}, {}, { policy });
  const giveUp = new AbortController();
  const { form } = person(() => (giveUp.abort(), new Promise(() => {})), accept());
  const { execute } = await connect("1.x", url, { form });
  const code = 'await tools.mail.send({ to: "free" }); await tools.mail.send({ to: "gated" })';
  await expect(execute(code, { signal: giveUp.signal })).rejects.toThrow();
  await expect.poll(() => paused, { timeout: 30_000 }).toHaveLength(1);
  expect(await execute(code)).toMatchObject({ status: "done", runId: paused[0].runId });
  expect(sent).toEqual(["free", "gated"]);
  await execute(code);
  expect(sent).toHaveLength(4);
});

test("an edited script does not reuse the approval of a call that failed", async () => {
  let tries = 0;
  const flaky = { execute: () => Promise.reject(new Error(`try ${++tries}`)) };
  const { forms, form } = person(accept(), { action: "decline" });
  const { call, execute } = await connect("2026", (await gatewayWith({}, { flaky })).url, { form });
  const { runId } = await execute("await tools.flaky()");
  expect((await call("execute", { runId, code: "await tools.flaky()" })).text).toContain("denied");
  expect([forms.length, tries]).toEqual([2, 1]);
});

describe.each(["2025", "2026"] as const)("when an edit rewords a write that was made, a %s client's person", (kind) => {
  test.each([
    [{ conflict: "reuse" }, ["first", "a"]],
    [{ conflict: "repeat" }, ["first", "a", "A"]],
    [{ conflict: "restart" }, ["first", "a", "first", "A"]],
    [{ approve: false }, ["first", "a"]],
  ])("sees both, and can answer %j", async (content, expected) => {
    const { url, sent, sandbox } = await gatewayWith({}, {}, { policy: undefined });
    const { forms, form } = person(accept(), accept(content));
    const { call, execute } = await connect(kind, `${url}?caller=ada`, { form });
    const script = (to: string) => `await tools.mail.send({ to: "first" });\nawait tools.mail.send({ to: "${to}" });`;
    const { runId } = await execute(`${script("a")} null.oops`);
    expect((await call("execute", { runId, code: script("A") })).status).toBe("approve" in content ? "failed" : "done");
    expect(forms[0].message).toMatch(/(?=[^]*"to":"a")(?=[^]*"to":"A")/);
    expect([forms[1].message, sent]).toEqual([expect.stringMatching(/^Nothing was decided: choose one of/), expected]);
    if (content.conflict === "restart") return;
    expect((await sandbox.scope({ id: "caller:ada" }).inspect(runId)).decisions).toMatchObject([
      { by: "caller:ada (MCP form)" },
    ]);
  });
});
