import {
  SdkErrorCode,
  SseError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type StreamableHTTPClientTransportOptions as TransportOptions,
} from "@modelcontextprotocol/client";
import { Connection } from "./connection.js";
import { later, within } from "./deadline.js";
import { connectionClosedCode, isFinal } from "./failures.js";
import { handshake, type Opening } from "./handshake.js";
import type { Secrets } from "./secrets.js";
import { serverFetch } from "./server-fetch.js";
import type { SettingsOf } from "./settings.js";

/** With no type, the transport that the path suggests is tried first. If both fail, its failure is the one reported. */
export async function connectHttp(
  settings: SettingsOf<"http">,
  user: unknown,
  secrets: Secrets,
  opening: Opening,
): Promise<Connection> {
  const { url } = settings;
  const authProvider = settings.authProvider as TransportOptions["authProvider"];
  const options = { authProvider, fetch: serverFetch(settings, user, secrets) };
  const open = (type: "http" | "sse") =>
    type === "http"
      ? connectStreamable(url, options, opening)
      : connectSse(url, options, { ...opening, mode: "legacy" });
  const first = settings.type ?? (/\/sse\/?$/.test(url.pathname) ? "sse" : "http");
  try {
    return await open(first);
  } catch (error) {
    if (settings.type !== undefined || isFinal(error)) throw error;
    return open(first === "http" ? "sse" : "http").catch(() => Promise.reject(error));
  }
}

async function connectStreamable(url: URL, options: TransportOptions, opening: Opening): Promise<Connection> {
  const reconnectionScheduler = (reconnect: () => void, delayMs: number) => later(delayMs, reconnect);
  const transport = new StreamableHTTPClientTransport(url, { ...options, reconnectionScheduler });
  const close = async () => {
    await within(1_000, transport.terminateSession()).finally(() => transport.close());
  };
  try {
    const client = await handshake(transport, opening);
    failCutRequests(transport);
    return new Connection(client, { close });
  } catch (error) {
    // Some older servers answer the 2026 question with a 500, or with something that is not MCP.
    const confused = (error as { code?: unknown }).code === SdkErrorCode.EraNegotiationFailed && !isFinal(error);
    if (opening.mode === "auto" && confused) return connectStreamable(url, options, { ...opening, mode: "legacy" });
    throw error;
  }
}

/** The SDK would wait for ever on a request whose stream ended without a result. */
function failCutRequests(transport: StreamableHTTPClientTransport): void {
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    if (!("method" in message && "id" in message) || options?.onRequestStreamEnd) return send(message, options);
    // The client ignores this reply if it has had the real one.
    const error = { code: connectionClosedCode, message: "Connection closed" };
    const onRequestStreamEnd = () => transport.onmessage?.({ jsonrpc: "2.0", id: message.id, error });
    return send(message, { ...options, onRequestStreamEnd });
  };
}

async function connectSse(url: URL, options: TransportOptions, opening: Opening): Promise<Connection> {
  const transport = new SSEClientTransport(url, options);
  const client = await handshake(transport, opening);
  // The stream is the session, so a new stream needs a new handshake. Closing a moment later also cancels the timer
  // that the event source sets after it reports the error.
  client.onerror = (error) => {
    if (error instanceof SseError) queueMicrotask(() => void transport.close());
  };
  return new Connection(client, { close: () => transport.close() });
}
