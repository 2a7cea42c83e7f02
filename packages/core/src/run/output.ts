import { type Emitted, readEmitted } from "../abi/messages.js";
import type { RunOptions } from "../api.js";
import { mediaKind, shownMedia } from "../blobs/media.js";
import type { ScopeBlobs } from "../blobs/scope-blobs.js";
import { type Fault, faultOf, messageOf, type Repair } from "../fault.js";
import type { Version } from "../journal/past.js";
import type { Recorder } from "../journal/recorder.js";
import { aroundCall, type Block, type CallRecord, type Listener, type RunEvent } from "../result.js";
import type { ScopeState } from "../scope-state.js";
import { type BlobHandle, blobsIn, isThenable, type Value } from "../value.js";
import type { RunStore } from "./run-store.js";

/** Of each of warnings and repairs, so that a loop cannot flood the result with them. */
const maxNotes = 100;

type Event = RunEvent extends infer E ? (E extends RunEvent ? Omit<E, "runId"> : never) : never;

type Parts = Pick<RunOptions, "onEvent"> & {
  runId: string;
  scope: Pick<ScopeState, "allows" | "shared">;
  blobs: ScopeBlobs;
  recorder: Recorder;
};

/** What a run has to show besides its value: blocks, warnings, repairs and events. */
export class Output {
  readonly blocks: Block[];
  readonly warnings: Fault[];
  readonly repairs: Repair[];
  readonly listening: boolean;
  readonly aroundCall: Listener[typeof aroundCall];
  private readonly run: Parts;
  /** Images and audio that calls gave, by id, until the script does something with them. */
  private readonly media = new Map<string, { blob: BlobHandle; call: CallRecord }>();
  private readonly usedMedia = new Set<string>();

  constructor(run: Parts, past: Version | undefined) {
    this.run = run;
    this.listening = Boolean(run.onEvent);
    this.aroundCall = (run.onEvent as Listener | undefined)?.[aroundCall];
    this.blocks = past?.output ?? [];
    this.warnings = past?.warnings ?? [];
    this.repairs = past?.repairs ?? [];
    for (const { blobs, record } of past?.calls.values() ?? []) {
      this.made(blobs ?? [], record);
      this.used(blobsIn(record.args));
    }
  }

  announce(event: Event): void {
    const threw = (error: unknown): void =>
      this.warn({ code: "listener_error", message: `the harness's onEvent threw: ${messageOf(error)}` });
    try {
      const reply: unknown = this.run.onEvent?.({ runId: this.run.runId, ...event });
      // Left alone, an async listener's rejection would end the host's process.
      if (isThenable(reply)) reply.then(undefined, (error) => this.run.blobs.ended || threw(error));
    } catch (error) {
      threw(error);
    }
  }

  warn(warning: Fault): void {
    const { code, message, line, hint } = warning;
    if (this.warnings.length >= maxNotes || this.warnings.some((w) => w.message === message && w.line === line)) return;
    const fault: Fault = { code, message };
    if (line !== undefined) fault.line = line;
    if (hint !== undefined && this.run.scope.shared.hints) fault.hint = hint;
    this.warnings.push(fault);
    this.run.recorder.add(["warning", fault]);
  }

  /** Records a repair, and says whether it may be made. */
  repair(name: string, line: number | undefined): boolean {
    if (!this.run.scope.allows(name)) return false;
    if (this.repairs.length < maxNotes && !this.repairs.some((known) => known.name === name && known.line === line)) {
      const repair = line === undefined ? { name } : { name, line };
      this.repairs.push(repair);
      this.run.recorder.add(["repair", repair]);
    }
    return true;
  }

  made(blobs: readonly BlobHandle[], call: CallRecord): void {
    for (const blob of blobs) if (mediaKind(blob) !== undefined) this.media.set(blob.id, { blob, call });
  }

  used(blobs: readonly BlobHandle[]): void {
    for (const { id } of blobs) this.usedMedia.add(id);
  }

  /** A call that ended after the script did. */
  unseen({ path, error, line }: CallRecord): void {
    if (error === undefined) return;
    this.warn({ code: "failed_call", message: `${path} failed after the script had ended: ${error.message}`, line });
  }

  /** Shows the media in a script's value, and warns of what it neither showed nor used. */
  async conclude(value: Value): Promise<void> {
    for (const blob of blobsIn(value)) {
      const type = mediaKind(blob);
      const shown = this.blocks.some((block) => block.type !== "text" && block.blob.id === blob.id);
      await this.run.blobs.item(blob);
      this.run.recorder.keep([blob]);
      if (type !== undefined && !shown && this.repair("returned_media", undefined)) this.show({ type, blob });
    }
    const idle = [...this.media.values()].filter(({ blob }) => !this.usedMedia.has(blob.id));
    if (idle[0] === undefined) return;
    const { blob, call } = idle[0];
    const others = idle.length > 1 ? ` and ${idle.length - 1} more` : "";
    this.warn({
      code: "unshown_media",
      message: `${call.path} gave ${mediaKind(blob) === "image" ? "an image" : "audio"}${others} that the script did not show: ${blob}`,
      line: call.line,
      hint: `pass it to ${mediaKind(blob)}() to show it`,
    });
  }

  /** Decodes an emitted message, and notes the media that it uses. That is all that a replayed one needs. */
  read(bytes: Uint8Array): Emitted {
    const message = readEmitted(bytes);
    if ("value" in message) this.used(blobsIn(message.value));
    return message;
  }

  /**
   * Does the slow part of a step's emitted messages: writes to the store, and finds media. The function that it gives
   * does the rest at once, so that the journal gets the step and its output together, and gives any fault.
   */
  async take(
    messages: readonly Uint8Array[],
    store: RunStore,
    lineOf: (line?: number) => number | undefined,
  ): Promise<() => Fault | undefined> {
    const ready: (Emitted | Block)[] = [];
    const writes = new Map<string, [Value | undefined, Uint8Array]>();
    let problem: Fault | undefined;
    for (const bytes of messages) {
      const message = this.read(bytes);
      if (message.kind === "store") writes.set(message.key, [message.value, bytes]);
      else if (message.kind !== "show") ready.push(message);
      else {
        try {
          for (const blob of shownMedia(message.as, message.value, this.run.blobs)) {
            await this.run.blobs.item(blob);
            ready.push({ type: message.as, blob });
          }
        } catch (error) {
          const line = lineOf(message.line);
          problem ??= { ...faultOf(error, "runtime"), ...(line && { line }) };
        }
      }
    }
    for (const [key, write] of writes) {
      await store.write(key, ...write).catch((error: unknown) => (problem ??= faultOf(error, "store_error")));
    }
    return () => {
      for (const item of ready) {
        if ("type" in item) this.show(item);
        else if (item.kind === "text") this.show({ type: "text", text: item.text });
        else if (item.kind === "warning") this.warn({ ...item.fault, line: lineOf(item.fault.line) });
        else if (item.kind === "repair") this.repair(item.name, lineOf(item.line));
      }
      return problem;
    };
  }

  private show(block: Block): void {
    if (block.type !== "text") {
      this.used([block.blob]);
      this.run.recorder.keep([block.blob]);
    }
    this.blocks.push(block);
    this.run.recorder.add(["output", block]);
    if (this.listening) this.announce({ type: "output", block });
  }
}
