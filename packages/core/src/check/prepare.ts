import { prepareMessage, readPrepared } from "../abi/messages.js";
import type { CatalogSource, Found } from "../catalog/catalog-source.js";
import { Branch, type Entry } from "../catalog/catalog.js";
import type { Fault } from "../fault.js";
import type { Runtime } from "../guest/runtime.js";
import type { Reply } from "../guest-port.js";
import type { Limits } from "../limits.js";
import type { Awaitable } from "../value.js";
import { judgeFlow } from "./flow.js";
import type { Listing } from "./pages.js";
import { explainShell, type Parsed, parseReply, refused } from "./reply.js";
import type { Expectations } from "./review.js";
import { pagesThrough, siteFaults } from "./sites.js";

/** A script that is ready to start, unless there are `faults`. */
export type Checked = Omit<Parsed, "sites" | "flow"> & Expectations & { roots: string[]; warnings: Fault[] };

/** What the check needs of a scope. */
type Context = {
  limits: Limits;
  source: CatalogSource;
  allows: (repair: string) => boolean;
  shared: { repairsOff: readonly string[] };
  discovery: { signer(runtime: Runtime): (entry: Entry) => string };
};

/** The globals that the host defines besides the roots. */
const dataNames: ReadonlySet<string> = new Set(["input", "ALL_TOOLS"]);

type Send = (message: Uint8Array) => Awaitable<Reply>;

function parse(source: string, { fences }: Runtime, scope: Context, send: Send): Awaitable<Parsed> {
  const { maxSourceLength } = scope.limits;
  if (source.length > maxSourceLength) {
    const message = `the script is ${source.length} characters long; limits.maxSourceLength is ${maxSourceLength}`;
    return refused({ code: "limit", message, hint: "pass data through input or a blob" });
  }
  return parseReply(source, {
    fences,
    allows: scope.allows,
    async prepare(code) {
      const { bytes, fault } = await send(prepareMessage(code, scope.shared.repairsOff));
      return fault === undefined ? readPrepared(bytes!) : refused(fault);
    },
  });
}

/** Prepares a script in its guest, and judges it against the catalog. Calls no tool. */
export async function checkScript(source: string, runtime: Runtime, scope: Context, send: Send): Promise<Checked> {
  const parsed = await parse(source, runtime, scope, send);
  const { sites, faults } = parsed;
  const flow = faults.length === 0 ? (parsed.flow ?? []) : [];

  const byPath = new Map<string, Found>();
  for (const { path } of sites) {
    const result = byPath.get(path.join(".")) ?? scope.source.find(path, scope.allows);
    byPath.set(path.join("."), result instanceof Promise ? await result : result);
  }
  const results = sites.map(({ path }) => byPath.get(path.join("."))!);
  faults.push(...siteFaults(sites, results, { allows: scope.allows, signature: scope.discovery.signer(runtime) }));

  const current = scope.source.current();
  const catalog = current instanceof Promise ? await current : current;
  const roots = new Set(catalog.roots);
  if (scope.allows("missing_tools")) {
    for (const [index, { found }] of results.entries()) if (found.entry) roots.add(sites[index]!.path[0]!);
    for (const name of parsed.names) if (catalog.tools.children().get(name) instanceof Branch) roots.add(name);
  }

  /** Pi's spellings give MCP's whole result, which the output schema does not describe. */
  const find = (path: readonly string[]): Entry | undefined => {
    const found = byPath.get(path.join("."))?.found;
    return found?.entry && !found.envelope ? found.entry : undefined;
  };
  const findings = judgeFlow(flow, find, (name) => runtime.repairs?.includes(name) === true && scope.allows(name));
  faults.push(...findings.faults);
  for (const fact of flow) {
    if (fact[0] !== "name") continue;
    const [, name, line, message, hint] = fact;
    const isExplained = faults.some((fault) => fault.code === "unknown_tool" && fault.line === line);
    if (!roots.has(name) && !dataNames.has(name) && !isExplained)
      faults.push({ code: "runtime", message, line, ...(hint && { hint }) });
  }
  explainShell(source, faults);

  function knowsOfPages({ entry, pages, fields }: Listing): boolean {
    const repeats = parsed.flow?.some((fact) => fact[0] === "repeat" && find(fact[1]) === entry) ?? true;
    if (repeats && sites.some((site) => find(site.path) === entry && pagesThrough(site))) return true;
    // It wants the count, the cursor or the first item.
    const reads = (key: string | 0): boolean =>
      parsed.flow ? findings.reads.get(entry)?.has(key) === true : source.includes(`"${key}"`);
    return pages.size === 1 && (reads(0) || fields.some(({ key }) => reads(key)));
  }
  const { suspicions } = findings;
  return Object.assign(parsed, { roots: [...roots], warnings: catalog.warnings, suspicions, knowsOfPages });
}

/** The text without a byte order mark, and with plain line ends. */
export function normalized(source: string): string {
  return source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}
