import { Client, type ClientExtension, type Transport } from "@modelcontextprotocol/client";
import { foreverMs, unlessAborted } from "./deadline.js";

/** How to connect. The mode `"legacy"` opens with `initialize`; `"auto"` first asks whether the server speaks 2026. */
export type Opening = { mode: "legacy" | "auto"; elicitation: boolean; signal: AbortSignal };

const readLeniently = [
  "tools/list",
  "tools/call",
  "resources/list",
  "resources/templates/list",
  "resources/read",
  "prompts/list",
  "prompts/get",
  "completion/complete",
];

/**
 * Declares the tasks extension. A result of an accepted type also skips the SDK's check against the 2026 schema, in
 * which one odd tool or block would void the rest.
 */
const tasks: ClientExtension = {
  id: "io.modelcontextprotocol/tasks",
  setup(context) {
    context.acceptResultType("tools/call", "task");
    for (const method of readLeniently) context.acceptResultType(method, "complete");
  },
};

/** Connects a new client. On failure, or once the signal fires, the transport is closed. */
export async function handshake(transport: Transport, { mode, elicitation, signal }: Opening): Promise<Client> {
  signal.throwIfAborted();
  const capabilities = elicitation ? { elicitation: { form: {}, url: {} } } : {};
  const options = { versionNegotiation: { mode }, capabilities, extensions: [tasks] };
  const client = new Client({ name: "tercet", version: "0.1.0" }, options);
  try {
    // The caller's signal is the time limit, in place of the SDK's minute.
    await unlessAborted(signal, client.connect(transport, { signal, timeout: foreverMs }));
    return client;
  } catch (error) {
    await transport.close();
    throw error;
  }
}
