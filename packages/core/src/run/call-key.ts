import { toJson } from "../json.js";
import type { PastCall } from "../journal/past.js";
import { BlobHandle, isMap, type Value } from "../value.js";

/** The same text for equal values, whatever the order of their keys. */
export function canonical(value: Value | undefined): string {
  if (value === undefined) return "";
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (value instanceof BlobHandle) return `<${value.id}>`;
  if (!isMap(value)) return (typeof value === "string" ? "s" : "") + toJson(value);
  const fields = Object.keys(value)
    .toSorted()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${fields.join()}}`;
}

/** A call as a script asks for it. */
export type Asked = Pick<PastCall, "record" | "toolId" | "kind" | "asked">;

const keys = new WeakMap<Asked, string>();

/** Equal for calls with one dotted path and equal arguments. `isSameTool` tells such tools apart. */
export function keyOf(call: Asked): string {
  let key = keys.get(call);
  if (key === undefined) keys.set(call, (key = JSON.stringify(call.record.tool) + canonical(call.asked)));
  return key;
}

/** FNV-1a, which is short and needs no promise. It tells texts apart, and keeps no secret. */
export function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

export function isSameTool(past: Asked, { record, toolId }: Asked): boolean {
  if (past.toolId !== undefined) return past.toolId === toolId;
  return past.record.tool === record.tool && (past.record.path === record.path || toolId === record.tool);
}
