/**
 * The SDK drops a message that strays from JSON-RPC's schema, and the call that it answers then waits for ever. So our
 * transports first rewrite each message as what it plainly means, or as an error that says what is wrong with it.
 */
import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { markJson } from "./exact-json.js";
import { unreadableCode } from "./failures.js";
import { type Fields, fieldsOf, isFields, stringOf } from "../fields.js";

export type RequestId = string | number;

/** In `_meta` of a server's request: the id of our request on whose stream it came. */
export const duringKey = "tercet/during";

const internalErrorCode = -32_603;

export function isRequestId(id: unknown): id is RequestId {
  return typeof id === "string" || Number.isSafeInteger(id);
}

export function unreadable(id: RequestId, problem: string): JSONRPCMessage {
  return { jsonrpc: "2.0", id, error: { code: unreadableCode, message: problem } };
}

/**
 * The messages in a text; none if it is something else, such as a log line. `answers` is the request that a reply with
 * no id must be for, if that is known.
 */
export function messagesIn(text: string, answers?: RequestId): JSONRPCMessage[] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(markJson(text));
  } catch (error) {
    const id = brokenReplyId(text);
    return id === undefined ? [] : [unreadable(id, `it is not JSON: ${(error as Error).message}`)];
  }
  return [parsed].flat().flatMap((message) => (isMessage(message) ? (tidied(message, answers) ?? []) : []));
}

/** Servers write a reply's id either ahead of its result or at the very end. */
function brokenReplyId(text: string): number | undefined {
  const first = /^\s*\{\s*(?:"jsonrpc"\s*:\s*"2.0"\s*,\s*)?"id"\s*:\s*"?(\d+)"?\s*,\s*"(?:jsonrpc|result|error)"/;
  const last = /"id"\s*:\s*"?(\d+)"?\s*(?:,\s*"jsonrpc"\s*:\s*"2.0"\s*)?\}\s*$/;
  const isReply = text.includes('"jsonrpc"') && /"(result|error)"\s*:/.test(text.slice(0, 100));
  const id = isReply ? (first.exec(text) ?? last.exec(text.slice(-100)))?.[1] : undefined;
  return id === undefined ? undefined : Number(id);
}

/** Without `jsonrpc`, only a bare reply counts, as a log record may have an `id` and an `error` too. */
function isMessage(value: unknown): value is Fields {
  if (!isFields(value)) return false;
  return (
    "jsonrpc" in value || (Object.keys(value).length === 2 && "id" in value && isFields(value.result ?? value.error))
  );
}

function tidied(message: Fields, answers: RequestId | undefined): JSONRPCMessage | undefined {
  const { method, result, error } = message;
  if (typeof method === "string" && result == null && error == null) {
    const params = fieldsOf(withoutNulls(message.params));
    if (!isRequestId(message.id)) return { jsonrpc: "2.0", method, params };
    const _meta = { ...fieldsOf(params._meta), [duringKey]: answers };
    return { jsonrpc: "2.0", id: message.id, method, params: { ...params, _meta } };
  }
  const id = isRequestId(message.id) ? message.id : (result ?? error) == null ? undefined : answers;
  if (id === undefined) return undefined;
  if (isError(error)) return { jsonrpc: "2.0", id, error: errorOf(error) };
  if (isFields(result)) return { jsonrpc: "2.0", id, result: resultOf(result) };
  if (result === undefined) return unreadable(id, "it has neither a result nor an error");
  // What a function returned, with nothing around it.
  const content = result === null ? [] : result;
  return { jsonrpc: "2.0", id, result: resultOf({ content }) };
}

/** Languages without optional fields send an empty error beside a result. */
function isError(error: unknown): boolean {
  return isFields(error) ? Object.values(error).some(Boolean) : Boolean(error);
}

function errorOf(error: unknown): { code: number; message: string; data?: unknown } {
  if (!isFields(error)) return { code: internalErrorCode, message: stringOf(error) || JSON.stringify(error) };
  const { code, message, data } = error;
  return {
    code: code != null && Number.isSafeInteger(Number(code)) ? Number(code) : internalErrorCode,
    message: stringOf(message) || JSON.stringify(error),
    ...(data != null && { data }),
  };
}

function resultOf({ _meta, resultType, ...rest }: Fields): Fields {
  const result = {
    ...rest,
    ...(isFields(_meta) && { _meta: withoutNulls(_meta) }),
    resultType: resultType ?? "complete",
  };
  if (!("protocolVersion" in rest || "supportedVersions" in rest) || "content" in rest) return result;
  // The SDK checks the handshake itself, and needs parts of it that we do not.
  const opening = fieldsOf(withoutNulls(result));
  const capabilities = Object.entries(fieldsOf(opening.capabilities)).flatMap(([name, given]) =>
    given === false ? [] : [[name, fieldsOf(given)]],
  );
  const { name, version, description } = fieldsOf(opening.serverInfo);
  const serverInfo = {
    name: stringOf(name),
    version: stringOf(version),
    description: stringOf(description) || undefined,
  };
  return { ...opening, capabilities: Object.fromEntries(capabilities), serverInfo };
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isFields(value)) return value;
  const kept = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(kept.map(([key, item]) => [key, withoutNulls(item)]));
}
