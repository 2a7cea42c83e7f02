import type { Fact, Term } from "@tercet/core/runtime";
import { isOptional } from "./awaits.js";
import type { Draft } from "./draft.js";
import { type Flow, howRead } from "./flow.js";
import { type AnyNode, keyOf, propertyName } from "./tree.js";

/** A careful script tests a result for these, whatever its shape. */
const statusField = /^(errors?|isError|ok|success)$/;

/** Whether a term may be the whole result of a call, inside `lists` lists that the script made. */
function resultFinder(facts: readonly Fact[]): (term: Term) => boolean {
  const bindings = new Map<string, Term[]>();
  for (const fact of facts) {
    if (fact[0] === "set" && !bindings.get(fact[1])?.push(fact[2])) bindings.set(fact[1], [fact[2]]);
  }
  const known = new Map<string, boolean>();
  const isResult = (term: Term, lists: number): boolean => {
    switch (term?.[0]) {
      case "call":
        return lists === 0;
      case "list":
        return lists > 0 && isResult(term[1], lists - 1);
      case "item":
        return lists < 2 && isResult(term[1], lists + 1);
      case "any":
        return term[1].some((option) => isResult(option, lists));
      case "var": {
        const key = `${lists} ${term[1]}`;
        if (!known.has(key)) known.set(key, false).set(key, isResult(["any", bindings.get(term[1]) ?? []], lists));
        return known.get(key)!;
      }
      default:
        return false;
    }
  };
  return (term) => isResult(term, 0);
}

/**
 * Passes each use of a call's result through the prelude's `shaped`. That changes nothing unless the result lacks what
 * is asked of it, and then gives the list that it holds, or that list's only item.
 */
export function repairResultShapes(draft: Draft, flow: Flow): void {
  const { tree } = draft;
  const isResult = resultFinder(flow.facts);
  function shape(value: AnyNode | null | undefined, key: string | number | null | undefined, isTest = false): void {
    if (!value || key === undefined || isOptional(value) || !isResult(flow.term(value))) return;
    if (String(key) in Promise.prototype || (isTest && statusField.test(String(key)))) return;
    draft.wrap(value, "(__tercet.shaped((", `),${JSON.stringify(key)},${isTest},${tree.lineOf(value)}))`);
  }

  const members = tree.all("MemberExpression").filter((member) => !tree.isTarget(member));
  const measured = new Set(
    members.flatMap((member) => (keyOf(member) === "length" && tree.variable(member.object)) || []),
  );
  for (const member of members) {
    const { object, property } = member;
    const isIndex =
      property.type === "Literal" ? typeof property.value === "number" : measured.has(tree.variable(object)!);
    const key = keyOf(member) ?? (isIndex ? 0 : undefined);
    const how = howRead(tree, member);
    // `rooms.length || rooms.count` tries each shape itself, but `rooms[0] ?? other` does not.
    if (how !== "either" || key === 0) shape(object, key, how !== "use" || member.optional);
  }
  for (const list of tree.iterated()) shape(list, null);
  for (const { id, init } of tree.all("VariableDeclarator")) {
    const [first] = id.type === "ObjectPattern" ? id.properties : [];
    if (first?.type === "Property") shape(init, propertyName(first), first.value.type === "AssignmentPattern");
  }
}
