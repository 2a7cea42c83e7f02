import { tools } from "@tercet/bindings";
import type { SandboxOptions } from "@tercet/core";
import { python } from "@tercet/runtime-python";
import { openCrm } from "../../../test/support/guest.js";

export { desk, faultOf, printed, valueOf } from "../../../test/support/guest.js";

/** `tools.meet(n, of)` gives `n` once `of` calls wait in it, so it never answers calls that do not overlap. */
function meeting() {
  const waiting: (() => void)[] = [];
  const execute = ({ n, of }) =>
    new Promise((resolve) => {
      if (waiting.push(() => resolve(n)) === of) for (const release of waiting.splice(0)) release();
    });
  const annotations = { readOnlyHint: true };
  return tools({ meet: { annotations, execute }, never: { annotations, execute: () => new Promise(() => {}) } });
}

export const openSandbox = (options?: Partial<SandboxOptions>) =>
  openCrm(python(), { bindings: [meeting()], ...options });
