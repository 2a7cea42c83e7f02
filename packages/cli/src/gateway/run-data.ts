// A run as JSON, for a harness that drives the gateway from a program.
import type { Tool } from "@modelcontextprotocol/server";
import { type CallRecord, type Fault, type RunResult, toJson } from "@tercet/core";
import { shorten } from "../terminal/format.js";
import type { ServeOptions } from "./options.js";

/** As long as a report is by default, because some clients show the model the structured result. */
const defaultMaxValueLength = 16_000;
/** Clients refuse a message past 10 MB, and the run's id would be lost with it. */
const maxAwaitingLength = 1 << 20;

const string = { type: "string" };

/** It is short because it counts towards the tool list. */
export const runSchema: Tool["outputSchema"] = {
  type: "object",
  properties: {
    runId: string,
    status: { enum: ["done", "failed", "paused"] },
    report: string,
    value: {},
    fault: { type: "object" },
    awaiting: { type: "array", items: { type: "object", required: ["id", "path"] } },
  },
  required: ["runId", "status", "report", "awaiting"],
};

/** The protocol's JSON would round an integer past 2^53, and Python's client rejects a message with half a surrogate pair. */
function portable(value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "string") return value.toWellFormed();
  if (Array.isArray(value)) return value.map(portable);
  if (typeof value !== "object" || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key.toWellFormed(), portable(item)]));
}

function jsonWithin(maxLength: number, value: unknown): unknown {
  const text = toJson(portable(value));
  return text.length > maxLength ? undefined : JSON.parse(text);
}

const faultData = ({ code, message, line }: Fault) => portable({ code, message: shorten(message, 1_000), line });

function awaitingData(awaiting: readonly CallRecord[]): unknown {
  const brief = ({ id, path, tool, status, write }: CallRecord) => ({ id, path, tool, status, write });
  return jsonWithin(maxAwaitingLength, awaiting) ?? awaiting.map(brief);
}

/** `report` is all the text that the model is given. */
export function runData(result: RunResult, report: string, { maxValueLength = defaultMaxValueLength }: ServeOptions) {
  const { runId, status } = result;
  return {
    runId,
    status,
    report,
    value: status === "done" ? jsonWithin(maxValueLength, result.value) : undefined,
    fault: status === "failed" ? faultData(result.fault) : undefined,
    awaiting: status === "paused" ? awaitingData(result.awaiting) : [],
  };
}

/** For the `_meta` of a result or a form, which no model is shown. */
export const runMeta = (runId: string, status: RunResult["status"], awaiting?: readonly CallRecord[]) => ({
  "tercet/runId": runId,
  "tercet/status": status,
  ...(awaiting && { "tercet/awaiting": awaitingData(awaiting) }),
});
