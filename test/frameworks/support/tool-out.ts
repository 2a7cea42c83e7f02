// What holds for the sandbox as a tool of any framework.
//
// `converse(model)` begins a conversation, and gives `send(scope, options, signal)`. That runs the framework's loop from the
// first message, and gives `facts`, the data of each result. If the framework stopped to ask, it also gives `answer(scope,
// options, approved)`, which goes on from saved state with a new tool.
import { sqliteJournal } from "@tercet/core";
import { expect, test, vi } from "vitest";
import { png } from "../../support/openai-server.js";
import { latch, open, readOnly, scratch } from "../../support/sandbox.js";
import { followUp, scriptedModel } from "./model.js";

/** `restart` gives the same scope in a new sandbox, which has only the journal. */
export async function shop() {
  const folder = scratch();
  const state = { writes: [], entered: latch(), stopped: latch() };
  const definitions = {
    note: { description: "Leaves a note.", execute: () => state.writes.push("note") && "noted" },
    pay: { needsApproval: true, execute: ({ to }) => state.writes.push(`pay ${to}`) && `paid ${to}` },
    chart: { annotations: readOnly, execute: (_, { blobs }) => blobs.put(png, "image/png") },
    wait: {
      annotations: readOnly,
      execute(_, { signal }) {
        state.entered.resolve();
        signal.addEventListener("abort", state.stopped.resolve);
        return state.stopped;
      },
    },
  };
  let sandbox;
  async function restart() {
    await sandbox?.close();
    sandbox = await open(definitions, { journal: sqliteJournal(folder) });
    return (state.scope = sandbox.scope({ id: folder }));
  }
  await restart();
  return Object.assign(state, { restart });
}

export const noteThenPay = { code: 'await tools.note(); return await tools.pay({ to: "ann" })' };

export function testToolOut(converse, { images = true } = {}) {
  test("the model sees the stubs and the report, events have the call's id, and the result has its run as data", async () => {
    const { scope } = await shop();
    const model = await scriptedModel({ code: "await tools.note()" });
    const events = [];
    const { facts } = await converse(model)(scope, { onEvent: (event) => events.push(event) });
    const [{ runId, metadata }] = await scope.runs();
    expect(JSON.stringify(model.seen[0].body.tools)).toMatch(/Leaves a note.*"code".*"runId"/);
    expect(model.results).toEqual(["noted"]);
    expect(facts).toMatchObject([{ runId, status: "done", awaiting: [] }]);
    expect(events.map(({ type, toolCallId }) => [type, toolCallId])).toEqual(
      ["start", "call", "call"].map((type) => [type, model.ids[0]]),
    );
    expect(metadata.toolCallId).toBe(model.ids[0]);
    expect(JSON.stringify(model.seen[1].body)).not.toContain(runId);
  });

  test("the model fixes a failed run, and no write is repeated", async () => {
    const { scope, writes } = await shop();
    const model = await scriptedModel({ code: "(await tools.note()).a.b" }, async () => ({
      code: "await tools.note()",
      runId: (await scope.runs())[0].runId,
    }));
    const { facts } = await converse(model)(scope, {});
    expect(facts.map(({ status }) => status)).toEqual(["failed", "done"]);
    expect(model.results[0]).toContain(facts[0].runId);
    expect(writes).toEqual(["note"]);
  });

  test("the model is told of input that is wrong, and the loop goes on", async () => {
    const { scope } = await shop();
    const model = await scriptedModel({ script: "1" }, { code: "", runId: "absent" }, { code: "6 * 7", runId: "" });
    await converse(model)(scope, {});
    expect(model.results).toEqual([expect.stringContaining("code"), expect.stringContaining("absent"), "42"]);
  });

  test("the model collects the result of a paused run that was approved elsewhere", async () => {
    const { scope, writes } = await shop();
    const model = await scriptedModel(noteThenPay, followUp, async (text) => {
      await scope.resume(followUp(text).runId, { approve: "all" });
      return followUp(text);
    });
    const { facts } = await converse(model)(scope, {});
    const paused = { status: "paused", awaiting: [{ tool: "pay", args: { to: "ann" } }] };
    expect(facts).toMatchObject([paused, paused, { status: "done", runId: facts[0].runId }]);
    expect([model.results[2], writes]).toEqual(["paid ann", ["note", "pay ann"]]);
  });

  test("once the model has collected a result, the same script is a new run", async () => {
    const { scope } = await shop();
    const approve = async (text) => (await scope.resume(followUp(text).runId, { approve: "all" })) && followUp(text);
    const { facts } = await converse(await scriptedModel(noteThenPay, approve, noteThenPay))(scope, {});
    expect(facts.map(({ status }) => status)).toEqual(["paused", "done", "paused"]);
  });

  test("a request that is sent again after a restart joins its run", async () => {
    const { scope, restart, writes } = await shop();
    const model = await scriptedModel({ code: "await tools.note()" });
    const first = await converse(model)(scope, {});
    const second = await converse(model)(await restart(), {});
    expect([second.facts[0].runId, writes]).toEqual([first.facts[0].runId, ["note"]]);
  });

  test("equal calls in one reply are several runs", async () => {
    const { scope, writes } = await shop();
    const call = { code: "await tools.note()" };
    await converse(await scriptedModel([call, call]))(scope, {});
    expect(writes).toEqual(["note", "note"]);
  });

  test("the framework's abort signal reaches the tool that the script waits for", async () => {
    const { scope, entered, stopped } = await shop();
    const stop = new AbortController();
    const sent = converse(await scriptedModel({ code: "await tools.wait()" }))(scope, {}, stop.signal).catch(() => {});
    await entered;
    stop.abort();
    await Promise.all([stopped, sent]);
    await vi.waitFor(async () => expect(await scope.runs()).toMatchObject([{ status: "failed" }]), 30_000);
  });

  test.runIf(images)("the model gets the image that a script showed", async () => {
    const model = await scriptedModel({ code: "image(await tools.chart())" });
    await converse(model)((await shop()).scope, {});
    const data = png.toString("base64");
    const sent = JSON.stringify(model.seen[1].body);
    expect(
      [`"data:image/png;base64,${data}"`, `"image/png","data":"${data}"`].some((form) => sent.includes(form)),
    ).toBe(true);
  });
}

const asking = { approval: true };

/** `asksAgain` frameworks can stop twice in one call. `resumesOnDenial` ones call the tool after a denial too. */
export function testApprovalStep(converse, { asksAgain, resumesOnDenial }) {
  test("a script that needs no approval runs once, unasked", async () => {
    const { scope, writes } = await shop();
    const model = await scriptedModel({ code: "await tools.note()" });
    const { answer, facts } = await converse(model)(scope, asking);
    expect([answer, facts[0].status, model.results, writes]).toEqual([undefined, "done", ["noted"], ["note"]]);
  });

  test("a pause is put to the framework's approval step, and approved after a restart", async () => {
    const { scope, restart, writes } = await shop();
    const model = await scriptedModel(noteThenPay);
    const { answer } = await converse(model)(scope, asking);
    expect([model.seen.length, writes]).toEqual([1, ["note"]]);
    const later = await restart();
    const { facts } = await answer(later, asking, true);
    expect([model.results, writes]).toEqual([["paid ann"], ["note", "pay ann"]]);
    const { decisions } = await later.inspect(facts.at(-1).runId);
    expect(decisions).toMatchObject([{ approve: true, by: expect.stringContaining(model.ids[0]) }]);
  });

  test("an approval counts for one pause, and the next is asked about", async () => {
    const { scope, writes } = await shop();
    const twice = { code: 'await tools.pay({ to: "ann" }); return await tools.pay({ to: "bob" })' };
    const model = await scriptedModel(twice, ...(asksAgain ? [] : [followUp]));
    const first = await converse(model)(scope, asking);
    const second = await first.answer(scope, asking, true);
    expect(writes).toEqual(["pay ann"]);
    await second.answer(scope, asking, true);
    expect([model.results.at(-1), writes]).toEqual(["paid bob", ["pay ann", "pay bob"]]);
  });

  test("an approval does not count for a later pause, after someone decided elsewhere", async () => {
    const { scope, writes } = await shop();
    const model = await scriptedModel({ code: 'await tools.pay({ to: "ann" }); await tools.pay({ to: "bob" })' });
    const { answer } = await converse(model)(scope, asking);
    await scope.resume((await scope.runs())[0].runId, { approve: "all" });
    await answer(scope, asking, true);
    expect(writes).toEqual(["pay ann"]);
  });

  test("of two calls in one reply, only the one that pauses is asked about", async () => {
    const { scope, writes } = await shop();
    const calls = [{ code: "await tools.note()" }, { code: 'await tools.pay({ to: "ann" })' }];
    const model = await scriptedModel(calls, (text) => (text.includes("is paused") ? followUp(text) : []));
    const { answer } = await converse(model)(scope, asking);
    await answer(scope, asking, true);
    expect(writes).toEqual(["note", "pay ann"]);
    expect(model.results).toEqual(expect.arrayContaining(["noted", "paid ann"]));
  });

  test("equal calls in one reply are each approved and made", async () => {
    const { scope, writes } = await shop();
    const pay = { code: 'await tools.pay({ to: "ann" })' };
    const askAbout = (index) => () =>
      model.results[index].includes("is paused") ? followUp(model.results[index]) : [];
    const model = await scriptedModel([pay, pay], askAbout(0), askAbout(1));
    let turn = await converse(model)(scope, asking);
    while (turn.answer) turn = await turn.answer(scope, asking, true);
    expect(writes).toEqual(["pay ann", "pay ann"]);
  });

  test("the model cannot approve a run by itself", async () => {
    const { scope, writes } = await shop();
    const { runId } = await scope.run('await tools.pay({ to: "ann" })');
    const model = await scriptedModel({ code: "", runId, approval: "yes", resumeData: { approved: true } });
    await converse(model)(scope, asking);
    expect([writes, await scope.runs()]).toMatchObject([[], [{ status: "paused" }]]);
  });

  test("after a denial, the model learns of the writes that were made before it can repeat them", async () => {
    const { scope, restart, writes } = await shop();
    const model = await scriptedModel(noteThenPay, ...(resumesOnDenial ? [] : [{ code: "await tools.note()" }]));
    const { answer } = await converse(model)(scope, asking);
    const later = await restart();
    await answer(later, asking, false);
    expect(model.results.at(-1)).toMatch(/denied[^]*note/);
    expect([writes, await later.runs()]).toMatchObject([["note"], [{ status: "failed" }]]);
  });

  test.skipIf(resumesOnDenial)("a denied script that wrote nothing is asked about anew", async () => {
    const { scope, writes } = await shop();
    const pay = { code: 'await tools.pay({ to: "ann" })' };
    const first = await converse(await scriptedModel(pay, pay))(scope, asking);
    const second = await first.answer(scope, asking, false);
    expect(writes).toEqual([]);
    await second.answer(scope, asking, true);
    expect([writes, await scope.runs({ status: "paused" })]).toEqual([["pay ann"], []]);
  });

  test("the abort signal stops a script before its first pause", async () => {
    const { scope, entered, stopped } = await shop();
    const stop = new AbortController();
    const model = await scriptedModel({ code: "await tools.wait()" });
    const sent = converse(model)(scope, asking, stop.signal).catch(() => {});
    await entered;
    stop.abort();
    await Promise.all([stopped, sent]);
    await vi.waitFor(async () => expect(await scope.runs()).toMatchObject([{ status: "failed" }]), 30_000);
  });
}
