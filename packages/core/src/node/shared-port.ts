import { availableParallelism } from "node:os";
import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { decode, encode } from "../abi/codec.js";

const turn = 0;
const length = 1;
const cancel = 2;
const headerBytes = 64;
const capacity = 1 << 18;

/** The values of `turn`. */
const hostsTurn = 0;
const workersTurn = 1;
const hostAsleep = 2;
const workerAsleep = 3;

/**
 * How long each side spins before it sleeps. Waking a thread costs more than most steps (the benchmark's case
 * `sequential`), and the bound keeps the host responsive and an idle pool at no CPU.
 * On one core, spinning only delays the other side.
 */
const spinMs = availableParallelism() > 1 ? 0.25 : 0;

/** One message at a time between the host and a worker, through shared memory. Larger ones go through `port`. */
export class SharedPort<Sent, Received> {
  private readonly header: Int32Array;
  private readonly data: Uint8Array;
  private readonly port: MessagePort;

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
    if (Atomics.exchange(this.header, turn, workersTurn) === workerAsleep) Atomics.notify(this.header, turn);
    this.spinWhile(workersTurn);
    return Atomics.compareExchange(this.header, turn, workersTurn, hostAsleep) !== workersTurn;
  }

  cancel(): void {
    Atomics.store(this.header, cancel, 1);
  }

  /** Worker: blocks until there is a message to read. */
  wait(): void {
    this.spinWhile(hostsTurn);
    Atomics.compareExchange(this.header, turn, hostsTurn, workerAsleep);
    while (Atomics.load(this.header, turn) === workerAsleep) Atomics.wait(this.header, turn, workerAsleep);
  }

  /** Worker: true if the host has gone to sleep. */
  answer(message: Sent): boolean {
    this.write(encode(message));
    return Atomics.exchange(this.header, turn, hostsTurn) === hostAsleep;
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
    const until = performance.now() + spinMs;
    do {
      for (let i = 0; i < 256; i++) if (Atomics.load(this.header, turn) !== value) return;
    } while (performance.now() < until);
  }
}
