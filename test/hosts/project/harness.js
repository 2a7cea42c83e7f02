// The harness that every host runs. It asks a person before each write.
import { createSandbox, tools } from "tercet";
import { z } from "zod";

const ticket = { type: "string", pattern: "^[0-9a-f-]+$" };

/** Runs `source`, or approves what `runId` waits for. `made` lists the calls that reached a tool. */
export async function answer({ source, runId, timeoutMs = 60_000 }, { bindings = [], ...options }) {
  const made = [];
  const noted = (name, execute) => (args) => (made.push(name), execute(args));
  const desk = {
    draw: {
      annotations: { readOnlyHint: true },
      inputSchema: z.object({ queue: z.string().regex(/^[a-z]+$/) }),
      execute: noted("draw", () => crypto.randomUUID()),
    },
    book: {
      inputSchema: { type: "object", properties: { ticket }, not: { required: ["twice"] } },
      execute: noted("book", (args) => `booked ${args.ticket}`),
    },
  };
  const sandbox = await createSandbox({
    ...options,
    bindings: [tools({ desk }), ...bindings],
    policy: ({ path }) => (path === "desk.book" ? "ask" : "allow"),
    limits: { timeoutMs },
  });
  try {
    const result = await (runId ? sandbox.resume(runId, { approve: "all" }) : sandbox.run(source));
    const { status, value, awaiting, fault, warnings } = result;
    return { runId: result.runId, status, value, awaiting, fault, warnings, made };
  } finally {
    await sandbox.close();
    await options.journal?.close();
  }
}
