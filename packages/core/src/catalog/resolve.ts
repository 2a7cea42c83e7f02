import type { Namespace } from "../binding.js";
import type { Fault } from "../fault.js";
import { closest } from "../schema/closest.js";
import { Branch, type Catalog, Entry } from "./catalog.js";
import { loose } from "./names.js";

/** `envelope` is true for Pi's spellings, which give MCP's whole result. */
export type Match = { entry: Entry; envelope: boolean; repairs: readonly string[] };

/** `path[index]` is the first segment that `branch` does not have; past the end if the path names the branch. */
export type Miss = { entry?: undefined; branch: Branch; index: number };

type Allows = (repair: string) => boolean;

function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** A member by identifier, by original name, or by identifier with the `_` that keeps it from being a keyword. */
function exact(branch: Branch, name: string): Entry | Branch | undefined {
  const members = branch.children();
  return (
    members.get(name) ??
    branch.alike(name).find((member) => member.name === name) ??
    (name.endsWith("_") ? members.get(name.slice(0, -1)) : undefined)
  );
}

function walk(from: Branch, path: readonly string[], start: number, allows: Allows): Match | Miss {
  let branch = from;
  let repairs: string[] = [];
  for (let index = start; index < path.length; index++) {
    const last = index === path.length - 1;
    let member = exact(branch, path[index]!);
    if (member === undefined && allows("name_case")) {
      member = only(branch.alike(path[index]!));
      repairs = ["name_case"];
    }
    if (member instanceof Entry && last) return { entry: member, envelope: false, repairs };
    if (member instanceof Entry && member.tool.response && path.slice(index + 1).join(".") === "response") {
      return { entry: member, envelope: true, repairs };
    }
    if (member instanceof Branch && !last) {
      branch = member;
      continue;
    }
    // A tool with dots in its name, or one that shares its name with a namespace.
    const whole = path.slice(index).join(".");
    const tool = branch.alike(whole).find((other) => other instanceof Entry && other.name === whole);
    if (tool instanceof Entry) return { entry: tool, envelope: false, repairs };
    return member instanceof Branch ? { branch: member, index: path.length } : { branch, index };
  }
  return { branch, index: path.length };
}

/** `tools.mcp__<server>__<tool>` and `tools.mcp.<server>.<tool>`. */
function piSpelling(catalog: Catalog, path: readonly string[], allows: Allows): Match | Miss | undefined {
  const parts = path.length === 2 ? path[1]!.split("__") : path.slice(1);
  if (parts[0] !== "mcp") return undefined;
  let miss: Miss | undefined;
  for (let cut = 2; cut < parts.length; cut++) {
    const found = walk(catalog.tools, [parts.slice(1, cut).join("__"), parts.slice(cut).join("__")], 0, allows);
    if (found.entry !== undefined) return { ...found, envelope: found.entry.tool.envelope !== undefined };
    if (found.branch !== catalog.tools) miss = { branch: found.branch, index: path.length - 1 };
  }
  return miss;
}

function search(catalog: Catalog, path: readonly string[], allows: Allows): Match | Miss {
  const root = path[0]!;
  const isRoot = catalog.top.children().has(root);
  // A namespace may share its name with one of our own globals, such as `api`.
  const isShadowed = isRoot && root !== "tools" && path.length > 1 && catalog.tools.children().has(root);
  const bare =
    !isRoot || (isShadowed && allows("missing_tools") && walk(catalog.top, path, 0, allows).entry === undefined);
  if (bare && !allows("missing_tools")) return { branch: catalog.top, index: 0 };
  let found = walk(bare ? catalog.tools : catalog.top, path, 0, allows);
  if (found.entry === undefined && root === "codemode" && path.length > 2) found = walk(catalog.tools, path, 1, allows);
  if (found.entry === undefined && root === "tools" && path.some((segment) => segment.includes("."))) {
    // `tools[hit.path]`
    const split = walk(catalog.top, path.join(".").split("."), 0, allows);
    if (split.entry !== undefined) return split;
  }
  if (found.entry === undefined && root === "tools") found = piSpelling(catalog, path, allows) ?? found;
  const lone = path.length === (bare ? 1 : 2) && (bare || root === "tools");
  if (found.entry === undefined && lone && allows("missing_namespace") && !catalog.namespaces.some((n) => n.pending)) {
    const name = path.at(-1)!;
    const entry = only(catalog.named(name));
    const same = entry?.name === name || entry?.spelling.at(-1) === name;
    if (entry !== undefined && (same || allows("name_case"))) {
      found = { entry, envelope: false, repairs: same ? ["missing_namespace"] : ["missing_namespace", "name_case"] };
    }
  }
  return bare && found.entry !== undefined ? { ...found, repairs: ["missing_tools", ...found.repairs] } : found;
}

/** Paths that needed no repair. Most calls repeat the `last` one, which saves making a key. */
type Known = { all: Map<string, Match>; last?: { path: readonly string[]; match: Match } };
const exactMatches = new WeakMap<Catalog, Known>();

/** Finds the one tool that a path can mean. */
export function resolve(catalog: Catalog, path: readonly string[], allows: Allows): Match | Miss {
  let known = exactMatches.get(catalog);
  if (known === undefined) exactMatches.set(catalog, (known = { all: new Map() }));
  const { all, last } = known;
  if (last?.path.length === path.length && last.path.every((name, index) => name === path[index])) return last.match;
  const key = path.join("\0");
  const match = all.get(key) ?? search(catalog, path, allows);
  if (match.entry === undefined || match.repairs.length > 0) return match;
  all.set(key, match);
  known.last = { path, match };
  return match;
}

/** The top-level namespace that a branch is in. */
export function namespaceOf(catalog: Catalog, spelling: readonly string[]): Namespace | undefined {
  const branch = spelling[0] === "tools" ? catalog.tools.children().get(spelling[1] ?? "") : undefined;
  return branch instanceof Branch ? branch.about : undefined;
}

/** The tool that a miss most likely meant. */
export function nearest(catalog: Catalog, path: readonly string[], { branch, index }: Miss): Entry | undefined {
  const name = path.at(-1)!.replace(/^mcp__.+?__/, "");
  if (index === path.length) return only(branch.entries());
  // `get_orders` is one letter from `get_order`, and means `list_orders`.
  const listing = /^get.+s$/.test(name) ? only(catalog.named(name.replace("get", "list"))) : undefined;
  if (listing !== undefined) return listing;
  const member = branch
    .children()
    .get(closest(index === path.length - 1 ? name : path[index]!, branch.children().keys()) ?? "");
  if (member instanceof Entry && index === path.length - 1) return member;
  const pick = (entries: readonly Entry[]): Entry | undefined => {
    const near = closest(name, new Set(entries.map((entry) => entry.spelling.at(-1)!)));
    return entries.find((entry) => entry.spelling.at(-1) === near);
  };
  if (member instanceof Branch) return pick(member.entries());
  return catalog.named(name)[0] ?? (branch === catalog.tools ? pick(branch.entries()) : undefined);
}

const listedNames = 12;
const reading = /^(get|list|read|find|fetch|search|show)/i;

export function unknownTool(
  catalog: Catalog,
  path: readonly string[],
  miss: Miss,
  sign: (entry: Entry) => string,
): Fault {
  const down = namespaceOf(catalog, miss.branch.spelling)?.fault;
  if (down !== undefined) return { ...down };
  const written = path.join(".").slice(0, 200);
  const message = miss.index === path.length ? `${written} is a namespace, not a tool` : `no tool is named ${written}`;
  const near = nearest(catalog, path, miss);
  // A model that is offered `set_stock` for `get_stock` takes it.
  if (near !== undefined && !(near.info.write && reading.test(path.at(-1)!) && !reading.test(near.name))) {
    return { code: "unknown_tool", message, hint: `did you mean ${near.spelling.join(".")}? ${sign(near)}` };
  }
  const branch = miss.branch === catalog.top ? catalog.tools : miss.branch;
  const members = [...branch.children().keys()];
  const alike = members.filter((name) => loose(name) === loose(path[miss.index] ?? ""));
  const entries = branch.entries();
  const isFew = entries.length <= listedNames;
  const names = isFew ? entries.map(({ spelling }) => spelling.slice(branch.spelling.length).join(".")) : members;
  const shown = (alike.length > 1 ? alike : names).slice(0, listedNames).join(", ");
  const more = `${names.length > listedNames ? ", and more" : ""}${isFew ? "" : "; find tools with codemode.search"}`;
  return { code: "unknown_tool", message, hint: `${branch.spelling.join(".")} has ${shown || "no tools"}${more}` };
}
