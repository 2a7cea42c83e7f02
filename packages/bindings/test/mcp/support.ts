import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { mcp } from "../../src/mcp/index.js";
import { unruly } from "./unruly.js";

export const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));

export const official = (name: string) =>
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`);

export const stdio = (...habits: string[]) => ({
  command: process.execPath,
  args: [here("unruly-stdio.js"), ...habits],
});

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "tercet-mcp-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The process ids that a server with `STARTS` in its environment has had. */
export const startsIn = (file: string) => readFileSync(file, "utf8").trim().split("\n").map(Number);

/** A process that has ended, but that nobody has reaped, is not running. */
export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** The binding as the core drives it, for what a script cannot see. */
export function open(servers: any, options?: any) {
  const binding = mcp(servers, options);
  onTestFinished(() => binding.close!());
  const list = async (user?: unknown): Promise<any> => {
    for (;;) {
      const listing = await binding.list!({ user });
      const pending = listing.namespaces!.flatMap((namespace) => namespace.pending ?? []);
      if (pending.length === 0) return listing;
      await Promise.all(pending);
    }
  };
  const names = async () => (await list()).tools.map((tool: any) => tool.name);
  const call = async (name: string, args = {}, context: any = {}): Promise<any> => {
    const tool = (await list(context.user)).tools.find((each: any) => each.name === name);
    return tool.execute(args, { signal: new AbortController().signal, progress() {}, warn() {}, ...context });
  };
  return { binding, list, names, call };
}

export async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(async () => void (await stop()));
  return { url: `http://127.0.0.1:${(server.address() as any).port}`, stop };
}

/** The unruly server over HTTP. `intercept` may answer a request itself, and then returns true. */
export async function serveUnruly(
  kind: "json" | "stream" | "sse",
  intercept?: (request: any, response: any) => unknown,
) {
  const sessions = new Map<string, any>();
  const requests: any[] = [];
  const event = (line: string) => `id: 90071992547409931\ndata: ${line.replaceAll("\n", "\ndata: ")}\n\n`;
  const begin = () => {
    const session: any = { id: `s${requests.length}` };
    session.receive = unruly(
      [],
      (line: string) => session.stream?.write(event(line)),
      () => session.latest.destroy(),
    );
    sessions.set(session.id, session);
    return session;
  };
  const served = await serve(async (request, response) => {
    const body = await text(request);
    requests.push({ method: request.method, headers: request.headers, body });
    if (intercept?.({ ...requests.at(-1) }, response)) return;
    const events = { "content-type": "text/event-stream" };
    if (kind === "sse") {
      if (request.method === "GET") {
        const session = Object.assign(begin(), { stream: response, latest: response });
        return void response.writeHead(200, events).write(`event: endpoint\ndata: /${session.id}\n\n`);
      }
      const session = sessions.get(request.url!.slice(1));
      response.writeHead(session ? 202 : 405).end();
      return session?.receive(body, (line: string) => session.stream.write(event(line)));
    }
    const id = request.headers["mcp-session-id"] as string;
    const session = body.includes('"initialize"') ? begin() : sessions.get(id);
    if (!session) return void response.writeHead(id ? 404 : 400).end();
    if (request.method === "GET") return void (session.stream = response.writeHead(200, events)).flushHeaders();
    if (request.method === "DELETE") return void response.end(String(sessions.delete(id)));
    if (JSON.parse(body).id === undefined) response.writeHead(202).end();
    else {
      const type = kind === "json" ? { "content-type": "application/json" } : events;
      (session.latest = response.writeHead(200, { ...type, "mcp-session-id": session.id })).flushHeaders();
    }
    await new Promise(setImmediate);
    session.receive(body, (line: string) => {
      response.write(kind === "json" ? line : event(line));
      if (!line.includes("notifications/progress")) response.end();
    });
  });
  return { ...served, sessions, requests };
}

export async function serveEverything(mode: "sse" | "streamableHttp") {
  const options = { execArgv: ["--import", new URL("on-loopback.js", import.meta.url).href], env: {} };
  const child = fork(official("everything"), [mode], { ...options, stdio: ["ignore", "ignore", "ignore", "ipc"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [port] = await once(child, "message");
  return `http://127.0.0.1:${port}/${mode === "sse" ? "sse" : "mcp"}`;
}
