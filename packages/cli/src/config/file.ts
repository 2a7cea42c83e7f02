import { basename, dirname, resolve } from "node:path";
import { TercetError } from "@tercet/core";
import { closest, distance } from "fastest-levenshtein";
import { parseJson } from "../json-text.js";
import { readText } from "../text-file.js";
import { gatewaySchema } from "./gateway.js";
import { type FileSettings, fileSchema, serverSchema } from "./schema.js";

/** One file, checked, with its placeholders still as typed. Every server is under `settings.mcpServers`. */
export type ConfigFile = { path: string; folder: string; text: string; settings: FileSettings; warnings: string[] };

type Fields = Record<string, unknown>;

/** Keys of ours that mean something else in some other client's file. */
const sharedKeys = ["tools", "languages"];

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isServer = (value: unknown) =>
  isFields(value) && ["command", "url", "serverUrl", "httpUrl"].some((key) => key in value && !isFields(value[key]));

/** The gateway's settings may hold a `url`, as a server's entry does. A `url` alone is taken for a server. */
const isGatewaySettings = (name: string, value: unknown) =>
  name === "gateway" &&
  isFields(value) &&
  Object.keys(value).some((key) => key in gatewaySchema.shape && !(key in serverSchema.shape));

export async function readConfigFile(name: string): Promise<ConfigFile> {
  const path = resolve(name);
  const text = await readText(path);
  const json = parseJson(text, path);
  if (!isFields(json)) throw new TercetError("usage", `${path} must hold an object, such as { "mcpServers": {} }`);
  const fields = gatherServers(json);
  const warnings = misspellings(fields, Object.keys(fileSchema.shape), path);
  let parsed = fileSchema.safeParse(fields);
  for (const key of basename(path).endsWith("codemode.json") ? [] : sharedKeys) {
    if (!parsed.error?.issues.some((issue) => issue.path[0] === key)) continue;
    warnings.push(`${path}: "${key}" is left out, because it is not in Tercet's form and may be another client's`);
    delete fields[key];
    parsed = fileSchema.safeParse(fields);
  }
  if (!parsed.success) {
    const problems = parsed.error.issues.map((issue) => `\n  ${issue.path.join(".")}: ${issue.message}`);
    throw new TercetError("usage", `${path} is not valid configuration:${problems.slice(0, 20).join("")}`);
  }
  for (const [server, entry] of Object.entries(parsed.data.mcpServers ?? {})) {
    warnings.push(...misspellings(entry, Object.keys(serverSchema.shape), `${path}: in the server "${server}"`));
  }
  for (const key of Object.keys(fileSchema.shape))
    warnings.push(...hiddenCharacters(parsed.data[key], `${path}: ${key}`));
  return { path, folder: dirname(path), text, settings: parsed.data, warnings };
}

/** Clients keep servers under `mcpServers`, `servers`, `mcp` or `mcp.servers`, or under no key at all. */
function gatherServers({ mcpServers, servers, mcp, ...rest }: Fields): Fields {
  const under = isFields(mcp) && !isServer(mcp) ? mcp : {};
  const wrappers = [under.servers, servers, mcpServers].filter((wrapper) => wrapper !== undefined);
  const wrong = wrappers.find((wrapper) => !isFields(wrapper));
  if (wrong !== undefined) return { ...rest, mcpServers: wrong };
  const loose = Object.entries(wrappers.length > 0 ? under : { ...rest, ...under, mcp });
  const found = Object.fromEntries(loose.filter(([name, entry]) => isServer(entry) && !isGatewaySettings(name, entry)));
  const isWanted = (name: string) =>
    !(Array.isArray(under.excluded) && under.excluded.includes(name)) &&
    !(Array.isArray(under.allowed) && !under.allowed.includes(name));
  const entries = [found, ...(wrappers as Fields[])].flatMap((wrapper) => Object.entries(wrapper));
  const switched = entries.map(([name, entry]) => [name, isWanted(name) ? entry : { disabled: true }]);
  const others = Object.entries(rest).filter(([key, value]) => found[key] !== value);
  return { ...Object.fromEntries(others), mcpServers: Object.fromEntries(switched) };
}

/** Text that is copied from a web page brings these, and a key or a pattern with one looks right and matches nothing. */
function hiddenCharacters(value: unknown, place: string): string[] {
  if (typeof value === "object" && value !== null)
    return Object.entries(value).flatMap(([key, item]) => hiddenCharacters(item, `${place}.${key}`));
  const [found] = (typeof value === "string" && /[\u00a0\u200b\u2060\ufeff]/.exec(value)) || [];
  if (found === undefined) return [];
  return [
    `${place} holds a ${found === "\u00a0" ? "no-break" : "zero-width"} space; type it again if that is not meant`,
  ];
}

/** Other clients' keys are welcome, so only a key that is nearly one of ours draws a warning. */
function misspellings(fields: Fields, known: readonly string[], place: string): string[] {
  return Object.keys(fields).flatMap((key) => {
    const near = closest(key, known);
    const isNear = near !== key && distance(key.toLowerCase(), near.toLowerCase()) <= (near.length > 6 ? 2 : 1);
    return isNear ? [`${place}: "${key}" means nothing here; did you mean "${near}"?`] : [];
  });
}
