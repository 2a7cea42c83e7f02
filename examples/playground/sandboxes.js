// A sandbox for each language. Scripts run in workers, and the tools run here in the page.
import { store } from "@tercet/bindings/store";
import { createSandbox } from "@tercet/core";
import { runtimeOf } from "./runtimes.js";
import { demoTools } from "./tools.js";

/** @type {Map<string, Promise<import("@tercet/core").Sandbox>>} */
const sandboxes = new Map();

/** @param {string} language */
async function start(language) {
  if (!isSecureContext) throw new Error("Tercet needs a page that is served over HTTPS, or from localhost.");
  const sandbox = await createSandbox({
    runtime: runtimeOf(language),
    bindings: [demoTools, store()],
    worker: () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" }),
  });
  // Waits for the engine, so that the page can say when it is ready.
  await sandbox.check("1");
  return sandbox;
}

/** A start that failed is forgotten, so that Run tries it again. @param {string} language */
export function sandboxFor(language) {
  if (!sandboxes.has(language)) {
    const starting = start(language);
    starting.catch(() => sandboxes.delete(language));
    sandboxes.set(language, starting);
  }
  return sandboxes.get(language);
}
