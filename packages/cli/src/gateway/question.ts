import type { ElicitRequestFormParams, ElicitRequestParams } from "@modelcontextprotocol/server";
import type { CallRecord, Decision, ResumeOptions, ValueMap } from "@tercet/core";
import { selectIds } from "../call-ids.js";
import { waitingText } from "../terminal/waiting.js";
import { count, harmless } from "../terminal/print.js";
import type { Exchange } from "./exchange.js";
import { runMeta } from "./run-data.js";

/** The arguments of all calls share this many characters, down to `leastWidth` each. */
const argumentsLength = 20_000;
const leastWidth = 400;

export type Reply = { action: "accept" | "decline" | "cancel"; content?: Record<string, unknown> };

/** What a reply comes to, or what is wrong with it. */
export type Reading = Pick<ResumeOptions, "decisions" | "restart"> | { problem: string };

/** One thing to put to a person. `key` names it in the 2026 protocol. */
export type Question = { key: string; params: ElicitRequestParams; read(reply: Reply): Reading };

type FormSchema = ElicitRequestFormParams["requestedSchema"];

/**
 * The first of a paused run's questions that this client can put: one form for all that needs approval, and then each
 * server's own. `problem` is what was wrong with the last reply.
 */
export function nextQuestion(
  runId: string,
  awaiting: readonly CallRecord[],
  { form, url }: Exchange["elicitation"],
  problem?: string,
): Question | undefined {
  const calls = awaiting.filter(({ question }) => question === undefined);
  if (form && calls.length > 0) {
    return { key: "approval", params: approvalForm(runId, calls, problem), read: (reply) => decisionsIn(reply, calls) };
  }
  const asking = awaiting.find(({ question }) => question && (question.url === undefined ? form : url));
  return asking && serversQuestion(asking);
}

function serversQuestion({ id, tool, question }: CallRecord): Question {
  const { key = "answer", message: text, schema, url } = question!;
  // The client shows the gateway's name, and a server must not pass for the gateway.
  const message = `${tool} asks: ${text}`;
  const requestedSchema = (schema ?? { type: "object", properties: {} }) as FormSchema;
  return {
    key,
    params:
      url === undefined
        ? { mode: "form", message, requestedSchema }
        : { mode: "url", message, url, elicitationId: crypto.randomUUID() },
    read: ({ action, content = {} }) => ({
      decisions: [action === "accept" ? { id, answer: content as ValueMap } : { id, approve: false }],
    }),
  };
}

const canReuse = ({ tool, earlier }: CallRecord) => earlier?.tool === tool && earlier.status === "ok";

/** What a person can say of the calls that conflict with writes of an earlier version of the script. */
function conflictChoices(calls: readonly CallRecord[]): Record<string, string> {
  return {
    ...(calls.some(canReuse) && { reuse: "let the earlier write stand for the new one" }),
    repeat: "make the new call too",
    restart: "run the script from its top, and make every write again",
  };
}

function approvalForm(runId: string, calls: readonly CallRecord[], problem?: string): ElicitRequestFormParams {
  const listed = waitingText(calls, Math.max(leastWidth, Math.floor(argumentsLength / calls.length)));
  const cut = listed !== waitingText(calls, Infinity);
  const lines = [
    problem === undefined ? [] : `Nothing was decided: ${problem}.`,
    `Allow ${calls.length === 1 ? "this call" : `these ${count(calls.length, "call")}`}?`,
    listed,
    cut ? `Some arguments are cut. \`tercet runs ${runId}\` shows them whole.` : [],
  ];
  const choices = Object.entries(conflictChoices(calls));
  return {
    mode: "form",
    _meta: runMeta(runId, "paused", calls),
    message: harmless(lines.flat().join("\n")),
    requestedSchema: {
      type: "object",
      properties: {
        approve: { type: "boolean", title: "Allow", default: true },
        // It has no default, so that no write is repeated by a form that was accepted unread.
        ...(calls.some(({ earlier }) => earlier) && {
          conflict: {
            type: "string",
            title: "Where an earlier version of the script already wrote",
            description: choices.map((choice) => choice.join(": ")).join("; "),
            enum: choices.map(([choice]) => choice),
          },
        }),
        ...(calls.length > 1 && {
          except: { type: "string", title: "Except", description: "Calls to deny even so, such as 1,3-5" },
        }),
        reason: { type: "string", title: "Reason", description: "What the script is told about denied calls" },
      },
    },
  };
}

function decisionsIn(reply: Reply, calls: readonly CallRecord[]): Reading {
  const ids = calls.map(({ id }) => id);
  const { approve = true, conflict, except, reason } = reply.content ?? {};
  const exceptions = String(except ?? "").trim();
  const allows = reply.action === "accept" && approve === true;
  const denied = !allows ? ids : exceptions === "" ? [] : selectIds(exceptions, ids);
  if (!Array.isArray(denied)) return denied;
  if (calls.some(({ id, earlier }) => earlier && !denied.includes(id))) {
    const choices = Object.keys(conflictChoices(calls));
    if (!choices.includes(conflict as string)) return { problem: `choose one of ${choices.join(", ")}` };
    if (conflict === "restart")
      return denied.length > 0 ? { problem: "a restart has no exceptions" } : { restart: true };
  }
  const why = typeof reason === "string" && reason.trim() !== "" ? reason : "the user declined it";
  const decide = (call: CallRecord): Decision | [] => {
    const { id } = call;
    if (denied.includes(id)) return { id, approve: false, reason: why };
    if (call.earlier === undefined || conflict === "repeat") return { id, approve: true };
    // One that cannot be reused is asked about again.
    return canReuse(call) ? { id, reuse: true } : [];
  };
  return { decisions: calls.flatMap(decide) };
}
