import type { ChildProcess } from "node:child_process";
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import spawn from "cross-spawn";
import { onExit } from "signal-exit";
import { within } from "./deadline.js";
import { unmarkJson } from "./exact-json.js";
import type { McpStdioServer } from "./settings.js";
import { StdoutMessages } from "./stdout-messages.js";

/** How long a server gets to leave after its input closes, and then after SIGTERM. */
const graceMs = { input: 500, signal: 2_000 };
const keptStderr = 4_096;
/** A process group lets one signal reach the server behind a launcher such as `npx`. */
const grouped = process.platform !== "win32";

/**
 * MCP over a child's standard streams. Unlike the SDK's own, it never keeps the host alive, ends the child's whole
 * group when the host ends, and keeps large integers exact.
 */
export class ChildTransport implements Transport {
  static readonly #live = new Set<ChildTransport>();
  static #unhook: (() => void) | undefined;

  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** The end of what the child wrote to stderr. The SDK knows a stdio transport by this name and `pid`. */
  stderr = "";
  pid: number | undefined;
  /** Why the child is gone, once it is. */
  ending: string | undefined;

  readonly #server: McpStdioServer;
  readonly #messages = new StdoutMessages();
  #child: ChildProcess | undefined;
  #ended: Promise<void> = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(server: McpStdioServer) {
    this.#server = server;
  }

  async start(): Promise<void> {
    const { command, args = [], env, cwd } = this.#server;
    if (cwd !== undefined && !existsSync(cwd)) throw new Error(`its working directory ${cwd} does not exist`);
    const options = { env: { ...getDefaultEnvironment(), ...env }, cwd, detached: grouped, windowsHide: true };
    const child = (this.#child = spawn(command, [...args], options));
    await new Promise((resolve, reject) => {
      child.on("spawn", resolve).on("error", (error: NodeJS.ErrnoException) => {
        reject(error.code === "ENOENT" ? new Error(`the program ${command} was not found`) : error);
      });
    });
    this.pid = child.pid;
    child.unref();
    // A broken pipe is reported by the exit that follows it. Not all of Bun's pipes have `unref`.
    for (const pipe of child.stdio) (pipe as Socket).on("error", () => {}).unref?.();
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.stderr = (this.stderr + text).slice(-keptStderr);
    });
    this.#read(child);
    this.#ended = this.#watch(child);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#messages.sent(message);
    this.#child?.stdin?.write(`${unmarkJson(JSON.stringify(message))}\n`);
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#stop());
  }

  #read(child: ChildProcess): void {
    child.stdout?.on("end", () => void this.close());
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      try {
        for (const message of this.#messages.push(text)) this.onmessage?.(message);
      } catch (error) {
        this.ending ??= (error as Error).message;
        void this.close();
      }
    });
  }

  async #watch(child: ChildProcess): Promise<void> {
    ChildTransport.#enrol(this);
    const drained = new Promise((resolve) => child.once("close", resolve));
    await new Promise((resolve) => child.once("exit", resolve));
    this.ending ??= child.signalCode ? `it was ended by ${child.signalCode}` : `it exited with code ${child.exitCode}`;
    this.#signal("SIGTERM");
    // The pipes may still hold its last words, or be held open by a child of its own.
    await within(graceMs.input, drained);
    this.#signal("SIGKILL");
    for (const pipe of child.stdio) pipe?.destroy();
    ChildTransport.#release(this);
    this.onclose?.();
  }

  async #stop(): Promise<void> {
    this.#child?.stdin?.end();
    if (await within(graceMs.input, this.#ended)) return;
    this.#signal("SIGTERM");
    if (await within(graceMs.signal, this.#ended)) return;
    this.#signal("SIGKILL");
    await within(graceMs.signal, this.#ended);
  }

  #signal(signal: NodeJS.Signals): void {
    try {
      if (grouped && this.pid !== undefined) process.kill(-this.pid, signal);
      else this.#child?.kill(signal);
    } catch {
      // The group is already empty.
    }
  }

  /** A host that runs out of work closes its children in order; one that is ended at once can only signal them. */
  static #enrol(transport: ChildTransport): void {
    const live = ChildTransport.#live.add(transport);
    if (ChildTransport.#unhook !== undefined) return;
    const closeAll = () => live.forEach((each) => void each.close());
    const removeExitHook = onExit(() => live.forEach((each) => each.#signal("SIGTERM")));
    process.on("beforeExit", closeAll);
    ChildTransport.#unhook = () => {
      removeExitHook();
      process.off("beforeExit", closeAll);
    };
  }

  static #release(transport: ChildTransport): void {
    ChildTransport.#live.delete(transport);
    if (ChildTransport.#live.size > 0) return;
    ChildTransport.#unhook?.();
    ChildTransport.#unhook = undefined;
  }
}
