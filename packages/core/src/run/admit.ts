import { soleMap } from "../abi/messages.js";
import type { Found } from "../catalog/catalog-source.js";
import type { Entry } from "../catalog/catalog.js";
import { type Match, unknownTool } from "../catalog/resolve.js";
import { invalidArguments } from "../check/sites.js";
import { type Fault, faultOf } from "../fault.js";
import { takeOver } from "../journal/past.js";
import { checkArguments } from "../schema/arguments.js";
import { type Awaitable, blobsIn, isMap, andThen, type Value, type ValueMap } from "../value.js";
import { isSameTool } from "./call-key.js";
import type { Call } from "./call.js";
import { foldArguments, type Reader } from "../schema/fold-arguments.js";

/** A call with its tool and valid arguments, or the reason why it cannot be made. */
export type Admission = { match?: Match; args: ValueMap; refusal?: Fault };

const values: Reader<Value> = {
  fields: (value) => (isMap(value) ? value : undefined),
  // A language whose lists also serve as maps sends the empty map as an empty list.
  absent: (value) => value === null || (Array.isArray(value) && value.length === 0),
};

/** The spelling that gives the whole reply has another result, so it counts as another tool. */
const idOf = ({ entry, envelope }: Match): string => (envelope ? `${entry.id}:whole` : entry.id);

/** A call that was already recorded keeps its tool, even if another one has since taken the spelling. */
async function admitRecorded(call: Call): Promise<Admission> {
  const { source, allows } = call.run.scope;
  const { args, tool } = call.record;
  const isIt = (match: Match): boolean =>
    isSameTool(call, {
      ...call,
      toolId: idOf(match),
      record: { ...call.record, tool: match.entry.info.path, path: match.entry.path },
    });
  const current = await source.find(call.request.path, allows);
  if (current.found.entry && isIt(current.found)) return { match: current.found, args };
  const match = (await source.ready())
    .entries()
    .map((entry) => ({ entry, envelope: false, repairs: [] }))
    .find(isIt);
  if (match !== undefined) return { match, args };
  if (current.found.entry === undefined) return admitFound(call, current);
  return { args, refusal: { code: "unknown_tool", message: `${tool} is gone` } };
}

export function refuse(call: Call, entry: Entry, problem: string): Fault {
  return invalidArguments(entry, problem, call.run.scope.discovery.signer(call.script.runtime));
}

export function validate(call: Call, match: Match, args: ValueMap): Awaitable<Admission> {
  const { output, blobs, recorder } = call.run;
  const repair = (name: string): boolean => output.repair(name, call.record.line);
  return andThen(checkArguments(match.entry.tool, args, repair), (checked): Awaitable<Admission> => {
    if ("fault" in checked) {
      const refusal = refuse(call, match.entry, checked.fault.message);
      return { match, args, refusal: { ...refusal, code: checked.fault.code } };
    }
    for (const { code, message } of checked.warnings ?? [])
      output.warn({ code, message: `${match.entry.path}: ${message}` });
    const handles = blobsIn(checked.args);
    if (handles.length === 0) return { match, args: checked.args };
    output.used(handles);
    return Promise.all(handles.map((blob) => blobs.item(blob))).then(
      () => {
        recorder.keep(handles);
        return { match, args: checked.args };
      },
      (error: unknown) => ({ match, args, refusal: faultOf(error, "unknown_blob") }),
    );
  });
}

function admitFound(call: Call, { catalog, found }: Found): Awaitable<Admission> {
  const { run, request, record } = call;
  if (found.entry === undefined) {
    const refusal = unknownTool(catalog, request.path, found, run.scope.discovery.signer(call.script.runtime));
    return { args: call.given, refusal };
  }
  const repair = (name: string): boolean => run.output.repair(name, record.line);
  for (const name of found.repairs) repair(name);
  const { tool } = found.entry;
  const args = foldArguments(tool, request.args, request.named ?? undefined, values, repair);
  if (typeof args === "string") return { match: found, args: call.given, refusal: refuse(call, found.entry, args) };
  try {
    return validate(call, found, tool.normalize?.(args) ?? args);
  } catch (error) {
    return { match: found, args, refusal: faultOf(error, "invalid_arguments") };
  }
}

/** Resolves a call's name, and folds and validates its arguments. Synchronous once the tool has been used. */
export function admit(call: Call): Awaitable<Admission> {
  if (call.past !== undefined) return admitRecorded(call);
  const { source, allows } = call.run.scope;
  const result = source.find(call.request.path, allows);
  return result instanceof Promise ? result.then((found) => admitFound(call, found)) : admitFound(call, result);
}

/** Puts a new call on the record. If an earlier version of the script made it, that ends it. */
export function enter(call: Call, { match, args, refusal }: Admission): void {
  const { record, run, request } = call;
  const entry = match?.entry;
  record.args = call.asked = args;
  record.path = entry?.path ?? request.path.slice(request.path[0] === "tools" ? 1 : 0).join(".");
  record.tool = entry?.info.path ?? record.path;
  record.write = entry?.info.write ?? false;
  call.toolId = match ? idOf(match) : record.tool;
  call.kind = entry?.kind ?? "local";
  if (call.kind === "script") call.seed = call.script.nextSeed();
  const isReusable = refusal === undefined && call.kind !== "script";
  if (isReusable && !record.write) call.recordedRead = run.reads?.(call);
  const claim = isReusable ? run.earlier?.claim(call) : undefined;
  if (claim !== undefined && "conflict" in claim) call.conflict = claim.conflict;
  else if (claim !== undefined) call.inherited = "reuse" in claim ? claim.reuse : claim.resume;
  const { inherited } = call;
  run.recorder.add([
    "call",
    record.id,
    record.path,
    record.tool,
    args === soleMap(request) ? null : args,
    record.write,
    record.line ?? 0,
    inherited === undefined || run.isRehearsal ? 0 : inherited.record.id,
    call.toolId === record.tool ? null : call.toolId,
    call.kind,
  ]);
  run.calls.push(record);
  if (inherited === undefined) return;
  takeOver(record, inherited.record);
  if (!("reuse" in claim!)) return;
  call.span = inherited.span;
  call.reuse(inherited, match!);
}
