import { platform } from "#platform";
import { isPrepare, isWaiting } from "../abi/kinds.js";
import { type Fault, TercetError } from "../fault.js";
import type { Budget, Guest, Isolation, Reply } from "../guest-port.js";
import { after, beginLoading, scriptTime } from "../timing.js";
import type { Channel, ChannelListener, ThreadReply, ThreadRequest } from "./thread.js";

/** Once a step has run this long, the guests behind it move to another thread. */
const longStepMs = 40;
/** A thread that has not ended a step this long after its time was up is killed. */
const graceMs = 250;
/** Threads beyond the first end after this long without guests. */
const idleMs = 5_000;
/** The most threads that there can be when long steps hold the others. */
const maxThreads = 32;
/** A step is tried again when its thread dies, but it may be the cause. */
const maxCrashes = 3;

const timeUp: Fault = { code: "timeout", message: "the time is up" };

/** A guest, as the pool sees it. `past` is every message so far, from which any thread can rebuild the guest. */
type PooledGuest = { id: number; past: Uint8Array[]; thread?: Thread; job?: Job };

/** One message on its way to a thread. `deadline` is in `scriptTime`, and 0 means that its guest was stopped. */
type Job = {
  guest: PooledGuest;
  message: Uint8Array;
  budget: Budget;
  deadline: number;
  crashes: number;
  reply?: Reply;
  resolve?: (reply: Reply) => void;
};

type Thread = {
  channel: Channel;
  state: "starting" | "idle" | "busy" | "long" | "dead";
  current?: Job;
  queue: Job[];
  drops: number[];
  guestCount: number;
  timer?: ReturnType<typeof setTimeout>;
  /** Set while a step waits for this thread to load. */
  endLoading?: () => void;
};

function setLoading(thread: Thread, loading: boolean): void {
  if (loading) return void (thread.endLoading ??= beginLoading());
  thread.endLoading?.();
  thread.endLoading = undefined;
}

/** Guests in workers or child processes, many to a thread. Each thread takes one step at a time. */
export class Pool implements Isolation {
  private readonly connect: (listener: ChannelListener) => Channel;
  private readonly usualThreads: number;
  private readonly threads: Thread[] = [];
  private readonly exits = new Set<Promise<void>>();
  private readonly loaded: Promise<string>;
  private onLoad!: { resolve(hash: string): void; reject(error: Error): void };
  private lastId = 0;
  private closed = false;

  /** `usualThreads` are started for throughput. */
  constructor(connect: Pool["connect"], usualThreads: number) {
    this.connect = connect;
    this.usualThreads = usualThreads;
    this.loaded = new Promise((resolve, reject) => (this.onLoad = { resolve, reject }));
    this.loaded.catch(() => {});
    this.spawn();
  }

  ready(): Promise<string> {
    const keepAlive = setInterval(() => {}, 60_000);
    return this.loaded.finally(() => clearInterval(keepAlive));
  }

  open(): Guest {
    const guest: PooledGuest = { id: ++this.lastId, past: [] };
    return {
      send: (message, budget) => {
        const job: Job = { guest, message, budget, deadline: scriptTime() + budget.timeMs, crashes: 0 };
        guest.job = job;
        this.route(job);
        return job.reply ?? new Promise((resolve) => (job.resolve = resolve));
      },
      stop: () => this.stop(guest),
    };
  }

  async close(): Promise<void> {
    this.closed = true;
    this.onLoad.reject(new TercetError("closed", "the sandbox is closed"));
    while (this.threads[0] !== undefined) this.endThread(this.threads[0], timeUp);
    await Promise.all(this.exits);
  }

  private spawn(): Thread {
    const died = (reason: string): void => {
      if (thread.state === "dead") return;
      const fault = { code: "runtime", message: `the guest stopped: ${reason}` };
      if (thread.state === "starting")
        this.onLoad.reject(new TercetError("usage", `the runtime did not load: ${reason}`));
      const blamed = thread.state === "starting" ? thread.queue : [thread.current];
      for (const job of blamed) if (job !== undefined) job.crashes++;
      this.endThread(thread, fault, true);
    };
    const channel = this.connect({
      status: (status) => {
        if ("error" in status) return died(status.error);
        if (thread.state === "dead") return;
        if ("loading" in status) return setLoading(thread, status.loading);
        setLoading(thread, false);
        this.onLoad.resolve(status.hash);
        thread.state = "idle";
        this.dispatch(thread);
      },
      replied: (reply) => {
        if (thread.state === "dead") return;
        this.complete(thread, reply);
        this.dispatch(thread);
      },
      died,
    });
    const thread: Thread = { channel, state: "starting", queue: [], drops: [], guestCount: 0 };
    this.threads.push(thread);
    return thread;
  }

  private route(job: Job): void {
    if (this.closed) return this.finish(job, { emitted: [], fault: timeUp });
    const home = job.guest.thread;
    const thread = home !== undefined && home.state !== "long" && home.state !== "dead" ? home : this.choose();
    thread.queue.push(job);
    if (thread.state === "starting") setLoading(thread, true);
    this.dispatch(thread);
  }

  private choose(): Thread {
    let best: Thread | undefined;
    let usable = 0;
    for (const thread of this.threads) {
      if (thread.state === "idle") return thread;
      if (thread.state === "long") continue;
      usable++;
      if (best === undefined || thread.queue.length < best.queue.length) best = thread;
    }
    if (usable < this.usualThreads && this.threads.length < maxThreads) {
      const fresh = this.spawn();
      return best ?? fresh;
    }
    return best ?? this.threads.reduce((a, b) => (b.queue.length < a.queue.length ? b : a));
  }

  private dispatch(thread: Thread): void {
    while (thread.state === "idle") {
      const job = thread.queue.shift();
      if (job === undefined && thread.drops.length === 0) return this.endIfIdle(thread);
      clearTimeout(thread.timer);
      thread.timer = undefined;
      thread.state = "busy";
      thread.current = job;
      const reply = thread.channel.ask(this.request(thread, job));
      if (reply !== undefined) this.complete(thread, reply);
      else thread.timer = setTimeout(() => this.markLong(thread), longStepMs);
    }
  }

  private request(thread: Thread, job: Job | undefined): ThreadRequest {
    const { drops } = thread;
    thread.drops = [];
    if (job === undefined) return [drops, 0, [], 0, 0, 0, 0];
    const { guest, message } = job;
    let messages = [message];
    if (guest.thread !== thread) {
      this.detach(guest);
      guest.thread = thread;
      thread.guestCount++;
      messages = [...guest.past, message];
    }
    const { memoryBytes, outputBytes, messageBytes } = job.budget;
    return [drops, guest.id, messages, job.deadline - scriptTime(), memoryBytes, outputBytes, messageBytes];
  }

  private complete(thread: Thread, [emitted, bytes, fault]: ThreadReply): void {
    const job = thread.current;
    clearTimeout(thread.timer);
    thread.timer = thread.current = undefined;
    thread.state = "idle";
    if (job === undefined) return;
    if (bytes !== null && !isPrepare(job.message) && isWaiting(bytes)) {
      job.guest.past.push(job.message);
      if (job.deadline === 0) this.detach(job.guest);
    } else {
      // The thread has let the guest go by itself.
      thread.guestCount--;
      job.guest.thread = undefined;
    }
    this.finish(job, { emitted, bytes: bytes ?? undefined, fault: fault ?? undefined });
  }

  private finish(job: Job, reply: Reply): void {
    job.guest.job = undefined;
    job.reply = reply;
    job.resolve?.(reply);
  }

  /** It may be the host that was slow, so a reply that is already waiting is let in first. */
  private markLong(thread: Thread): void {
    const { timer } = thread;
    void platform.breathe().then(() => {
      if (thread.timer !== timer || thread.state !== "busy") return;
      thread.state = "long";
      this.killAt(thread, thread.current?.deadline ?? Infinity);
      for (const job of thread.queue.splice(0)) this.route(job);
    });
  }

  private killAt(thread: Thread, deadline: number): void {
    clearTimeout(thread.timer);
    thread.timer = after(Math.max(0, deadline - scriptTime()) + graceMs, () =>
      scriptTime() < deadline ? this.killAt(thread, deadline) : this.endThread(thread, timeUp),
    );
  }

  private endIfIdle(thread: Thread): void {
    if (thread.guestCount > 0 || this.threads.length === 1 || thread.timer !== undefined) return;
    thread.timer = setTimeout(() => {
      thread.timer = undefined;
      if (this.threads.length > 1) this.endThread(thread, timeUp);
    }, idleMs);
    thread.timer.unref?.();
  }

  /** Ends a thread. Its other guests go on elsewhere; after a crash, so does the current one. */
  private endThread(thread: Thread, fault: Fault, crash = false): void {
    clearTimeout(thread.timer);
    thread.state = "dead";
    setLoading(thread, false);
    this.threads.splice(this.threads.indexOf(thread), 1);
    const exit = thread.channel.kill().finally(() => this.exits.delete(exit));
    this.exits.add(exit);
    const { current } = thread;
    if (current !== undefined && crash) thread.queue.unshift(current);
    else if (current !== undefined) this.finish(current, { emitted: [], fault });
    for (const job of thread.queue.splice(0)) {
      if (job.crashes < maxCrashes && job.deadline !== 0) this.route(job);
      else this.finish(job, { emitted: [], fault });
    }
  }

  private detach(guest: PooledGuest): void {
    const { thread } = guest;
    if (thread === undefined) return;
    guest.thread = undefined;
    thread.guestCount--;
    thread.drops.push(guest.id);
  }

  private stop(guest: PooledGuest): void {
    const { job, thread } = guest;
    if (job !== undefined && thread?.current === job && thread.state !== "dead") {
      job.deadline = 0;
      thread.channel.cancel();
      if (thread.state === "long") this.killAt(thread, 0);
      return;
    }
    if (job !== undefined) {
      for (const other of this.threads) other.queue = other.queue.filter((queued) => queued !== job);
      this.finish(job, { emitted: [], fault: timeUp });
    }
    this.detach(guest);
    if (thread !== undefined) this.dispatch(thread);
  }
}
