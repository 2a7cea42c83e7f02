import { platform } from "#platform";
import { decode, encode } from "../abi/codec.js";
import { isQuestion } from "../abi/kinds.js";
import type { Value } from "../value.js";
import type { Engine, GuestHost, Machine, Range } from "./runtime.js";

/** Reads a file that ships in a package, in Node or in a browser. */
export function readAsset(url: URL | string): Promise<Uint8Array> {
  return platform.read(new URL(url));
}

interface Exports {
  memory: WebAssembly.Memory;
  tercet_boot?(): void;
  tercet_input(length: number): number;
  tercet_send(): number;
  tercet_layout(): number;
  tercet_line?(): number;
  tercet_answer(length: number): number;
}

const booting: GuestHost = { interrupt() {}, reserve() {}, emit() {} };

async function instantiate(module: WebAssembly.Module, answer?: (question: Value) => unknown): Promise<Machine> {
  let host = booting;
  const imports: Record<string, Record<string, WebAssembly.ImportValue>> = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = (): never => {
      throw new WebAssembly.RuntimeError(`the guest called ${from}.${name}, which the ABI does not offer`);
    };
  }
  Object.assign((imports["tercet"] ??= {}), {
    interrupt: () => host.interrupt(),
    reserve: (bytes: number) => host.reserve(bytes >>> 0),
    emit(pointer: number, length: number) {
      const message = bytesAt(pointer, length);
      if (answer === undefined || !isQuestion(message)) return host.emit(message);
      host.interrupt();
      const reply = encode(answer((decode(message) as Value[])[1]!));
      put(reply, guest.tercet_answer(reply.length));
    },
  });
  const guest = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  const { memory } = guest;
  let bytes = new Uint8Array(0);
  let words = new Uint32Array(0);

  /** Growing the memory empties its views. */
  function refresh(): void {
    if (words.length === 0) [bytes, words] = [new Uint8Array(memory.buffer), new Uint32Array(memory.buffer)];
  }
  function bytesAt(pointer: number, length: number): Uint8Array {
    refresh();
    return bytes.subarray(pointer >>> 0, (pointer >>> 0) + (length >>> 0));
  }
  function put(message: Uint8Array, pointer: number): void {
    refresh();
    bytes.set(message, pointer >>> 0);
  }
  function word(pointer: number, index: number): number {
    refresh();
    return words[(pointer >>> 2) + index]!;
  }
  function line(): number | undefined {
    try {
      return guest.tercet_line?.();
    } catch {
      // The guest's stack is spent, and has no room for this call either.
      return undefined;
    }
  }

  return {
    memory,
    boot: () => guest.tercet_boot?.(),
    send(message, current) {
      host = current;
      try {
        put(message, guest.tercet_input(message.length));
        const reply = guest.tercet_send();
        return bytesAt(word(reply, 0), word(reply, 1));
      } catch (error) {
        throw error instanceof Error ? Object.assign(error, { line: line() }) : error;
      }
    },
    stack() {
      const layout = guest.tercet_layout();
      return [word(layout, 0), word(layout, 1)];
    },
    used() {
      const layout = guest.tercet_layout();
      const ranges: Range[] = [];
      for (let i = 0; i < word(layout, 2); i++) ranges.push([word(layout, 3 + 2 * i), word(layout, 4 + 2 * i)]);
      return ranges;
    },
  };
}

/** For a host that has no file to read, or may not compile one. `hash` must change whenever the module does. */
export type CompiledWasm = { module: WebAssembly.Module; hash: string };

async function compile(url: URL | string, knownHash: string | undefined): Promise<CompiledWasm> {
  const bytes = await readAsset(url);
  const [module, hash] = await Promise.all([
    WebAssembly.compile(bytes as BufferSource),
    knownHash ?? platform.sha256([bytes]).then((digest) => digest.slice(0, 32)),
  ]);
  return { module, hash };
}

/**
 * The engine of a WebAssembly module that has the ABI's exports and imports. `answer` replies to the questions that the
 * guest emits. It must be a pure function, or runs cannot be replayed. A package whose build works out the engine's
 * `hash` passes it, and starts sooner. The default is a hash of the module.
 */
export async function wasmEngine(
  source: URL | string | CompiledWasm,
  options?: { answer?(question: Value): unknown; hash?: string },
): Promise<Engine> {
  const { module, hash } =
    typeof source === "object" && "module" in source ? source : await compile(source, options?.hash);
  return { hash: options?.hash ?? hash, instantiate: () => instantiate(module, options?.answer) };
}
