import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tools } from "@tercet/bindings";
import { serve } from "@tercet/cli/gateway";
import { createSandbox } from "@tercet/core";
import { quickjs } from "@tercet/runtime-quickjs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/workspace.js";
import { describeWith, startPostgres } from "../support/services.js";
import { durableObjectTests } from "./durable-object.js";
import { expectResume, type Host, scenarios } from "./scenarios.js";
import { bin, buildWorker, describeHosts, install, post, project, run, startServer } from "./support.js";

/** A folder with no `node_modules` in it or above it. */
function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tercet-host-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function serverScenarios({ send, restart }: Host, { loadsPg = true } = {}) {
  const directory = emptyFolder();
  scenarios({ send: (request) => send({ ...request, directory }), restart }, ["inline", "process"]);

  if (loadsPg) {
    describeWith(["postgres"], "with Postgres", () => {
      test("a run is resumed in a new process", async () => {
        const postgres = await startPostgres();
        onTestFinished(() => postgres.stop());
        await expectResume({ send, restart }, { database: postgres.url });
      });
    });
  }

  test("the gateway, MCP servers and what is kept on disk work", async () => {
    const server = join(root, "test/node_modules/@modelcontextprotocol/server-everything/dist/index.js");
    const source = `await codemode.saveSnippet("kept", "return 1", "One");
      store("kept", [await tools.gateway.ping(), await tools.program.echo({ message: "hi" })])`;
    const program = { command: process.execPath, args: [server] };
    expect(await send({ directory, program, source })).toMatchObject({ status: "done" });
    expect(await send({ directory, program, source: '[...load("kept"), await codemode.run("kept")]' })).toMatchObject({
      value: ["pong", "Echo: hi", 1],
    });
  });
}

/** A host that starts once for each request. */
function command(cwd: string, program: string, ...args: string[]): Host {
  return { send: async (request) => JSON.parse((await run(cwd, program, ...args, JSON.stringify(request))).stdout) };
}

function server(usualPath: string, start: () => ReturnType<typeof startServer>) {
  let started: ReturnType<typeof startServer> | undefined;
  async function restart() {
    await (await started)?.kill();
    started = undefined;
  }
  afterAll(restart);
  return {
    send: async (request: object, path = usualPath) => post((await (started ??= start())).url + path, request),
    restart,
  };
}

describeHosts("the packed package", () => {
  beforeAll(install, 900_000);

  describe.each(["esm", "cjs"])("in one %s file from esbuild", (format) => {
    const folder = emptyFolder();
    const file = join(folder, format === "esm" ? "main.mjs" : "main.cjs");
    const flags = ["--bundle", "--platform=node", `--format=${format}`, "--minify", `--outfile=${file}`];
    beforeAll(() => run(project, bin("esbuild"), "main.js", ...flags).then(() => {}));
    // `pg` is CommonJS, whose `require` of Node's modules esbuild cannot turn into ESM.
    serverScenarios(command(folder, process.execPath, file), { loadsPg: format === "cjs" });
  });

  describe("in a Next.js route", () => {
    const folder = emptyFolder();
    beforeAll(async () => {
      await run(project, bin("next"), "build");
      cpSync(join(project, ".next/standalone"), folder, { recursive: true, verbatimSymlinks: true });
    }, 900_000);
    serverScenarios(server("/api/run", () => startServer(folder, () => [process.execPath, "server.js"])));
  });

  describe("in Bun", () => serverScenarios(command(project, bin("bun"), "--no-install", "main.js")));

  describe("in Deno", () => serverScenarios(command(project, bin("deno"), "run", "--allow-all", "main.js")));

  describe("in workerd", () => {
    const folder = emptyFolder();
    let worker: Awaited<ReturnType<typeof buildWorker>>;
    beforeAll(async () => void (worker = await buildWorker("worker.js", folder)));
    const host = server("/a", () => worker.start());
    scenarios(host, []);

    test("objects that share a process run at once, and outlive one that is reset", async () => {
      const source = 'for (let i = 0; i < 100; i++) await tools.desk.draw({ queue: "a" })';
      const requests = [0, 30, 0, 60, 0].map((abortAfterMs, n) => host.send({ source, abortAfterMs }, `/${n}`));
      const statuses = await Promise.all(
        requests.map((sent) =>
          sent.then(
            ({ status }) => status,
            () => "reset",
          ),
        ),
      );
      expect([statuses[0], statuses[2], statuses[4]]).toEqual(["done", "done", "done"]);
      expect(statuses).toContain("reset");
    });

    test("MCP servers and OpenAPI services are reached over HTTP", async () => {
      const inner = await createSandbox({ runtime: quickjs(), bindings: [tools({ ping: { execute: () => "pong" } })] });
      const gateway = await serve(inner, { http: { port: 0 }, passthrough: true });
      onTestFinished(() => gateway.close().then(() => inner.close()));
      const service = createServer((request, response) =>
        response.setHeader("content-type", "application/json").end(JSON.stringify({ path: request.url })),
      );
      await once(service.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => void service.close());
      const paths = { "/stock": { get: { operationId: "stock", responses: { 200: { description: "Stock" } } } } };
      const spec = { openapi: "3.1.0", info: { title: "Shop", version: "1" }, paths };
      const result = await host.send({
        servers: { gateway: { url: gateway.url } },
        apis: { shop: { spec, baseUrl: `http://127.0.0.1:${(service.address() as any).port}` } },
        source: "[await tools.gateway.ping(), await tools.shop.stock()]",
      });
      expect([result.fault, result.value]).toEqual([undefined, ["pong", { path: "/stock" }]]);
    });
  });

  describe("a Durable Object's journal", () => durableObjectTests(emptyFolder()));
});
