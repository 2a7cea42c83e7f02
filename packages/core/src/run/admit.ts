import type { Found } from "../catalog/catalog-source.js";
import type { Entry } from "../catalog/catalog.js";
import { type Match, unknownTool } from "../catalog/resolve.js";
import { invalidArguments } from "../check/sites.js";
import { type Fault, faultOf } from "../fault.js";
import { checkArguments } from "../schema/arguments.js";
import { type Awaitable, blobsIn, isMap, andThen, type Value, type ValueMap } from "../value.js";
import type { Call } from "./call.js";
import { foldArguments, type Reader } from "../schema/fold-arguments.js";

/** A call with its tool and valid arguments, or the reason why it cannot be made. */
export type Admission = { match?: Match; args: ValueMap; refusal?: Fault };

const values: Reader<Value> = {
  fields: (value) => (isMap(value) ? value : undefined),
  // A language whose lists also serve as maps sends the empty map as an empty list.
  absent: (value) => value === null || (Array.isArray(value) && value.length === 0),
};

/** A call that was already recorded keeps its tool, even if another one has since taken the spelling. */
async function findRecorded(call: Call, tool: string): Promise<Found | undefined> {
  const { scope } = call.run;
  const current = await scope.source.find(call.request.path, scope.allows);
  if (current.found.entry?.info.path === tool) return current;
  const entry = (await scope.source.complete()).entries().find(({ info }) => info.path === tool);
  if (entry === undefined) return current.found.entry === undefined ? current : undefined;
  return { catalog: current.catalog, found: { entry, envelope: false, repairs: [] } };
}

function refuse(call: Call, entry: Entry, problem: string): Fault {
  const { scope } = call.run;
  return invalidArguments(entry, problem, scope.discovery.signer(call.script.runtime));
}

function validate(call: Call, match: Match, args: ValueMap, repair: (name: string) => boolean): Awaitable<Admission> {
  return andThen(checkArguments(match.entry.tool, args, repair), (checked): Awaitable<Admission> => {
    if ("fault" in checked) {
      const refusal = refuse(call, match.entry, checked.fault.message);
      return { match, args, refusal: { ...refusal, code: checked.fault.code } };
    }
    for (const { code, message } of checked.warnings ?? []) {
      call.run.output.warn({ code, message: `${match.entry.path}: ${message}` });
    }
    const handles = blobsIn(checked.args);
    if (handles.length === 0) return { match, args: checked.args };
    call.run.output.used(handles);
    return Promise.all(handles.map((blob) => call.run.blobs.item(blob))).then(
      () => {
        call.run.recorder.keep(handles);
        return { match, args: checked.args };
      },
      (error: unknown) => ({ match, args, refusal: faultOf(error, "unknown_blob") }),
    );
  });
}

function admitFound(call: Call, result: Found | undefined): Awaitable<Admission> {
  const { run, request, record, past } = call;
  if (result === undefined)
    return { args: record.args, refusal: { code: "unknown_tool", message: `${record.tool} is gone` } };
  const { catalog, found } = result;
  const given = (): ValueMap => past?.record.args ?? request.named ?? (isMap(request.args[0]) ? request.args[0] : {});
  if (found.entry === undefined) {
    const refusal = unknownTool(catalog, request.path, found, run.scope.discovery.signer(call.script.runtime));
    return { args: given(), refusal };
  }
  const repair = (name: string): boolean => run.output.repair(name, record.line);
  if (past !== undefined) return validate(call, found, record.args, repair);
  for (const name of found.repairs) repair(name);
  const { tool } = found.entry;
  const args = foldArguments(tool, request.args, request.named ?? undefined, values, repair);
  if (typeof args === "string") return { match: found, args: given(), refusal: refuse(call, found.entry, args) };
  try {
    return validate(call, found, tool.normalize?.(args) ?? args, repair);
  } catch (error) {
    return { match: found, args, refusal: faultOf(error, "invalid_arguments") };
  }
}

/** Resolves a call's name, and folds and validates its arguments. Synchronous once the tool has been used. */
export function admit(call: Call): Awaitable<Admission> {
  const { source, allows } = call.run.scope;
  const result =
    call.past === undefined ? source.find(call.request.path, allows) : findRecorded(call, call.record.tool);
  return result instanceof Promise ? result.then((found) => admitFound(call, found)) : admitFound(call, result);
}
