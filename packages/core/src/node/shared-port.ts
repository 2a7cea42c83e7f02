import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { decode, encode } from "../abi/codec.js";

const turn = 0;
const length = 1;
const cancel = 2;
const headerBytes = 64;
const capacity = 1 << 18;

/** The values of `turn`. In the last three, the side that waits must be woken. */
const hostsTurn = 0;
const workersTurn = 1;
const hostBlocked = 2;
const hostAway = 3;
const workerBlocked = 4;

/**
 * How long each side spins before it blocks. Waking a thread costs more than most steps (the benchmark's `sequential`).
 * It must outlast a wake and a step, or two sides that have both stopped spinning would never start again.
 */
const spinMs = 0.25;
/** How long the host blocks before it returns to its event loop. */
const blockMs = 0.5;
/**
 * While the two sides share a core, as they do when V8 compiles on the other of two, spinning only delays the answer
 * (the case `empty`). So after each spin in vain, twice as many waits go without one, up to this many.
 */
const maxWaitsWithoutSpin = 32;

/** One message at a time between the host and a worker, through shared memory. Larger ones go through `port`. */
export class SharedPort<Sent, Received> {
  private readonly header: Int32Array;
  private readonly data: Uint8Array;
  private readonly port: MessagePort;
  private backoff = 0;
  private waitsWithoutSpin = 0;

  static allocate(): SharedArrayBuffer {
    return new SharedArrayBuffer(headerBytes + capacity);
  }

  constructor(shared: SharedArrayBuffer, port: MessagePort) {
    this.header = new Int32Array(shared, 0, headerBytes / 4);
    this.data = new Uint8Array(shared, headerBytes);
    this.port = port;
  }

  /** Host: true if the reply is there already. Otherwise the worker's `answer` tells it to wake the host. */
  ask(message: Sent): boolean {
    this.write(encode(message));
    this.header[cancel] = 0;
    if (Atomics.exchange(this.header, turn, workersTurn) === workerBlocked) Atomics.notify(this.header, turn);
    this.spinWhile(workersTurn);
    if (Atomics.compareExchange(this.header, turn, workersTurn, hostBlocked) !== workersTurn) return true;
    Atomics.wait(this.header, turn, hostBlocked, blockMs);
    return Atomics.compareExchange(this.header, turn, hostBlocked, hostAway) !== hostBlocked;
  }

  cancel(): void {
    Atomics.store(this.header, cancel, 1);
  }

  /** Worker: blocks until there is a message to read. */
  wait(): void {
    this.spinWhile(hostsTurn);
    Atomics.compareExchange(this.header, turn, hostsTurn, workerBlocked);
    while (Atomics.load(this.header, turn) === workerBlocked) Atomics.wait(this.header, turn, workerBlocked);
  }

  /** Worker: true if the host has returned to its event loop. */
  answer(message: Sent): boolean {
    this.write(encode(message));
    const was = Atomics.exchange(this.header, turn, hostsTurn);
    if (was === hostBlocked) Atomics.notify(this.header, turn);
    return was === hostAway;
  }

  cancelled(): boolean {
    return Atomics.load(this.header, cancel) === 1;
  }

  read(): Received {
    const size = this.header[length]!;
    return decode(size < 0 ? receiveMessageOnPort(this.port)!.message : this.data.subarray(0, size)) as Received;
  }

  /** Bytes past the capacity have a buffer of their own. */
  private write(bytes: Uint8Array): void {
    this.header[length] = bytes.length <= capacity ? bytes.length : -1;
    if (bytes.length <= capacity) this.data.set(bytes);
    else this.port.postMessage(bytes, [bytes.buffer as ArrayBuffer]);
  }

  private spinWhile(value: number): void {
    if (this.waitsWithoutSpin > 0) return void this.waitsWithoutSpin--;
    const until = performance.now() + spinMs;
    while (Atomics.load(this.header, turn) === value) {
      if (performance.now() < until) continue;
      this.waitsWithoutSpin = this.backoff;
      this.backoff = Math.min(2 * this.backoff + 1, maxWaitsWithoutSpin);
      return;
    }
    this.backoff = 0;
  }
}
