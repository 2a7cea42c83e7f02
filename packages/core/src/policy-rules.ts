import type { Policy, Verdict } from "./api.js";
import type { Annotations } from "./tool.js";
import { checkOptions } from "./check-options.js";
import { TercetError } from "./fault.js";
import { toJson } from "./json.js";
import { isMap, type Value } from "./value.js";

/** Applies to a call that meets all of its conditions. In a glob, `*` is any text and `?` any one character. */
export type PolicyRule = {
  verdict: Verdict;
  /** Globs over the original path, such as `my-server.delete_*`. */
  path?: string | readonly string[];
  write?: boolean;
  /** Hints as the tool gives them, trusted or not. */
  annotations?: Annotations;
  /** By name, or by a dotted name for a nested one: the value, or a glob over it. */
  args?: Readonly<Record<string, Value | { glob: string }>>;
  reason?: string;
};

/** Takes time in proportion to the two lengths' product at worst, as the text is the script's to choose. */
function matches(glob: string, text: string): boolean {
  let [g, t, star, resume] = [0, 0, -1, 0];
  while (t < text.length) {
    if (glob[g] === "*") [star, resume] = [++g, t];
    else if (glob[g] === "?" || glob[g] === text[t]) [g, t] = [g + 1, t + 1];
    else if (star >= 0) [g, t] = [star, ++resume];
    else return false;
  }
  return /^\**$/.test(glob.slice(g));
}

function argumentAt(args: Value | undefined, name: string): Value | undefined {
  if (!isMap(args)) return undefined;
  if (Object.hasOwn(args, name) || !name.includes(".")) return args[name];
  const dot = name.indexOf(".");
  return argumentAt(args[name.slice(0, dot)], name.slice(dot + 1));
}

function fits(wanted: unknown, value: Value | undefined, verdict: Verdict): boolean {
  if (value === undefined) return false;
  if (!isMap(wanted) || typeof wanted["glob"] !== "string") return toJson(wanted) === toJson(value);
  // A list is allowed only if all of it is, and stopped if any of it is.
  if (Array.isArray(value)) return value[verdict === "allow" ? "every" : "some"]((item) => fits(wanted, item, verdict));
  if (typeof value !== "string") return false;
  // `notes/*` must not allow `notes/../secrets`.
  if (verdict === "allow" && value.split(/[\\/]/).includes("..")) return false;
  return matches(wanted["glob"], value);
}

const verdicts: readonly Verdict[] = ["deny", "ask", "allow"];
/** A condition that no call can meet would leave a deny rule with no effect. */
const conditions = {
  write: "boolean",
  annotations: {
    title: "string",
    readOnlyHint: "boolean",
    destructiveHint: "boolean",
    idempotentHint: "boolean",
    openWorldHint: "boolean",
  },
} as const;
const ruleKeys: readonly string[] = ["verdict", "path", "write", "annotations", "args", "reason"];

/**
 * A policy from rules. Among the rules that apply, deny wins over ask, and ask over allow, whatever their order.
 * Where none applies, `default` decides; without it, trusted reads are allowed and writes are asked about.
 */
export function policyRules(options: { rules: readonly PolicyRule[]; default?: Verdict }): Policy {
  checkOptions("policyRules()", options, { rules: "list", default: verdicts }, "warn");
  for (const rule of options.rules) {
    checkOptions("a rule", { annotations: rule.annotations, write: rule.write }, conditions, "warn");
    const { verdict } = rule;
    // A misspelt condition would widen the rule to every call.
    const stray = Object.keys(rule).find((key) => !ruleKeys.includes(key));
    if (stray !== undefined) throw new TercetError("usage", `a rule has ${ruleKeys.join(", ")}, and no ${stray}`);
    if (!verdicts.includes(verdict))
      throw new TercetError("usage", `a rule's verdict is allow, ask or deny, not ${verdict}`);
  }
  const rules = verdicts.flatMap((verdict) => options.rules.filter((rule) => rule.verdict === verdict));
  return (call) => {
    const rule = rules.find(
      ({ verdict, path = "*", write = call.write, annotations = {}, args = {} }) =>
        [path].flat().some((glob) => matches(glob, call.path)) &&
        write === call.write &&
        Object.entries(annotations).every(([hint, value]) => call.annotations[hint as keyof Annotations] === value) &&
        Object.entries(args).every(([name, wanted]) => fits(wanted, argumentAt(call.args, name), verdict)),
    );
    return rule ?? options.default ?? (call.write ? "ask" : "allow");
  };
}
