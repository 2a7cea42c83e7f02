import { once } from "node:events";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { basename } from "node:path";
import { BlobHandle, checkOptions, TercetError, type Tool, type ToolContext } from "@tercet/core";
import { lazyModule } from "@tercet/core/runtime";

const processModules = lazyModule(() =>
  Promise.all([import("node:child_process"), import("node:stream/promises"), import("signal-exit")]),
);

export interface BashOptions {
  /** Goes before `bash -c COMMAND`, such as `["docker", "exec", "-i", "box"]` or `["ssh", "build"]`. */
  prefix?: readonly string[];
  /** How many shells on the way split the words again. Default: one for each `ssh` in the prefix. */
  quote?: number;
  cwd?: string;
  /** Added to a few harmless variables such as `PATH` and `HOME`. The rest of the environment is withheld. */
  env?: Readonly<Record<string, string>>;
  /** Past this, the middle of the output is left out. Default: 1 MiB. */
  maxOutputBytes?: number;
}

type Arguments = { command: string; stdin?: string | BlobHandle; timeout?: number };

const inherited = ["PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LC_ALL", "TZ", "TMPDIR"];
/** Linux refuses a longer argument. */
const maxCommandBytes = (128 << 10) - 1;
/** After the command ends, only a process that left its group can hold the pipe open this long. */
const drainMs = 1_000;
/** As timeout(1) gives. */
const timedOutCode = 124;

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/** Keeps the start and the end of a stream. */
class Ends {
  readonly #half: number;
  readonly #chunks: Buffer[] = [];
  #head: Buffer | undefined;
  #held = 0;
  #total = 0;

  constructor(limit: number) {
    this.#half = Math.ceil(limit / 2);
  }

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#held += chunk.length;
    this.#total += chunk.length;
    if (this.#total <= 2 * this.#half) return;
    this.#head ??= Buffer.concat(this.#chunks, this.#half);
    while (this.#held - this.#chunks[0]!.length >= this.#half) this.#held -= this.#chunks.shift()!.length;
  }

  result(): { output: string; truncated?: true } {
    const rest = Buffer.concat(this.#chunks);
    if (this.#head === undefined) return { output: rest.toString() };
    const gap = `\n[${this.#total - 2 * this.#half} bytes left out]\n`;
    return { output: this.#head.toString() + gap + rest.subarray(-this.#half).toString(), truncated: true };
  }
}

export function bashTool(options: BashOptions): Tool {
  checkOptions("bash", options, { prefix: "any", quote: "any", cwd: "any", env: "any", maxOutputBytes: "any" });
  const { prefix = [], cwd, maxOutputBytes = 1 << 20 } = options;
  if (!Array.isArray(prefix))
    throw new TercetError("usage", 'the prefix of bash must be a list, such as ["ssh", "build"]');
  if (!(maxOutputBytes > 0)) throw new TercetError("usage", "maxOutputBytes of bash must be a positive number");
  const quote = options.quote ?? prefix.filter((word) => basename(word) === "ssh").length;

  async function run({ command, stdin = "", timeout }: Arguments, { signal, blobs }: ToolContext) {
    const [{ spawn }, { pipeline }, { onExit }] = await processModules();
    let script = command;
    for (let shell = 0; shell < quote; shell++) script = quoted(script);
    if (command.includes("\0") || Buffer.byteLength(script) > maxCommandBytes) {
      const hint = "pass data as stdin";
      throw new TercetError("invalid_arguments", "command must be under 128 KiB, with no NUL in it", { hint });
    }
    if (cwd !== undefined && !existsSync(cwd)) throw new Error(`the working directory ${cwd} does not exist`);
    if (typeof stdin !== "string" && !(stdin instanceof BlobHandle)) {
      throw new TercetError("invalid_arguments", "stdin must be a string or a handle");
    }
    // A bad handle must fail before the command starts.
    if (typeof stdin !== "string") await blobs.stream(stdin, { end: 0 })[Symbol.asyncIterator]().next();
    signal.throwIfAborted();

    const env = { ...Object.fromEntries(inherited.map((name) => [name, process.env[name]])), ...options.env };
    // One pipe for both streams keeps them in order. Node's pipes are sockets, from which bash would conclude that it
    // is a remote shell and read ~/.bashrc, with whatever that prints, exports or waits for.
    const words = ["-c", 'exec "$@" 2>&1', "sh", ...prefix, "bash", "--norc", "-c", "--", script];
    const child = spawn("/bin/sh", words, { cwd, env, detached: true, stdio: ["pipe", "pipe", "ignore"] });
    const kill = (): void => {
      try {
        if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
      } catch {
        // The group is gone already.
      }
    };
    const ends = new Ends(maxOutputBytes);
    const drained = new Promise((resolve) =>
      child.stdout.on("data", (chunk: Buffer) => ends.add(chunk)).on("close", resolve),
    );
    // A command need not read its input, so a broken pipe is no failure. A blob that cannot be read is one.
    let unread: unknown;
    pipeline(typeof stdin === "string" ? [stdin] : blobs.stream(stdin), child.stdin).catch((error: unknown) => {
      if (error instanceof TercetError) unread = error;
    });

    let timedOut = false;
    const expire = (): void => {
      timedOut = true;
      kill();
    };
    const timer = timeout === undefined ? undefined : setTimeout(expire, Math.min(timeout * 1000, 2 ** 31 - 1));
    const unhook = onExit(kill);
    signal.addEventListener("abort", kill);
    const [code, killer] = (await once(child, "exit").finally(() => {
      kill();
      clearTimeout(timer);
      unhook();
      signal.removeEventListener("abort", kill);
    })) as [number | null, NodeJS.Signals];
    const draining = setTimeout(() => setImmediate(() => child.stdout.destroy()), drainMs);
    await drained;
    clearTimeout(draining);

    if (unread) throw unread;
    if (code === null && signal.aborted) {
      throw Object.assign(new Error("the command was killed, and may have done part of its work"), {
        outcome: "unknown",
      });
    }
    if (code === null && timedOut) return { ...ends.result(), exitCode: timedOutCode, timedOut };
    return { ...ends.result(), exitCode: code ?? 128 + constants.signals[killer] };
  }

  const flag = { type: "boolean" };
  return {
    namespace: [],
    name: "bash",
    description: "Runs a shell command. `output` is stdout and stderr together. A failing command does not raise.",
    inputSchema: {
      type: "object",
      properties: {
        command: { type: "string" },
        stdin: { anyOf: [{ type: "string" }, { "x-blob": true }] },
        timeout: { type: "number", exclusiveMinimum: 0, description: "In seconds" },
      },
      required: ["command"],
    },
    outputSchema: {
      type: "object",
      properties: { output: { type: "string" }, exitCode: { type: "integer" }, truncated: flag, timedOut: flag },
      required: ["output", "exitCode"],
    },
    annotations: { destructiveHint: true, openWorldHint: true },
    execute: (args, context) => run(args as Arguments, context),
  };
}
