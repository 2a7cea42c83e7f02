// Plays one plan: a model that edits, a person who decides, a client that resends, and whatever goes wrong meanwhile.
import { setImmediate as turn } from "node:timers/promises";
import { holdTimers, Host, timeLimitMs } from "./host.js";
import { callOf, objectsIn, Oracle } from "./oracle.js";
import { edited, numbered, sourceOf } from "./script.js";
import { callText, World } from "./world.js";

const maxRequests = 16;
/** How often the model mends a failed script once the plan's edits are used up. */
const maxMends = 4;
const hangMs = 20_000;

const failures = {
  refusal: () => Object.assign(new Error("refused"), { status: 409 }),
  "cut connection": () => Object.assign(new Error("socket hang up"), { code: "ECONNRESET" }),
  "tool timeout": () => new DOMException("The operation timed out", "TimeoutError"),
};

/** The first release marks a conflict only in its words. */
const isConflict = ({ earlier, reason }) => earlier !== undefined || /earlier version/.test(reason);

class History {
  world = new World();
  stored = {};
  #counts = { call: 0, record: 0 };
  runId;
  /** What happened, for a person to read. */
  trace = [];
  /** The kinds of thing that happened, to be counted. */
  events = new Set();
  #build;
  #plan;
  #timers;
  #host;
  #ids = { next: 1 };
  #edits;
  #mends = 0;
  #choice = 0;
  #refuses;
  /** Those of the calls whose results the evidence has shown. */
  #receipts = new Set();
  #schema = "original";
  /** The request in flight, the means to cancel it, and its answers to come. */
  #sending;

  constructor(build, plan, timers) {
    this.#build = build;
    this.#plan = plan;
    this.#timers = timers;
    this.#edits = [...plan.edits];
    this.#refuses = plan.refuses;
    this.disk = build.tercet.memoryJournal();
    this.oracle = new Oracle(this.world, plan.asks);
  }

  async play() {
    this.oracle.steps = numbered(this.#plan.steps, this.#ids);
    let request = { source: sourceOf(this.oracle.steps), first: true };
    for (let count = 0; request && count < maxRequests && !this.oracle.isSpoilt; count++) {
      if (!this.#host?.alive) await this.#start();
      const result = await this.#send(request);
      const interlude = this.#plan.interludes[count] ?? {};
      if (result) await this.#judge(result);
      if (interlude.otherRunStores) this.#storeFromAnotherRun();
      if (interlude.restart && this.#host.alive) this.crash({ kind: "restart" });
      if (interlude.schema && !this.#host.alive) this.#note(`schema: ${(this.#schema = interlude.schema)}`);
      const unanswered = result === undefined || result.fault?.code === "journal_full";
      if (unanswered || interlude.answerLost) request = this.#again(request, unanswered);
      else request = this.#next(result, interlude);
    }
    await this.#host.sandbox.close();
  }

  mishapOn(on) {
    const at = this.#counts[on]++;
    const mishap = this.#plan.mishaps.find((each) => each.on === on && each.at === at);
    if (mishap) this.#note(mishap.kind, `${mishap.after ? "after" : "before"} ${on} ${at}`);
    return mishap;
  }

  crash({ kind }) {
    if (kind === "restart") this.#note(kind);
    this.#host.die(kind === "power loss");
  }

  #note(event, detail) {
    this.events.add(event);
    this.trace.push(detail === undefined ? event : `${event}: ${detail}`);
  }

  #choose(count) {
    const { choices } = this.#plan;
    return choices[this.#choice++ % choices.length] % count;
  }

  async #start() {
    await this.#host?.sandbox.close();
    this.#host = new Host(this);
    await this.#host.open(this.#build.tercet, this.#build.runtime, this.#schema, this.#plan.asks);
  }

  /** Undefined if the process dies first. */
  async #send(request) {
    const host = this.#host;
    const { first, source, ...options } = request;
    this.trace.push(`${first ? "run" : "resume"} ${JSON.stringify(options)}${source ? `\n${source}` : ""}`);
    const controller = new AbortController();
    const { signal } = controller;
    const answers = [];
    let open = 0;
    const send = () => {
      open++;
      const answer = first
        ? host.sandbox.run(source, { signal, ...(this.#build.hasKeys && { key: "request" }) })
        : host.sandbox.resume(this.runId, { signal, ...options, ...(source && { source }) });
      answer.then(
        (result) => answers.push({ result }),
        (error) => answers.push({ error }),
      );
    };
    this.#sending = { controller, resend: first ? send : () => {} };
    send();
    for (const deadline = Date.now() + hangMs; host.alive && answers.length < open;) {
      // Twice, because the sandbox may itself wait for one turn.
      await turn();
      await turn();
      if (!host.alive) break;
      if (host.pending.length > 0 && answers.length < open)
        this.#deliver(host.pending.splice(this.#choose(host.pending.length), 1)[0]);
      else this.#timers.fire(0, timeLimitMs / 2);
      if (Date.now() > deadline) return void this.oracle.report("no answer", `within ${hangMs} ms`);
    }
    this.#abandonCalls();
    if (!host.alive) return undefined;
    const { result, error } = answers.at(-1);
    if (error && error.code !== "journal_full") this.oracle.report("request rejected", error.stack);
    return result;
  }

  /** Nobody waits for these calls any more. Each may or may not have reached the world. */
  #abandonCalls() {
    for (const { call } of this.#host.pending.splice(0)) if (this.#choose(2) === 1) this.#apply(call);
  }

  /** Undefined if the tool refuses. */
  #apply(call) {
    const { step, key, value } = call.args;
    if (value?.endsWith("bad")) return undefined;
    if (call.tool !== "get" && this.#refuses?.step === step && this.#refuses?.key === key && key)
      return (this.#refuses = undefined);
    const earlier = this.world.earlier(call);
    if (earlier) return earlier.result;
    if (call.tool !== "get") this.oracle.writing(call);
    this.trace.push(`  ${this.world.log.length}: ${callText(call)}`);
    return this.world.apply(call);
  }

  #deliver({ call, resolve, reject }) {
    const mishap = this.mishapOn("call");
    const kind = mishap?.kind;
    if (kind === "resend") this.#sending.resend();
    if (kind === undefined || kind === "resend") {
      const result = this.#apply(call);
      return result ? resolve({ ...result }) : reject(failures.refusal());
    }
    // A tool that has done a call's work does not refuse it.
    if (kind === "refusal" && this.world.earlier(call)) return resolve({ ...this.world.earlier(call).result });
    if (mishap.after && kind !== "refusal") this.#apply(call);
    if (kind in failures) return reject(failures[kind]());
    this.#abandonCalls();
    if (kind === "cancel") this.#sending.controller.abort();
    else if (kind === "time limit") this.#timers.fire(timeLimitMs / 2, timeLimitMs);
    else this.crash(mishap);
  }

  async #judge(result) {
    this.#note(
      `ended ${result.fault?.code ?? result.status}`,
      result.fault?.message ?? result.warnings.map(({ code }) => code).join(),
    );
    const evidence = await this.#host.sandbox.inspect(result.runId);
    this.oracle.checkEvidence(evidence);
    for (const { receipt } of objectsIn(evidence)) this.#receipts.add(receipt);
    if (result.warnings.some(({ code }) => code === "store_conflict")) this.oracle.decidedStore();
    if (result.status === "done") await this.oracle.checkDone(result, this.stored.list ?? []);
    if (result.status === "paused" && this.#plan.free) this.oracle.report("needless question", result.report);
  }

  #storeFromAnotherRun() {
    const item = `other${this.oracle.storedByOthers.length}`;
    this.oracle.storedByOthers.push(item);
    this.stored.list = [...(this.stored.list ?? []), item];
    this.#note("another run stores", item);
  }

  /** The client has no answer. After a crash or a full disk it may also just ask for the run. */
  #again(request, stopped) {
    const isEdit = request.source !== undefined && !request.first;
    if (request.restart || (stopped && !isEdit && this.#choose(2) === 0)) return {};
    this.#note("request sent again");
    return request;
  }

  #next(result, { editsWhilePaused }) {
    if (result.status === "paused" && !(editsWhilePaused && this.#edits.length > 0))
      return this.#decide(result.awaiting);
    const edit = this.#edits.shift() ?? (result.status === "failed" && this.#mends++ < maxMends && { kind: "mend" });
    if (!edit) return undefined;
    this.#note(`edit: ${edit.kind}`);
    this.oracle.steps = edited(this.oracle.steps, edit, this.#ids);
    return { source: sourceOf(this.oracle.steps) };
  }

  #decide(awaiting) {
    if (awaiting.some(({ earlier }) => earlier) && this.#choose(4) === 3) {
      this.#note("decision: restart");
      this.oracle.restarted();
      // No write from before the restart can be one whose outcome is asked about after it.
      for (const { result } of this.world.writes) this.#receipts.add(result.receipt);
      return { restart: true };
    }
    const receipts = new Set(this.#receipts);
    // Some calls may be left waiting.
    const decided = awaiting.filter((_, index) => index === 0 || this.#choose(6) < 5);
    return { decisions: decided.map((record) => ({ id: record.id, ...this.#decision(record, receipts) })) };
  }

  #decision(record, receipts) {
    const call = callOf(record);
    const { earlier } = record;
    if (record.path === "store") {
      this.#note("decision: go on from the store");
      this.oracle.decidedStore();
      return { approve: true };
    }
    if (record.status === "unknown") {
      // The person looks at the world, and tells the truth.
      const made = this.world.writes.find(
        (write) => callText(write) === callText(call) && !receipts.has(write.result.receipt),
      );
      if (made) {
        this.#note("decision: it went through", callText(call));
        receipts.add(made.result.receipt);
        if (isConflict(record)) this.oracle.decidedConflict(call, "reuse");
        return { result: made.result };
      }
    }
    const canReuse = earlier?.tool === record.tool && earlier.status === "ok";
    const verdict = ["approve", "approve", canReuse ? "reuse" : "approve", "deny"][this.#choose(4)];
    this.#note(`decision: ${verdict}${isConflict(record) ? " in a conflict" : ""}`, callText(call));
    if (isConflict(record)) this.oracle.decidedConflict(call, verdict, earlier && callOf(earlier));
    if (verdict === "approve") this.oracle.approved(call);
    return verdict === "reuse" ? { reuse: true } : { approve: verdict === "approve" };
  }
}

/** `tercet` is the module of any build. */
export async function loadBuild(tercet) {
  const runtime = tercet.quickjs();
  const sandbox = await tercet.createSandbox({ runtime, isolation: "inline" });
  // The first release has no request keys, so a client of it can only send the script again.
  const hasKeys = await sandbox.run("1", { key: "request" }).then(
    () => true,
    () => false,
  );
  await sandbox.close();
  return { tercet, runtime, hasKeys };
}

/** Gives the breaches of the rule, if any, with what happened. */
export async function play(build, plan) {
  const timers = holdTimers();
  const history = new History(build, plan, timers);
  try {
    await history.play();
  } catch (error) {
    history.oracle.report("request rejected", error.stack);
  } finally {
    timers.restore();
  }
  return { faults: history.oracle.faults, trace: history.trace, events: history.events };
}
