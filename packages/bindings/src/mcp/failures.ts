import { TercetError } from "@tercet/core";

/** The 1.x SDK's codes. Servers use the same numbers for errors of their own, so the text counts too. */
export const connectionClosedCode = -32_000;
const timeoutCode = -32_001;
/** Ours, outside the range that JSON-RPC reserves: in place of a reply that could not be read. */
export const unreadableCode = -39_001;

/** The SDK sets this on whatever an auth provider threw, which is before a request is sent or after it was refused. */
const fromAuthProvider = Symbol.for("mcp.authSeamEscape");

const neverConnected: ReadonlySet<unknown> = new Set(["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"]);

/** Errors come from two SDKs and from the network, so they are told apart by their fields. */
type Failure = {
  name?: string;
  message?: string;
  code?: unknown;
  cause?: Failure;
  data?: { status?: unknown };
  unsent?: boolean;
};

export type Diagnosis = {
  /**
   * `refused`: the server answered with an error. `unsent`: it was never reached. `expired`: it no longer knows the
   * session, and did nothing. `timeout`, `lost` and `unreadable`: it may have acted.
   */
  kind: "refused" | "unsent" | "expired" | "timeout" | "lost" | "unreadable";
  /** Not yet redacted. */
  message: string;
  status?: number;
  /** The code and data of a JSON-RPC error. */
  rpc?: { code: number; data: unknown };
};

export function diagnose(error: unknown): Diagnosis {
  const failure = Object(error) as Failure;
  const { code } = failure;
  const message = failure.message || String(code ?? error);
  const status = statusOf(failure);
  if (status !== undefined) {
    const expired = status === 404 || (status === 400 && /session/i.test(message));
    const kind = expired ? "expired" : status >= 500 && status !== 501 && status !== 503 ? "lost" : "refused";
    return { kind, status, message: `HTTP ${status}: ${message}` };
  }
  if (code === "REQUEST_TIMEOUT" || (code === timeoutCode && message.endsWith("Request timed out"))) {
    return { kind: "timeout", message };
  }
  if (code === unreadableCode) return { kind: "unreadable", message: `its reply cannot be read: ${message}` };
  for (let each: Failure | undefined = failure; each != null; each = each.cause) {
    if (each.name === "ForbiddenError" || each.name === "InsufficientScopeError") {
      return { kind: "refused", status: 403, message: `HTTP 403: ${each.message}` };
    }
    if (each instanceof TercetError || fromAuthProvider in Object(each)) {
      return { kind: "refused", message: String(each.message) };
    }
    // With a number as its code, it is the server's reply, which may speak of a connection of its own.
    const disconnected = each.message === "Not connected" && typeof each.code !== "number";
    if (each.unsent || neverConnected.has(each.code) || disconnected) {
      return { kind: "unsent", message: each.message || String(each.code) };
    }
  }
  const closed = code === connectionClosedCode && message.endsWith("Connection closed");
  if (typeof code !== "number" || closed) return { kind: "lost", message };
  return { kind: "refused", message, rpc: { code, data: failure.data } };
}

function statusOf({ name, code, data, message = "" }: Failure): number | undefined {
  if (name === "UnauthorizedError" || message === "Unauthorized") return 401;
  if (typeof code === "string" && typeof data?.status === "number") return data.status;
  if (typeof code === "number") return /^(SSE|Streamable HTTP) error/.test(message) && code >= 300 ? code : undefined;
  const posted = /^Error POSTing to endpoint \(HTTP (\d+)\)/.exec(message);
  return posted === null ? undefined : Number(posted[1]);
}

/** True if another transport or protocol would fail the same way. */
export function isFinal(error: unknown): boolean {
  const { kind, status } = diagnose(error);
  return kind === "unsent" || status === 401 || status === 403;
}
