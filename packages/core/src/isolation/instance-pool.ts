import { decode, encode } from "../abi/codec.js";
import { isPrepare, isWaiting } from "../abi/kinds.js";
import { type Fault, faultOf, messageOf, TercetError } from "../fault.js";
import type { Engine, GuestHost, GuestModule, Machine, Range, Runtime } from "../guest/runtime.js";
import { type Awaitable, copyBytes } from "../value.js";
import { type Budget, emitOverhead, type Reply } from "../guest-port.js";
import { changes, reset, restore, type Snapshot, snapshot, stackRanOut, usedEnd } from "./snapshot.js";

/** Waiting guests past this many are parked, so that their machines can serve others. */
const maxMachines = 16;
/** A guest that grew by more keeps its machine while it waits: copying it at each turn would cost more. */
const maxParkedBytes = 4 << 20;
/** Memory never shrinks, so a machine is not used again if the spare ones would together have grown by more. */
const maxSpareBytes = 48 << 20;

/** Holds one message to its budget. */
class StepBudget implements GuestHost {
  readonly emitted: Uint8Array[] = [];
  private readonly deadline: number;
  private readonly budget: Budget;
  private readonly cancelled: () => boolean;
  private outputLeft: number;

  constructor(budget: Budget, cancelled: () => boolean) {
    this.budget = budget;
    this.cancelled = cancelled;
    this.deadline = performance.now() + budget.timeMs;
    this.outputLeft = budget.outputBytes;
  }

  interrupt(): void {
    if (performance.now() >= this.deadline || this.cancelled()) throw new TercetError("timeout", "the time is up");
  }

  reserve(bytes: number): void {
    if (bytes <= this.budget.memoryBytes) return;
    const hint = "keep less data at once, and look for a loop that never stops adding";
    const message = `the script needs more than its ${this.budget.memoryBytes} bytes of memory`;
    throw new TercetError("out_of_memory", message, { hint });
  }

  emit(message: Uint8Array): void {
    this.outputLeft -= message.length + emitOverhead;
    if (this.outputLeft >= 0) return void this.emitted.push(new Uint8Array(message));
    const hint = "print a summary, not every item";
    throw new TercetError("limit", "the script printed or stored more than limits.maxOutputBytes allows", { hint });
  }
}

/** The guests of one engine on one thread: a few machines, and the parked memory of the guests that have none. */
export class InstancePool {
  readonly hash: string;
  private readonly engine: Engine;
  private readonly base: Snapshot;
  private readonly stack: Range;
  private readonly clean: Machine[] = [];
  private readonly dirty: Machine[] = [];
  /** The waiting guests that have a machine, in the order in which they got it. */
  private readonly active = new Map<number, Machine>();
  private readonly parked = new Map<number, Snapshot>();
  /** The most that each machine has held beyond the snapshot. */
  private readonly growth = new WeakMap<Machine, number>();
  private adding: Promise<void> | undefined;

  static async load(guest: Runtime["guest"]): Promise<InstancePool> {
    const module = (await (guest.module?.() ??
      import(/* @vite-ignore */ /* webpackIgnore: true */ guest.url))) as GuestModule;
    const engine = await module.load(guest.options);
    const machine = await engine.instantiate();
    machine.boot();
    return new InstancePool(engine, machine);
  }

  private constructor(engine: Engine, booted: Machine) {
    this.engine = engine;
    this.hash = engine.hash;
    this.base = snapshot(booted);
    this.stack = booted.stack();
    this.dirty.push(booted);
  }

  send(id: number, message: Uint8Array, budget: Budget, cancelled: () => boolean): Awaitable<Reply> {
    const preparing = isPrepare(message);
    if (preparing && this.engine.prepare) return this.prepare(message);
    const machine = this.active.get(id) ?? this.activate(id);
    if (machine === undefined) return this.addMachine().then(() => this.send(id, message, budget, cancelled));
    const reply = this.step(machine, message, new StepBudget(budget, cancelled), budget.messageBytes);
    // A machine that has failed is not used again.
    if (reply.bytes === undefined) this.active.delete(id);
    else if (preparing || !isWaiting(reply.bytes)) this.drop(id);
    return reply;
  }

  drop(id: number): void {
    const machine = this.active.get(id);
    this.active.delete(id);
    this.parked.delete(id);
    if (machine !== undefined) this.release(machine);
  }

  /** Does now, while nobody waits, the wiping that the next start would otherwise do. */
  wipeSpares(): void {
    for (let machine; (machine = this.dirty.pop());) {
      reset(machine, this.base);
      this.clean.push(machine);
    }
  }

  private step(machine: Machine, message: Uint8Array, host: StepBudget, maxBytes: number): Reply {
    const { emitted } = host;
    let reply: Uint8Array;
    try {
      reply = machine.send(message, host);
    } catch (error) {
      const fault = this.faultFrom(error, machine);
      const { line } = Object(error) as { line?: unknown };
      return { emitted, fault: typeof line === "number" && line > 0 ? { ...fault, line } : fault };
    }
    if (reply.length > maxBytes) {
      const text = `the script sent ${reply.length} bytes at once; limits.maxMessageBytes is ${maxBytes}`;
      return { emitted, fault: { code: "limit", message: text, hint: "return or pass less, or pass a blob handle" } };
    }
    return { emitted, bytes: copyBytes(reply, 0, reply.length) };
  }

  private prepare(message: Uint8Array): Awaitable<Reply> {
    const [, source, off] = decode(message) as [0, string, string[]];
    const done = (prepared: unknown): Reply => ({ emitted: [], bytes: encode(prepared) });
    const failed = (error: unknown): Reply => ({ emitted: [], fault: this.faultFrom(error) });
    try {
      const prepared = this.engine.prepare!(source, off);
      return prepared instanceof Promise ? prepared.then(done).catch(failed) : done(prepared);
    } catch (error) {
      return failed(error);
    }
  }

  /** Puts the guest into a machine. Undefined if another machine is needed. */
  private activate(id: number): Machine | undefined {
    if (this.clean.length + this.dirty.length === 0 && this.active.size >= maxMachines) this.parkOne();
    if (this.clean.length === 0) this.wipeSpares();
    const machine = this.clean.pop();
    if (machine === undefined) return undefined;
    const saved = this.parked.get(id);
    if (saved !== undefined) restore(machine, saved);
    this.parked.delete(id);
    this.active.set(id, machine);
    return machine;
  }

  private parkOne(): void {
    for (const [id, machine] of this.active) {
      if (usedEnd(machine) - this.base.end > maxParkedBytes) continue;
      this.parked.set(id, changes(machine, this.base));
      this.active.delete(id);
      this.dirty.push(machine);
      return;
    }
  }

  private addMachine(): Promise<void> {
    return (this.adding ??= Promise.resolve(this.engine.instantiate())
      .then((machine) => {
        restore(machine, this.base);
        this.clean.push(machine);
      })
      .finally(() => (this.adding = undefined)));
  }

  private release(machine: Machine): void {
    this.growth.set(machine, Math.max(this.growth.get(machine) ?? 0, usedEnd(machine) - this.base.end));
    const spare = [machine, ...this.clean, ...this.dirty];
    const grown = spare.reduce((sum, each) => sum + (this.growth.get(each) ?? 0), 0);
    if (spare.length <= maxMachines && grown <= maxSpareBytes) this.dirty.push(machine);
  }

  private faultFrom(error: unknown, machine?: Machine): Fault {
    if (error instanceof TercetError) return faultOf(error, "runtime");
    const message = messageOf(error);
    if (/call stack|too much recursion/i.test(message) || (machine !== undefined && stackRanOut(machine, this.stack))) {
      const hint = "check that the recursion ends, or use a loop";
      return { code: "stack_overflow", message: "the script recurses or nests too deeply", hint };
    }
    return { code: "runtime", message: `the guest stopped: ${message}` };
  }
}
