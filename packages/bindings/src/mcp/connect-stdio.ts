import { ProtocolError } from "@modelcontextprotocol/client";
import { ChildTransport } from "./child-transport.js";
import { Connection } from "./connection.js";
import { handshake, type Opening } from "./handshake.js";
import type { Secrets } from "./secrets.js";
import type { SettingsOf } from "./settings.js";

/** A server that speaks only the 2026 protocol refuses `initialize`, and is started again. */
export async function connectStdio(
  settings: SettingsOf<"stdio">,
  secrets: Secrets,
  opening: Opening,
): Promise<Connection> {
  const { mode, signal } = opening;
  const transport = new ChildTransport(settings);
  const withLastWords = (reason: string) => {
    const words = secrets.redact(transport.stderr).trim().slice(-600);
    return words === "" ? reason : `${reason}; its stderr ends: ${words}`;
  };
  try {
    const client = await handshake(transport, opening);
    const ending = () => transport.ending && withLastWords(transport.ending);
    return new Connection(client, { ending, close: () => transport.close() });
  } catch (error) {
    const refused = error instanceof ProtocolError;
    if (refused && mode === "legacy") return connectStdio(settings, secrets, { ...opening, mode: "auto" });
    const { message } = (signal.aborted ? signal.reason : error) as Error;
    throw new Error(withLastWords(refused || signal.aborted ? message : (transport.ending ?? message)));
  }
}
