import type { Fault, Prepared } from "@tercet/core/runtime";
import { repairAwaits, repairCallbacks } from "./awaits.js";
import { repairConstants } from "./constants.js";
import { Draft } from "./draft.js";
import { flowOf } from "./flow.js";
import { checkLongIntegers } from "./long-integers.js";
import { checkModuleSyntax } from "./modules.js";
import { parse, type Parsed, tooDeep } from "./parse.js";
import { repairResultShapes } from "./result-shapes.js";
import { chooseResult } from "./result.js";
import { isReflective, loadsOf, namesOf, sitesOf } from "./sites.js";
import { unboundNames } from "./unbound.js";
import { addWatches } from "./watches.js";

function refused(fault: Fault): Prepared {
  return { code: "", lines: null, faults: [fault], repairs: [], sites: [], names: [], loads: [] };
}

/** An unpaired surrogate can only be inside a literal or a comment, where its escape means the same. */
function wellFormed(code: string): string {
  return code.isWellFormed()
    ? code
    : code.replace(/\p{Surrogate}/gu, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`);
}

/**
 * The code is one expression, on the script's own lines: a list of the script as an async function, the globals that it
 * names (null if it may reach others), the repairs that are off, its watches, and warnings. The prelude's `start` reads it.
 */
function finish(parsed: Parsed, off: readonly string[]): Prepared {
  if ("fault" in parsed) return refused(parsed.fault);
  const { tree } = parsed;
  const draft = new Draft(tree, off);
  if (parsed.typescript) draft.repairs.push({ name: "typescript" });
  if (tree.source.startsWith("#!")) draft.replace({ start: 0, end: 2 }, "//");
  checkModuleSyntax(draft);
  if (draft.faults[0]?.code === "syntax") return refused(draft.faults[0]);
  checkLongIntegers(draft);
  repairConstants(draft);
  repairAwaits(draft);
  const uses = flowOf(tree);
  if (uses !== undefined) repairResultShapes(draft, uses);
  repairCallbacks(draft);
  const { declaration, watches } = addWatches(draft);
  chooseResult(draft);

  const names = namesOf(tree);
  const body = draft.code();
  const strict = tree.program.body.some(
    (statement) => "directive" in statement && statement.directive === "use strict",
  );
  const settings: unknown[] = [isReflective(tree) || body.includes("globalThis") ? null : names];
  if (off.length + watches.length + draft.warnings.length > 0)
    settings.push(off, JSON.stringify(watches), draft.warnings);
  const code = `[async __tercet=>{${strict ? '"use strict";' : ""}${declaration}${body}},${JSON.stringify(settings).slice(1)}`;
  const { faults, repairs } = draft;
  const flow = [...(uses?.facts ?? []), ...unboundNames(tree)];
  return {
    code: wellFormed(code),
    lines: null,
    faults,
    repairs,
    sites: sitesOf(tree),
    names,
    loads: loadsOf(tree),
    ...(flow.length > 0 && { flow }),
  };
}

function refuseIfTooDeep(error: unknown): Prepared {
  if (error instanceof RangeError) return refused(tooDeep);
  throw error;
}

export function prepare(source: string, off: readonly string[]): Prepared | Promise<Prepared> {
  try {
    const parsed = parse(source, off);
    return parsed instanceof Promise
      ? parsed.then((later) => finish(later, off)).catch(refuseIfTooDeep)
      : finish(parsed, off);
  } catch (error) {
    return refuseIfTooDeep(error);
  }
}
