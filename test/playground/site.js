import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, preview } from "vite";

export const playground = fileURLToPath(new URL("../../examples/playground", import.meta.url));

/**
 * Builds a page, and serves it on loopback from a folder that the build knows nothing of. Set `before` to a function of a
 * request's path to hold its response back, or to give a status in its place. Nothing is cached.
 */
export async function serve(root, settings = {}) {
  const outDir = mkdtempSync(join(tmpdir(), "tercet-site-"));
  await build({ root, ...settings, logLevel: "error", build: { outDir: join(outDir, "some/folder") } });
  const intercept = async (request, response, next) => {
    const status = await site.before?.(request.url);
    if (typeof status === "number") response.writeHead(status).end();
    else next();
  };
  const server = await preview({
    root,
    logLevel: "error",
    configFile: false,
    appType: "mpa",
    build: { outDir },
    preview: { host: "127.0.0.1", port: 0, headers: { "cache-control": "no-store" } },
    plugins: [{ name: "intercept", configurePreviewServer: ({ middlewares }) => void middlewares.use(intercept) }],
  });
  const site = {
    url: `${server.resolvedUrls.local[0]}some/folder/`,
    before: undefined,
    async close() {
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
  return site;
}
