import type { CatalogTool, PromptOptions, PromptParts, SearchHit } from "../api.js";
import type { JsonSchema, Namespace, Snippet, Snippets, Store, Tool } from "../binding.js";
import { type Fault, faultOf, TercetError } from "../fault.js";
import type { Runtime } from "../guest/runtime.js";
import { closest } from "../schema/closest.js";
import { declare } from "../schema/declare.js";
import { declareCall, storeTypes } from "../schema/declare-call.js";
import { jsonSchemaOf } from "../schema/json-schema.js";
import { schemaProblems } from "../schema/schema-problems.js";
import { mergeShapes, shapeChange, shapeOf } from "../schema/shape.js";
import type { Declarations, ToolType } from "../schema/type-model.js";
import { brief, fenced, namespaceNotes, overview, snippetList, tokensIn } from "./text.js";
import type { Searched, SearchOptions } from "../search/search-scope.js";
import type { Value, ValueMap } from "../value.js";
import { type Catalog, type Entry, offered } from "../catalog/catalog.js";
import { type Match, type Miss, namespaceOf, resolve, unknownTool } from "../catalog/resolve.js";
import { lazyModule } from "../timing.js";

const searching = lazyModule(() => import("../search/search-scope.js"));

const defaultPromptTokens = 4_000;
/** No stub is shorter, which tells without printing them that a large catalog's stubs will not fit. */
const leastStubTokens = 5;
/** The search hits from which a task's tools are chosen. */
const taskHits = 40;
/** Of a long task, so many characters at each end choose its tools. Between them is most likely a pasted text. */
const taskEnd = 2_000;
/** The characters of a server's instructions that go with one tool. Describing the server gives them whole. */
const instructionsWithTool = 400;

/** What discovery uses of a scope. */
export interface Described extends Searched {
  readonly id: string;
  readonly shared: Searched["shared"] & { shapes(scope: string): Map<string, JsonSchema> };
  readonly store: Store | undefined;
  readonly snippets: Snippets;
  readonly offersSnippets: boolean;
  allows(repair: string): boolean;
}

type About = Pick<Namespace, "name" | "description" | "instructions">;

type Located = { catalog: Catalog; segments: string[]; found: Match | Miss };

function budgetOf({ maxTokens = defaultPromptTokens }: PromptOptions): number {
  if (typeof maxTokens === "number" && maxTokens >= 0) return maxTokens;
  throw new TercetError("usage", `maxTokens must be a number of at least 0, not ${String(maxTokens)}`);
}

/** What a scope can tell a model about its tools. */
export class Discovery {
  private readonly scope: () => Described;
  private searchWarning: Fault | undefined;

  constructor(scope: () => Described) {
    this.scope = scope;
  }

  signer(runtime: Runtime): (entry: Entry) => string {
    return (entry) => runtime.signature(this.declareCall(entry));
  }

  /** How a script in the runtime's language runs the snippet. */
  snippetSignature(runtime: Runtime, { name }: Snippet): string {
    const inputSchema = { type: "object", properties: { name: { const: name }, input: true }, required: ["name"] };
    const tool: Tool = { namespace: [], name: "run", inputSchema, positional: ["name", "input"], execute() {} };
    return runtime.signature(declare([{ path: ["codemode", "run"], tool }]).tools[0]!);
  }

  /** Snippets that cannot be read cost only themselves. */
  async saved(): Promise<{ snippets: readonly Snippet[]; warning?: Fault }> {
    try {
      return { snippets: await this.scope().snippets.list() };
    } catch (error) {
      return { snippets: [], warning: faultOf(error, "binding_error") };
    }
  }

  async stubs(runtime: Runtime): Promise<string> {
    return this.allStubs(runtime, offered(await this.scope().source.complete()));
  }

  async search(runtime: Runtime, query: string, options: SearchOptions): Promise<SearchHit[]> {
    const { searchScope } = await searching();
    const { hits, warning } = await searchScope(this.scope(), runtime, query, options ?? {});
    this.searchWarning = warning;
    return hits;
  }

  async describe(runtime: Runtime, path: string): Promise<string> {
    const { catalog, segments, found } = await this.locate(path);
    const { snippets, warning } = await this.saved();
    const entries = found.entry ? [found.entry] : found.index === segments.length ? found.branch.entries() : [];
    const snippet = snippets.find(({ name }) => name === path.trim() || `snippets.${name}` === path.trim());
    const texts: string[] = [];
    // A snippet's own name counts for more than a guess at a tool's.
    if (entries.length > 0 && !(snippet !== undefined && found.entry !== undefined && found.repairs.length > 0)) {
      texts.push(runtime.stubs(this.declare(entries)));
      const { name, instructions } = namespaceOf(catalog, (found.entry ?? found.branch).spelling) ?? {};
      const said = found.entry ? brief(instructions, instructionsWithTool) : instructions;
      if (said) texts.push(`The server ${JSON.stringify(name)} says: ${said}`);
    }
    if (snippet !== undefined) {
      const { language, name, description, code } = snippet;
      const head = `The ${language} snippet ${name}${description && `: ${description}`}`;
      texts.push(`${head}\n${this.snippetSignature(runtime, snippet)}\n\n${code}`);
    }
    if (texts.length > 0) return texts.join("\n");
    const { code, message, hint } = unknownTool(catalog, segments, found as Miss, this.signer(runtime));
    const near = closest(path, namesOf(snippets));
    const whole = warning === undefined ? message : `${message}, and ${warning.message}`;
    throw new TercetError(code, whole, { hint: near === undefined ? hint : `did you mean the snippet ${near}?` });
  }

  async prompt(runtime: Runtime, options: PromptOptions & { task?: string }): Promise<string> {
    if (options.task !== undefined) {
      const { joinParts } = await import("./task-prompt.js");
      return joinParts(await this.promptParts(runtime, options.task, options));
    }
    const maxTokens = budgetOf(options);
    const { source, store, offersSnippets } = this.scope();
    const catalog = await source.ready();
    const entries = offered(catalog);
    const notes = namespaceNotes(catalog.namespaces, entries, maxTokens)
      .map((note) => `${note}\n`)
      .join("");
    const saved = (await this.saved()).snippets;
    const stubs = entries.length * leastStubTokens > maxTokens ? undefined : this.allStubs(runtime, entries);
    const media = stubs === undefined || /\b(image|audio|blob|screenshot|media|photo|picture)/i.test(stubs);
    const features = { store: store !== undefined, snippets: offersSnippets, media };
    const primer = (discovery: boolean): string => `${runtime.primer({ ...features, discovery }).trimEnd()}\n\n`;
    if (stubs !== undefined) {
      const listed = entries.length === 0 ? "There are no tools.\n" : `${fenced(stubs, runtime)}\n`;
      const full = `${primer(false)}${listed}${notes}${snippetList(saved)}`;
      if (tokensIn(full) <= maxTokens) return full;
    }
    const lesson = primer(true);
    const room = maxTokens - tokensIn(lesson);
    const said = tokensIn(notes) <= room / 2 ? notes : "";
    return `${lesson}${overview(entries, saved.length, room - tokensIn(said))}\n${said}`;
  }

  async promptParts(runtime: Runtime, whole: string, options: PromptOptions): Promise<PromptParts> {
    const { promptParts, subjectOf } = await import("./task-prompt.js");
    const task = whole.length > 2 * taskEnd ? `${whole.slice(0, taskEnd)}\n${whole.slice(-taskEnd)}` : whole;
    const { source, store, offersSnippets } = this.scope();
    const catalog = await source.ready();
    const { ranked } = await (await searching()).rankScope(this.scope(), subjectOf(task), { limit: taskHits });
    const declared = (entry: Entry): ToolType => this.declareCall(entry);
    const [maxTokens, hasStore] = [budgetOf(options), store !== undefined];
    return promptParts({
      task,
      runtime,
      catalog,
      ranked,
      declare: declared,
      hasStore,
      offersSnippets,
      maxTokens,
      options: this.scope().allows("all_pages") ? options : { ...options, allPages: false },
    });
  }

  async tools(): Promise<{ tools: CatalogTool[]; namespaces: About[]; warnings: Fault[] }> {
    const catalog = await this.scope().source.complete();
    const warnings = [...catalog.warnings, (await this.saved()).warning ?? [], this.searchWarning ?? []].flat();
    const tools = offered(catalog).map(({ info, spelling, tool }): CatalogTool => {
      const problems = schemaProblems(tool);
      if (problems.length > 0) warnings.push({ code: "bad_schema", message: `${info.path}: ${problems.join("; ")}` });
      const [inputSchema, outputSchema] = [
        jsonSchemaOf(tool.inputSchema, "input"),
        jsonSchemaOf(tool.outputSchema, "output"),
      ];
      return {
        ...info,
        spelling,
        description: tool.description ?? "",
        ...(typeof inputSchema === "object" && { inputSchema }),
        ...(typeof outputSchema === "object" && { outputSchema }),
      };
    });
    // One that is being listed again is in the catalog even where none of its tools is visible.
    const homes = new Set(tools.map(({ namespace }) => namespace));
    const namespaces = catalog.namespaces
      .filter(({ name, pending }) => pending === undefined || homes.has(name))
      .map(({ name, description, instructions }) => ({ name, description, instructions }));
    return { tools, namespaces, warnings };
  }

  /** Pi's `ALL_TOOLS`, whose names go in `tools[name]`. */
  async flatList(): Promise<ValueMap[]> {
    return (await this.scope().source.ready()).tools.entries().map(flatten);
  }

  /** Pi's `searchTools`: the tools among the hits, under their names in `ALL_TOOLS`. */
  async flatHits(hits: readonly SearchHit[]): Promise<ValueMap[]> {
    const flat: ValueMap[] = [];
    for (const { kind, path, description, signature } of hits) {
      const entry = kind === "tool" ? (await this.locate(path)).found.entry : undefined;
      if (entry !== undefined) flat.push({ ...flatten(entry), description: `${description}\n${signature}` });
    }
    return flat;
  }

  /** Pi's `describeNamespace`. */
  async namespace(name: string): Promise<Value> {
    const { segments, found } = await this.locate(name.replace(/^mcp__/, ""));
    if (found.entry !== undefined || found.index < segments.length) return null;
    return { name, description: found.branch.about?.description ?? "", tools: found.branch.entries().map(flatten) };
  }

  async snippet(name: string): Promise<Snippet> {
    const all = await this.scope().snippets.list();
    const snippet = all.find((other) => other.name === name);
    if (snippet !== undefined) return snippet;
    const near = closest(name, namesOf(all));
    const hint = near === undefined ? "find snippets with codemode.search" : `did you mean ${near}?`;
    throw new TercetError("unknown_snippet", `no snippet is named ${name}`, { hint });
  }

  /** Remembers the shape of a real result of a tool that declares none. */
  learn({ info, path }: Entry, value: Value, warn: (fault: Fault) => void): void {
    const shapes = this.shapes();
    const [known, seen] = [shapes.get(info.path), shapeOf(value)];
    const change = known === undefined ? undefined : shapeChange(known, seen);
    if (change !== undefined)
      warn({ code: "shape_changed", message: `the result of ${path} has a new shape: ${change}` });
    shapes.set(info.path, known === undefined || change !== undefined ? seen : mergeShapes(known, seen));
  }

  private shapes(): Map<string, JsonSchema> {
    const { shared, id } = this.scope();
    return shared.shapes(id);
  }

  private declare(entries: readonly Entry[]): Declarations {
    const shapes = this.shapes();
    return declare(
      entries.map(({ spelling, tool, info }) => ({ path: spelling, tool, learned: shapes.get(info.path) })),
    );
  }

  private declareCall({ spelling, tool, info }: Entry): ToolType {
    return declareCall({ path: spelling, tool, learned: this.shapes().get(info.path) });
  }

  /** The stubs of these tools, with those of `store` and `load` where there is a store. */
  private allStubs(runtime: Runtime, entries: readonly Entry[]): string {
    const { tools, aliases } = this.declare(entries);
    return runtime.stubs({ tools: this.scope().store === undefined ? tools : [...tools, ...storeTypes], aliases });
  }

  /** It waits only for the namespaces that may have the path. */
  private async locate(path: string): Promise<Located> {
    const { source } = this.scope();
    const { catalog, found } = locateIn(await source.current(), path);
    if (found.entry === undefined) {
      const home = namespaceOf(catalog, found.branch.spelling);
      await (found.branch === catalog.tools ? source.complete() : home?.pending);
    }
    return locateIn(await source.current(), path);
  }
}

/** A path as a model or a person types it, with or without `tools.`. */
function locateIn(catalog: Catalog, path: string): Located {
  const attempt = (segments: string[]): Located => ({
    catalog,
    segments,
    found: resolve(catalog, segments, () => true),
  });
  const parts = path.trim().split(".");
  const underTools = attempt(["tools", ...parts]);
  const fromRoot = attempt(parts);
  const names = ({ found, segments }: Located): boolean =>
    found.entry === undefined ? found.index === segments.length : !found.repairs.includes("missing_namespace");
  return !names(underTools) && catalog.roots.includes(parts[0]!) && (names(fromRoot) || parts.length > 1)
    ? fromRoot
    : underTools;
}

function flatten({ tool, path }: Entry): ValueMap {
  return {
    name: tool.envelope === undefined ? path : `mcp__${path.replace(".", "__")}`,
    description: tool.description ?? "",
  };
}

function namesOf(snippets: readonly Snippet[]): string[] {
  return snippets.map(({ name }) => name);
}
