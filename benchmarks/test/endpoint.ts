import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

type Seen = { path: string; headers: IncomingHttpHeaders; body: any };

/** A chat endpoint on loopback. `answer` gives a `Response`, or a value to send as JSON; `describe` answers what is no chat. */
export async function endpoint(answer: (request: Seen) => unknown, describe: (path: string) => unknown = () => null) {
  const seen: Seen[] = [];
  const server = createServer(async (incoming, outgoing) => {
    if (incoming.method !== "POST" || incoming.url === "/apply-template")
      return outgoing.end(JSON.stringify(describe(incoming.url!)));
    const request = { path: incoming.url!, headers: incoming.headers, body: await json(incoming) };
    seen.push(request);
    const given = await answer(request);
    const response = given instanceof Response ? given : Response.json(given);
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, seen };
}
