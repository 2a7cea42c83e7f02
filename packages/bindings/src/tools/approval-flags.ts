import type { Tool } from "@tercet/core";
import { type Fields, fieldsOf } from "../fields.js";
import { type Adapted, isFunction } from "./adapter.js";

/** The flags that may be functions of the arguments: ours and the AI SDK's, Mastra's two, and Cloudflare's. */
const known = ["needsApproval", "requireApproval", "needsApprovalFn", "requiresApproval"];

/** Any other spelling, such as `requires_confirmation`. To pass one over would let the call run unasked. */
const spelling = /^(needs?|requires?|ask(for)?)?(user|human|tool)?(approval|confirm(ation)?)(required|needed|mode)?$/;

const isFlag = (key: string): boolean => spelling.test(key.toLowerCase().replace(/[_-]/g, ""));

function flagsOf(entry: Fields): [name: string, value: unknown][] {
  const spelt = [entry, fieldsOf(entry.annotations)].flatMap((fields) => Object.entries(fields));
  const all = [...spelt.filter(([key]) => isFlag(key)), ...known.map((key): [string, unknown] => [key, entry[key]])];
  return [...new Map(all.filter(([, value]) => value))];
}

export function unreadableFlag(entry: Fields): string | undefined {
  const [name] =
    flagsOf(entry).find(([key, value]) => value !== true && !(isFunction(value) && known.includes(key))) ?? [];
  return name && `${name} is not read; set needsApproval to true, or to a function of the arguments`;
}

/** A call needs approval if any of the tool's flags says so. */
export function approvalOf(entry: Fields, { flagArguments }: Adapted): Tool["needsApproval"] {
  const flags = flagsOf(entry).map(([, value]) => value);
  if (flags.length === 0) return undefined;
  // Mastra sets its plain flag beside the function that stands for it.
  const checks = isFunction(entry.needsApprovalFn) ? flags.filter(isFunction) : flags;
  if (!checks.every(isFunction)) return true;
  return async (args, caller) => {
    const given = (await flagArguments?.(args, caller)) ?? [args, caller];
    for (const check of checks) if (await check.apply(entry, given)) return true;
    return false;
  };
}
