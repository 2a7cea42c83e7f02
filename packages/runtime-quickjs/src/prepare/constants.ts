import type { Draft } from "./draft.js";

/** A constant that the script assigns to could only make it throw, so it becomes a variable. */
export function repairConstants(draft: Draft): void {
  const { tree } = draft;
  for (const declaration of tree.all("VariableDeclaration")) {
    const variables = declaration.declarations.map(({ id }) =>
      id.type === "Identifier" ? tree.declared(id) : undefined,
    );
    const isAssigned = variables.some(
      (each) => each?.reassigned || each?.reads.some((read) => tree.parent(read).type === "UpdateExpression"),
    );
    if (declaration.kind === "const" && isAssigned && draft.repair("assigned_const", declaration))
      draft.replace({ start: declaration.start, end: declaration.start + "const".length }, "let  ");
  }
}
