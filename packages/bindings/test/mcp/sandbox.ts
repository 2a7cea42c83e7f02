import { createSandbox } from "@tercet/core";
import { quickjs } from "@tercet/runtime-quickjs";
import { onTestFinished } from "vitest";
import { mcp } from "../../src/mcp/index.js";

/** A real sandbox. `value` runs a script that must succeed. */
export async function sandboxOn(servers: any, options?: any, sandboxOptions?: object) {
  const bindings = [mcp(servers, options)];
  const sandbox = await createSandbox({ runtime: quickjs(), isolation: "inline", bindings, ...sandboxOptions });
  onTestFinished(() => sandbox.close());
  const value = async (source: string, input?: unknown): Promise<any> => {
    const result = await sandbox.run(source, { input });
    if (result.status !== "done") throw new Error(result.report);
    return result.value;
  };
  return { sandbox, value };
}
