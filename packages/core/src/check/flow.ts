import type { Fact, Term } from "../abi/flow.js";
import type { Entry } from "../catalog/catalog.js";
import type { Fault } from "../fault.js";
import { closest, snakeCase } from "../schema/closest.js";
import { inputOf, resultOutline } from "../schema/input.js";
import { isStandard } from "../schema/json-schema.js";
import { Kind } from "../schema/kinds.js";
import { blank, type Outline } from "../schema/outline.js";
import { spell } from "../schema/problem.js";
import { type Allows, isPart, type Origin, reshaped, tracer } from "./origins.js";
import { isPagingField } from "./pages.js";

/** A warning that is given when the run ends, unless a real result has one of the `fields` after all. */
export type Suspicion = { warning: Fault; fields?: Pick<Origin, "entry" | "path">[] };

export type Findings = {
  faults: Fault[];
  suspicions: Suspicion[];
  /** For each tool, the keys that the script reads of its result, and the numbers of the items that it picks. */
  reads: Map<Entry, Set<string | number>>;
};

type Read = Extract<Fact, { 0: "read" }>;

const shownNames = 20;
const handleFields: ReadonlySet<string> = new Set(["id", "mediaType", "size"]);
/** A careful script tests for these whatever the schema says. */
const statusField = /^(errors?|is_error|ok|success)$/;
/** Ids that mark a place in a sequence, whose neighbours mean something. */
const boundaryId = /^(last|latest|first|next|max|min|since|update)_/;
/** Arguments whose names allow for an id, or for any text. */
const takesAnyText = /(id|key|ref|number|code|text|body|content|message|value|query|note|subject|comment|^q)s?$/;

const where = ({ entry, path }: Origin): string =>
  `${path.length === 0 ? "" : `${spell(path).replaceAll("[0]", "[…]")} in `}the result of ${entry.spelling.join(".")}`;

const listed = ({ names }: Outline): string =>
  [...names].slice(0, shownNames).join(", ") + (names.size > shownNames ? ", and more" : "");

/** True if the schema leaves no room for the field, though a tool may give more than it declares. */
function lacks({ outline, lists }: Origin, key: string, how: Read[3]): boolean {
  if (outline === blank) return false;
  if (lists > 0) return how !== "member";
  const { kinds, keys, names, blob } = outline;
  if (names.has(key)) return false;
  if (handleFields.has(key) && (blob || names.has("mimeType"))) return false;
  if (how === "member" && kinds !== Kind.any && kinds & ~(Kind.map | Kind.null)) return false;
  return blob || (kinds & Kind.map ? keys === "listed" : kinds !== Kind.null);
}

function whatItHas({ outline, lists }: Origin, key: string): string {
  if (outline.blob) return "it is a handle: pass it to a tool that can read it, or show it";
  const isList = lists > 0 || (outline.names.size === 0 && outline.kinds & Kind.list);
  const record = isList && lists === 0 ? outline.at(0) : outline;
  if (record.names.size === 0) return isList ? "it is a list" : "it is a plain value, so use it as it is";
  const near = closest(key, record.names) ?? closest(`${key}_id`, record.names);
  const owner = isList ? "it is a list, whose items have the fields" : "its fields are";
  return `${owner} ${listed(record)}${near === undefined || near === key ? "" : `; did you mean ${near}?`}`;
}

/** The name of the field in snake case, if it holds an id. */
function idName(origin: Origin): string | undefined {
  const name = snakeCase(String(origin.path.at(-1)));
  return origin.lists === 0 && /(^|_)id$/.test(name) ? name : undefined;
}

const isNumeric = ({ kinds }: Outline): boolean => (kinds & ~(Kind.number | Kind.null)) === 0;

const lookUp = "an id only names a record: call the tool that gets that record, and use a field of its result";

/** What is wrong with passing the id as the argument `name`. */
function wrongId(origin: Origin, id: string, { tool, info }: Entry, name: string): Omit<Fault, "code"> | undefined {
  const argument = snakeCase(name);
  const { kinds } = inputOf(tool.inputSchema).outline.at(name);
  const wantsText = kinds & Kind.string && !(kinds & Kind.integer);
  if (id !== "id" && isNumeric(origin.outline) && wantsText && !takesAnyText.test(argument) && !id.includes(argument)) {
    return { message: `${where(origin)} is an id, and is passed as the text ${name}`, hint: lookUp };
  }
  // As in `get_keeper(id = pen.id)`, when a pen has a `keeper_id` and a keeper has none.
  const wanted = `${snakeCase(tool.name).replace(/^(get|read|fetch)_/, "")}_id`;
  const link = [...origin.owner.names].find((field) => snakeCase(field) === wanted);
  if (id !== "id" || link === undefined || info.write || (argument !== "id" && argument !== wanted)) return undefined;
  const result = resultOutline(tool);
  if (result.names.size === 0 || result.names.has(link)) return undefined;
  return { message: `${where(origin)} is not the id that ${tool.name} takes`, hint: `pass its field ${link}` };
}

/** Judges what a script does with results against their schemas. It speaks only if every origin of a value agrees. */
export function judgeFlow(
  facts: readonly Fact[],
  find: (path: readonly string[]) => Entry | undefined,
  allows: Allows,
): Findings {
  const findings: Findings = { faults: [], suspicions: [], reads: new Map() };
  const trace = tracer(facts, find, allows);
  const parts = (term: Term): readonly Origin[] => {
    const origins = trace(term);
    return origins.every(isPart) ? origins : [];
  };
  const ids = (term: Term): readonly Origin[] => (parts(term).every(idName) ? parts(term) : []);
  const writes = facts.filter((fact) => fact[0] === "write");
  const written = new Set(writes.map(([, , key]) => key));
  const extended = new Set(
    writes
      .flatMap(([, of, key]) => (key === null ? trace(of) : []))
      .filter(isPart)
      .map(where),
  );

  const keysRead = (how: Read[3]) =>
    new Set(facts.flatMap((fact) => (fact[0] === "read" && fact[3] === how ? fact[2] : [])));
  const [tested, replaced] = [keysRead("test"), keysRead("either")];

  function read([, of, key, how, line]: Read): void {
    for (const { entry, path, lists } of trace(of).filter(isPart)) {
      if (lists > 0 || path.includes(0)) continue;
      if (!findings.reads.get(entry)?.add(key)) findings.reads.set(entry, new Set([key]));
    }
    if (typeof key !== "string" || written.has(key) || replaced.has(key)) return;
    if (tested.has(key) && (statusField.test(snakeCase(key)) || isPagingField(key))) return;
    const origins = parts(of).map((origin) => reshaped(origin, key, how === "member", allows));
    const [first] = origins;
    if (!first || !origins.every((origin) => lacks(origin, key, how) && !extended.has(where(origin)))) return;
    const subject = first.lists > 0 ? `a list of ${where(first)}` : where(first);
    const fault = { message: `${subject} has no field ${key.slice(0, 80)}`, line, hint: whatItHas(first, key) };
    // zod calls every object closed, and a tool's result is not stripped to fit it.
    const isClosed = ({ outline, entry }: Origin): boolean => outline.closed && !isStandard(entry.tool.outputSchema);
    const isSure = !tested.has(key) && !written.has(null) && origins.every(isClosed);
    const fields = origins.flatMap(({ entry, path, lists }) => (lists > 0 ? [] : { entry, path: [...path, key] }));
    if (isSure) findings.faults.push({ code: "unknown_field", ...fault });
    else findings.suspicions.push({ warning: { code: "missing_field", ...fault }, fields });
  }

  function compute(operator: string, operand: Term, other: Term, line: number): void {
    const [id] = ids(operand);
    // Two ids are subtracted to sort by them.
    if (!id || boundaryId.test(idName(id)!) || ids(other).length > 0) return;
    const isNumber = trace(other).every((origin) => origin === "number" || (origin && isNumeric(origin.outline)));
    if (operator === "+" && !(isNumber && (id.outline === blank || isNumeric(id.outline)))) return;
    const message = `${where(id)} is an id, and the script computes with it`;
    findings.suspicions.push({ warning: { code: "id_misuse", message, line, hint: lookUp } });
  }

  for (const fact of facts) {
    if (fact[0] === "read") read(fact);
    else if (fact[0] === "math") {
      const [, operator, left, right, line] = fact;
      compute(operator, left, right, line);
      compute(operator, right, left, line);
    } else if (fact[0] === "store_result") {
      const message = "store writes a value, and gives nothing back";
      const hint = "to read a value, call load with its key";
      findings.suspicions.push({ warning: { code: "store_as_load", message, line: fact[1], hint } });
    } else if (fact[0] === "pass") {
      const [, path, name, value, line] = fact;
      const entry = find(path);
      const wrongs = entry ? ids(value).map((origin) => wrongId(origin, idName(origin)!, entry, name)) : [];
      if (wrongs[0] && wrongs.every(Boolean)) {
        findings.suspicions.push({ warning: { code: "id_misuse", ...wrongs[0], line } });
      }
    }
  }
  return findings;
}
