import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { fieldsOf } from "../fields.js";
import { Lines } from "./lines.js";
import { messagesIn, type RequestId } from "./messages.js";

/** Finds the messages in a child's output, among the banners and logs that servers print there. */
export class StdoutMessages {
  readonly #lines = new Lines();
  /** Our requests that have no reply yet. If there is one, a reply with no id is for it. */
  readonly #open = new Map<string, RequestId>();
  /** The lines so far of a message that is printed with indentation. */
  #indented: string | undefined;

  sent(message: JSONRPCMessage): void {
    if (!("method" in message)) return;
    if ("id" in message) this.#open.set(String(message.id), message.id);
    else if (message.method === "notifications/cancelled")
      this.#open.delete(String(fieldsOf(message.params).requestId));
  }

  /** Throws if a line grows past the limit. */
  push(text: string): JSONRPCMessage[] {
    return this.#lines.push(text).flatMap((line) => {
      const [only] = this.#open.size === 1 ? this.#open.values() : [];
      const messages = messagesIn(this.#jsonEndedBy(line), only);
      for (const message of messages) if (!("method" in message)) this.#open.delete(String(message.id));
      return messages;
    });
  }

  #jsonEndedBy(line: string): string {
    const earlier = this.#indented;
    this.#indented = undefined;
    if (earlier !== undefined && line.trimEnd() === "}") return earlier + line;
    if (earlier !== undefined && /^\s/.test(line)) this.#indented = earlier + line;
    else if (line.trimEnd() === "{") this.#indented = line;
    if (this.#indented !== undefined) return "";
    // A log may lack its line break, and so come ahead of the message.
    const start = /^\s*\[\s*\{/.test(line) ? 0 : line.indexOf("{");
    return start < 0 ? "" : line.slice(start);
  }
}
