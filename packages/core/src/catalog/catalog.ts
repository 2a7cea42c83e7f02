import type { Listing, Namespace, Tool, ToolInfo } from "../binding.js";
import { type Fault, TercetError } from "../fault.js";
import type { CallKind } from "../journal/entries.js";
import { isThenable } from "../value.js";
import { isIntrinsic } from "./intrinsic.js";
import { identifiers, loose } from "./names.js";

export type Visible = (tool: ToolInfo) => boolean;

export function infoOf(tool: Tool): ToolInfo {
  const { root = "tools", name, annotations = {} } = tool;
  const namespace = (root === "tools" || root === "" ? tool.namespace : [root, ...tool.namespace]).join(".");
  const write = tool.trusted === false || annotations.readOnlyHint !== true;
  return { path: namespace === "" ? name : `${namespace}.${name}`, namespace, name, annotations, write };
}

export function isVisible(tool: Tool, visible: Visible): boolean {
  const answer = visible(infoOf(tool));
  if (isThenable(answer))
    throw new TercetError("usage", "visible() must answer at once: a promise would show every tool");
  return answer;
}

/** Its path, where no other tool's can read the same: dots in a name are escaped, and a root ends in a colon. */
function idOf({ root = "tools", namespace, name }: Tool): string {
  const path = [...namespace, name].map((part) => part.replace(/[\\.:]/g, "\\$&")).join(".");
  return root === "tools" ? path : `${JSON.stringify(root)}:${path}`;
}

/** A tool in its place. */
export class Entry {
  readonly name: string;
  readonly tool: Tool;
  readonly info: ToolInfo;
  /** As a script spells it, from the root on. */
  spelling: readonly string[] = [];
  /** The spelling without `tools.`. */
  path = "";
  #id: string | undefined;

  constructor(tool: Tool) {
    this.name = tool.name;
    this.tool = tool;
    this.info = infoOf(tool);
  }

  get id(): string {
    return (this.#id ??= idOf(this.tool));
  }

  get kind(): CallKind {
    if (this.info.write) return "tool";
    return isIntrinsic(this.tool) ? (this.tool.role ?? "local") : this.tool.root === "models" ? "local" : "tool";
  }
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [item]);
    else group.push(item);
  }
  return groups;
}

/** A namespace. Its names are worked out when a script first reaches into it, so a large catalog costs little. */
export class Branch {
  readonly name: string;
  spelling: readonly string[] = [];
  about: Namespace | undefined;
  readonly tools = new Map<string, Tool>();
  private readonly branches = new Map<string, Branch>();
  private members: Map<string, Entry | Branch> | undefined;
  private byLooseName: Map<string, (Entry | Branch)[]> | undefined;

  constructor(name: string) {
    this.name = name;
  }

  branch(name: string): Branch {
    let branch = this.branches.get(name);
    if (branch === undefined) this.branches.set(name, (branch = new Branch(name)));
    return branch;
  }

  /** By identifier. */
  children(): Map<string, Entry | Branch> {
    if (this.members !== undefined) return this.members;
    const entries = Array.from(this.tools.values(), (tool) => new Entry(tool));
    this.members = identifiers([...this.branches.values(), ...entries]);
    for (const [identifier, member] of this.members) {
      member.spelling = [...this.spelling, identifier];
      if (member instanceof Entry) member.path = member.spelling.slice(this.spelling[0] === "tools" ? 1 : 0).join(".");
    }
    return this.members;
  }

  /** The members whose name or identifier is `name` in some case style. */
  alike(name: string): readonly (Entry | Branch)[] {
    this.byLooseName ??= groupBy(this.children().values(), (member) => loose(member.name));
    return this.byLooseName.get(loose(name)) ?? [];
  }

  entries(found: Entry[] = []): Entry[] {
    for (const member of this.children().values()) {
      if (member instanceof Entry) found.push(member);
      else member.entries(found);
    }
    return found;
  }
}

/** Every tool that a scope can see at one moment. A later listing replaces an earlier one's tool of the same path. */
export class Catalog {
  readonly top = new Branch("");
  readonly tools = this.top.branch("tools");
  readonly namespaces: Namespace[] = [];
  readonly warnings: Fault[] = [];
  readonly roots: string[];
  private all: Entry[] | undefined;
  private byLooseName: Map<string, Entry[]> | undefined;

  /** With `visible`, a namespace shows only through its tools, and warnings, which might name others, are left out. */
  constructor(listings: readonly Listing[], visible: Visible | undefined) {
    for (const { tools, namespaces = [], warnings = [] } of listings) {
      const shown =
        visible === undefined ? tools : tools.filter((tool) => isIntrinsic(tool) || isVisible(tool, visible));
      const inhabited = visible && new Set(shown.map(({ namespace }) => namespace[0]));
      if (visible === undefined) this.warnings.push(...warnings);
      for (const about of namespaces) {
        const isShown = inhabited?.has(about.name) ?? true;
        if (isShown) this.tools.branch(about.name).about = about;
        if (isShown || about.pending) this.namespaces.push(about);
      }
      for (const tool of shown) {
        let branch = tool.root === "" ? this.top : this.top.branch(tool.root ?? "tools");
        for (const name of tool.namespace) branch = branch.branch(name);
        branch.tools.set(tool.name, tool);
      }
    }
    this.roots = [...this.top.children().keys()];
  }

  entries(): Entry[] {
    return (this.all ??= this.top.entries());
  }

  /** The tools under `tools` that have this name in some case style, in any namespace. */
  named(name: string): readonly Entry[] {
    this.byLooseName ??= groupBy(this.tools.entries(), (entry) => loose(entry.name));
    return this.byLooseName.get(loose(name)) ?? [];
  }
}

/** The tools that bindings gave. */
export function offered(catalog: Catalog): Entry[] {
  return catalog.entries().filter(({ tool }) => !isIntrinsic(tool));
}
