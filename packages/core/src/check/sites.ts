import { distance } from "fastest-levenshtein";
import type { Tool } from "../binding.js";
import type { Found } from "../catalog/catalog-source.js";
import type { Catalog, Entry } from "../catalog/catalog.js";
import { loose } from "../catalog/names.js";
import { type Miss, namespaceOf, nearest, unknownTool } from "../catalog/resolve.js";
import type { Fault } from "../fault.js";
import type { Literal, Site } from "../guest/runtime.js";
import { foldArguments, type Reader } from "../schema/fold-arguments.js";
import { checkLiteral } from "../schema/literal-check.js";
import { isPosition } from "./pages.js";

export interface Judge {
  allows(repair: string): boolean;
  signature(entry: Entry): string;
}

const literals: Reader<Literal> = {
  fields: (literal) => (literal.kind === "map" ? literal.fields : undefined),
  absent: (literal) =>
    (literal.kind === "value" && literal.value === null) || (literal.kind === "list" && literal.items.length === 0),
};

function literalProblems(tool: Tool, { args, named }: Site, judge: Judge): string[] {
  if (args === null) return [];
  const places = tool.positional?.length ?? 0;
  // What is computed, or only partly known, may turn out to be a map of named arguments.
  const alone = args.length === 1 && named === null;
  const opaque = (literal: Literal, index: number): boolean =>
    literal.kind === "unknown"
      ? index >= places || alone
      : literal.kind === "map" && literal.open && alone && places > 0;
  if (args.some(opaque)) return [];
  const fields = foldArguments(tool, args, named?.fields, literals, judge.allows);
  if (typeof fields === "string") return [fields];
  const open = [...args.slice(places), named].some((part) => part?.kind === "map" && part.open);
  return checkLiteral(tool, { kind: "map", fields, open }, judge.allows);
}

export function invalidArguments(entry: Entry, problems: string, sign: Judge["signature"]): Fault {
  return { code: "invalid_arguments", message: `${entry.spelling.join(".")}: ${problems}`, hint: sign(entry) };
}

/** True if the name is so like a tool's that it is a slip, and not some other tool or function. */
function isSlip(catalog: Catalog, site: Site, miss: Miss): boolean {
  const near = nearest(catalog, site.path, miss);
  const name = loose(site.path.at(-1)!);
  return near !== undefined && distance(name, loose(near.name)) <= (name.length < 8 ? 1 : 2);
}

/** Judges a script's call sites against the catalog. `results` holds what each site's path resolved to. */
export function siteFaults(sites: readonly Site[], results: readonly Found[], judge: Judge): Fault[] {
  const faults: Fault[] = [];
  for (const [index, site] of sites.entries()) {
    const { catalog, found } = results[index]!;
    if (site.guarded) continue;
    if (found.entry !== undefined) {
      const problems = literalProblems(found.entry.tool, site, judge);
      if (problems.length > 0)
        faults.push({ ...invalidArguments(found.entry, problems.join("; "), judge.signature), line: site.line });
      continue;
    }
    const isRoot = catalog.top.children().has(site.path[0]!);
    // A namespace that is kept for later, as in `const crm = tools.crm`.
    if (site.args === null && (!isRoot || found.index === site.path.length)) continue;
    const home = namespaceOf(catalog, found.branch.spelling);
    const mayBeAdded =
      home?.dynamic === true &&
      results.some(
        (other) => other.found.entry && namespaceOf(other.catalog, other.found.entry.spelling)?.name === home.name,
      );
    const isOurs = isRoot || (found.branch !== catalog.tools && found.index > 0);
    if ((mayBeAdded || !isOurs) && !isSlip(catalog, site, found)) continue;
    faults.push({ ...unknownTool(catalog, site.path, found, judge.signature), line: site.line });
  }
  return faults;
}

/** Whether the call may ask for a page whose position is computed. */
export function pagesThrough({ args, named }: Site): boolean {
  const computes = (part: Literal | null): boolean =>
    part?.kind === "map"
      ? part.open || Object.entries(part.fields).some(([name, { kind }]) => kind === "unknown" && isPosition(name))
      : part?.kind === "unknown";
  return args === null || [...args, named].some(computes);
}
