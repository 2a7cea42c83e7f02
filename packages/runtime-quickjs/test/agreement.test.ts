import variant from "@jitl/quickjs-wasmfile-release-sync";
import fc from "fast-check";
import { newQuickJSWASMModuleFromVariant } from "quickjs-emscripten-core";
import { expect, test } from "vitest";
import { program } from "./programs.js";
import { open, valueOf } from "./support.js";

const numRuns = Number(process.env.TERCET_PROGRAMS ?? 200);
const AsyncFunction = (async () => {}).constructor as FunctionConstructor;
const withTools = (source: string) => `const tools = { echo: async (args) => args };\n${source}`;

/** Bellard's QuickJS, as other sandboxes embed it. */
const reference = await newQuickJSWASMModuleFromVariant(variant);

function inReference(source: string): string {
  const context = reference.newContext();
  context
    .unwrapResult(context.evalCode(`(async () => {${source}})().then((text) => { globalThis.result = text })`))
    .dispose();
  context.runtime.executePendingJobs();
  const result = context.getProp(context.global, "result").consume(context.getString);
  context.dispose();
  return result;
}

test("generated programs give what Node and quickjs-emscripten give", { timeout: 600 * numRuns }, async () => {
  const sandbox = await open({ echo: { annotations: { readOnlyHint: true }, execute: (args) => args } });
  const agrees = async (source: string) => {
    const ours = valueOf(await sandbox.run(source));
    expect(ours).toBe(await new AsyncFunction(withTools(source))());
    expect(ours).toBe(inReference(withTools(source)));
  };
  await fc.assert(fc.asyncProperty(program, agrees), { seed: 15, numRuns });
});
