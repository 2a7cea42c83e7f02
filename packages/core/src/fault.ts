/** Why a run or a method failed. `docs/library.md` explains each. Warnings, bindings and tools add codes of their own. */
// prettier-ignore
export type FaultCode =
  | "syntax" | "runtime" | "unknown_tool" | "unknown_field" | "invalid_arguments" | "unknown_snippet" | "missing_runtime"
  | "tool_error" | "denied" | "bad_value" | "bad_message"
  | "timeout" | "out_of_memory" | "stack_overflow" | "limit"
  | "aborted" | "cancelled" | "expired" | "diverged"
  | "unknown_blob" | "wrong_media_type" | "disk_full" | "store_error" | "store_conflict"
  | "usage" | "closed" | "unknown_run" | "run_busy"
  | "journal_full" | "journal_damaged" | "journal_version" | "journal_unavailable"
  | (string & {});

/** Something that went wrong, or nearly did, written for the model that has to repair the script. */
export type Fault = {
  code: FaultCode;
  message: string;
  /** A line of the text that the model wrote, from 1. */
  line?: number;
  /** The next move. */
  hint?: string;
};

/** A mistake with one clear meaning, which was forgiven. */
export type Repair = { name: string; line?: number };

const mark = Symbol.for("tercet.error");

/**
 * An error with a stable code. The API throws it when misused. A tool throws it to choose the code and hint that the
 * script sees; any other error arrives as `tool_error`.
 */
export class TercetError extends Error {
  override readonly name: string = "TercetError";
  readonly code: FaultCode;
  readonly hint?: string;

  constructor(code: FaultCode, message: string, options: { hint?: string; cause?: unknown } = {}) {
    super(message, "cause" in options ? { cause: options.cause } : undefined);
    this.code = code;
    if (options.hint !== undefined) this.hint = options.hint;
  }

  /** Holds across duplicate installs of this package. */
  static override [Symbol.hasInstance](value: unknown): value is TercetError {
    return typeof value === "object" && value !== null && mark in value;
  }
}
Object.defineProperty(TercetError.prototype, mark, { value: true });

export function messageOf(error: unknown): string {
  if (typeof error === "object" && error !== null && "message" in error) return String(error.message);
  return String(error);
}

/** A `TercetError` keeps its own code and hint; anything else gets `code`. */
export function faultOf(error: unknown, code: string): Fault {
  if (!(error instanceof TercetError)) return { code, message: messageOf(error) };
  const fault: Fault = { code: error.code, message: error.message };
  if (error.hint !== undefined) fault.hint = error.hint;
  return fault;
}
