import { type Fault, faultOf, messageOf, TercetError } from "../fault.js";

/** Fields that belong to the host, or that may hold a request with its credentials. */
const withheld = /^(name|stack|cause|config|request|response|options)$|key|token/i;
/** Withheld at any depth. Further in, a bare `key` or `name` is usually data, such as the field that was invalid. */
const secret = /headers|cookie|credential|secret|password|authorization|(api|private)[-_]?key|token$/i;
const maxFieldLength = 2_000;
const maxMessageLength = 10_000;

const passingCodes: ReadonlySet<unknown> = new Set(["ECONNRESET", "ECONNREFUSED", "ETIMEDOUT", "EPIPE", "EAI_AGAIN"]);

/** The caller gave up or the connection was lost when the request may already have been sent. */
const cutCodes = /^(ECONNRESET|ECONNABORTED|EPIPE|UND_ERR_SOCKET|ERR_CANCELED|ERR_STREAM_PREMATURE_CLOSE|-3200[01])$/;
const cutNames = /time(d_?)?out|abort|deadline|APIConnection/i;
const cutMessages =
  /timed out|^timeout\b|timeout (of|after|exceeded)|hang up|connection (was )?(closed|lost|reset|terminated)/i;
/** A proxy gave up on a server that may still be working. */
const cutStatuses: ReadonlySet<unknown> = new Set([502, 504, 524]);
const maxCauses = 8;

function wasCut(error: unknown, depth = 0): boolean {
  const own = Object(error) as Record<string, unknown>;
  const { code, name, syscall, outcome, killed, cause, errors } = own;
  const status = own["status"] ?? own["statusCode"] ?? (own["response"] as { status?: unknown } | undefined)?.status;
  if (outcome !== undefined) return outcome === "unknown";
  if (syscall === "connect" || code === "UND_ERR_CONNECT_TIMEOUT" || depth > maxCauses) return false;
  if (typeof status === "number" && status >= 400) return cutStatuses.has(status);
  if (
    killed === true ||
    cutCodes.test(String(code)) ||
    cutNames.test(`${String(code)} ${String(name)} ${own.constructor?.name}`)
  )
    return true;
  if (!(error instanceof TercetError) && cutMessages.test(messageOf(error).slice(0, 200))) return true;
  return [cause, errors].flat().some((inner) => inner !== undefined && wasCut(inner, depth + 1));
}

function withoutSecrets(value: unknown): unknown {
  if (typeof value !== "object") return value;
  return JSON.parse(JSON.stringify(value, (key, item) => (secret.test(key) ? undefined : item)));
}

type ToolFailure = {
  fault: Fault;
  /** The error's own plain fields, such as `status`. */
  fields: Record<string, unknown>;
  retryable: boolean;
  retryAfterMs: number;
  /** A write that ended so may have happened. */
  uncertain: boolean;
};

function isSmallData(value: unknown): boolean {
  if (typeof value === "function" || value === undefined) return false;
  if (typeof value === "object" && value !== null && !Array.isArray(value) && value.constructor !== Object)
    return false;
  try {
    return JSON.stringify(value).length <= maxFieldLength;
  } catch {
    return false;
  }
}

/** Reads what a tool threw. The host's stack never reaches the script. */
export function toolFailure(error: unknown): ToolFailure {
  const own = (typeof error === "object" && error !== null ? error : {}) as Record<string, unknown>;
  const fault = faultOf(error, "tool_error");
  if (fault.message.length > maxMessageLength) fault.message = `${fault.message.slice(0, maxMessageLength)}…`;
  const fields = Object.fromEntries(
    Object.entries(own)
      .filter(([key, value]) => !withheld.test(key) && !secret.test(key) && isSmallData(value))
      .map(([key, value]) => [key, withoutSecrets(value)]),
  );
  if (own["code"] !== undefined && own["code"] !== fault.code) fields["toolCode"] = fields["code"];
  const status = Number(own["status"] ?? own["statusCode"]);
  const passing =
    status === 408 || status === 429 || (status >= 500 && status !== 501) || passingCodes.has(own["code"]);
  return {
    fault,
    fields,
    retryable: typeof own["retryable"] === "boolean" ? own["retryable"] : passing,
    retryAfterMs: Number(own["retryAfterMs"]) || 0,
    uncertain: wasCut(error),
  };
}
