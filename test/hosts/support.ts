import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, vi } from "vitest";
import { root } from "../../scripts/workspace.js";

/** Where `project/` is installed, with the hosts. It is outside the repository, whose own packages would hide a missing one. */
export const project = resolve(process.env.TERCET_HOSTS ?? "");

export const env = {
  ...process.env,
  NODE_ENV: undefined,
  NODE_PATH: undefined,
  NO_COLOR: "1",
  DO_NOT_TRACK: "1",
  DENO_NO_UPDATE_CHECK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
};

export const bin = (name: string) => join(project, "node_modules/.bin", name);

export async function run(cwd: string, program: string, ...args: string[]) {
  return promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(error.message + error.stdout);
  });
}

export function describeHosts(name: string, body: () => void) {
  const isAble = process.env.TERCET_HOSTS && Number.parseInt(process.versions.node) >= 22;
  if (isAble) describe(name, body);
  else describe(name, (test) => test(name, ({ skip }) => skip("needs Node 22, and a folder in TERCET_HOSTS")));
}

/** Installs the hosts, unless they are there, and the tarball of what is built. */
export async function install() {
  cpSync(fileURLToPath(new URL("project", import.meta.url)), project, { recursive: true });
  const { stdout } = await run(root, "npm", "pack", "--json", "--ignore-scripts", "--pack-destination", project);
  rmSync(join(project, "node_modules/tercet"), { recursive: true, force: true });
  await run(project, "npm", "install", "--no-audit", "--no-fund", "--no-save", `./${JSON.parse(stdout)[0].filename}`);
}

/** Starts a server on a free port of loopback. `kill` gives it no time to tidy up. */
export async function startServer(cwd: string, command: (port: number) => string[]) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as any;
  await once(probe.close(), "close");
  const [program, ...args] = command(port);
  const child = spawn(program, args, {
    cwd,
    env: { ...env, PORT: String(port), HOSTNAME: "127.0.0.1" },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(child, "exit");
  const url = `http://127.0.0.1:${port}`;
  const kill = async () => void (child.kill("SIGKILL"), await exited);
  try {
    await vi.waitFor(() => fetch(`${url}/ready`, { method: "HEAD" }), { timeout: 100_000, interval: 100 });
  } catch (error) {
    await kill();
    throw error;
  }
  return { url, kill };
}

export async function post(url: string, body: object) {
  const response = await fetch(url, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
  return response.json();
}

/** Bundles a Worker as `wrangler deploy` does. Gives its files, and a function that serves them with the same storage. */
export async function buildWorker(main: string, folder: string) {
  await run(join(project, "worker"), bin("wrangler"), "deploy", main, "--dry-run", "--outdir", folder);
  const wasm = readdirSync(folder).filter((file) => file.endsWith(".wasm"));
  const modules = wasm.map((file) => `, (name = "${file}", wasm = embed "${file}")`);
  writeFileSync(
    join(folder, "config.capnp"),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", service = "main")],
      services = [
        (name = "storage", disk = (path = ".", writable = true)),
        (name = "internet", network = (allow = ["local"])),
        (name = "main", worker = (
          modules = [(name = "${main}", esModule = embed "${main}") ${modules.join("")}],
          compatibilityDate = "2026-12-01",
          bindings = [(name = "RUNS", durableObjectNamespace = "Runs")],
          durableObjectNamespaces = [(className = "Runs", uniqueKey = "runs", enableSql = true)],
          durableObjectStorage = (localDisk = "storage"),
        )),
      ],
    );`,
  );
  const start = () =>
    startServer(folder, (port) => [bin("workerd"), "serve", "config.capnp", `--socket-addr=http=127.0.0.1:${port}`]);
  return { wasm, start };
}
