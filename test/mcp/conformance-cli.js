// The command of the official MCP conformance suite, made to start on Node 20: `node conformance-cli.js server --url …`.
// The suite imports `fs.globSync` of Node 22, which only its reports on SDKs use.
import { register } from "node:module";

const withGlobSync = 'data:text/javascript,export * from "node:fs"; export const globSync = undefined;';

export function resolve(specifier, context, next) {
  const needsIt = specifier === "fs" && context.parentURL.includes("/conformance/dist/");
  return needsIt ? { url: withGlobSync, shortCircuit: true } : next(specifier, context);
}

if (!import.meta.url.endsWith("?hooks")) {
  register(`${import.meta.url}?hooks`);
  await import("@modelcontextprotocol/conformance/dist/index.js");
}
