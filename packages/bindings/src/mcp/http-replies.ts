import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { Lines } from "./lines.js";
import { messagesIn, type RequestId, unreadable } from "./messages.js";

/** Turns each line of a body into what the SDK reads. `end` gives what is left. */
type Rewriter = { line(line: string): string; end(): string };

/** A body as the SDK should read it. `answers` is the id of the request, if a reply to one is due in this body. */
export function replyOf(incoming: IncomingMessage, answers: RequestId | undefined): Response {
  const { statusCode: status = 500, statusMessage: statusText } = incoming;
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(incoming.headersDistinct)) {
    for (const value of values) headers.append(name, value);
  }
  if (status < 300 && headers.get("content-type")?.toLowerCase().includes("text/event-stream") && status !== 204) {
    return new Response(rewritten(incoming, events(answers)), { status, statusText, headers });
  }
  if (status < 300 && answers !== undefined) {
    headers.set("content-type", "application/json");
    return new Response(rewritten(incoming, wholeReply(answers, status)), { headers });
  }
  const empty = status === 204 || status === 205 || status === 304;
  if (empty) incoming.resume();
  const body = empty ? null : rewritten(incoming, { line: (line) => line, end: () => "" });
  return new Response(body, { status, statusText, headers });
}

function rewritten(incoming: IncomingMessage, rewriter: Rewriter): ReadableStream<Uint8Array> {
  const lines = new Lines();
  const rewriting = new TransformStream<string, string>({
    transform: (text, output) => output.enqueue(lines.push(text).map(rewriter.line).join("")),
    flush: (output) => output.enqueue(rewriter.line(lines.rest()) + rewriter.end()),
  });
  return (Readable.toWeb(incoming) as ReadableStream<BufferSource>)
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(rewriting)
    .pipeThrough(new TextEncoderStream());
}

/** An event's data is held until the event ends, as it may span lines. */
function events(answers: RequestId | undefined): Rewriter {
  let data: string[] = [];
  const end = (): string => {
    const lines = data;
    data = [];
    const messages = messagesIn(lines.map((line) => line.slice("data:".length)).join(""), answers);
    if (messages.length === 0) return `${lines.join("")}\n`;
    return messages.map((message) => `data: ${JSON.stringify(message)}\n\n`).join("");
  };
  const line = (text: string): string => {
    if (!text.startsWith("data:")) return text === "\n" || text === "\r\n" ? end() : text;
    data.push(text);
    return "";
  };
  return { line, end };
}

/** Whatever its stated type, the body either holds the reply or shows that none will come. */
function wholeReply(answers: RequestId, status: number): Rewriter {
  let body = "";
  const end = (): string => {
    const messages = messagesIn(body, answers);
    if (!messages.some((message) => !("method" in message) && String(message.id) === String(answers))) {
      const given = body.trim() === "" ? "no body" : `a body that does not answer the request: ${body.slice(0, 2_000)}`;
      messages.push(unreadable(answers, `it is HTTP ${status} with ${given}`));
    }
    return JSON.stringify(messages);
  };
  return { line: (line) => ((body += line), ""), end };
}
