import { accessSync, constants } from "node:fs";
import { dirname, join } from "node:path";
import { mcp, snippets, store } from "@tercet/bindings";
import { type Binding, embeddingCache } from "@tercet/core";
import { withLogins } from "../login/credentials.js";
import type { Setup } from "../setup.js";
import { sectionOf } from "./load.js";
import { memoryBindingsOf } from "./memory.js";
import { localToolsOf, modelsOf } from "./models.js";
import { openapiOf } from "./openapi.js";
import { unavailable } from "./unavailable.js";

export const catalogFolder = (state: string) => join(state, "catalogs");

/** Everything that the configuration lets a script call. Nothing starts before its first use. */
export async function bindingsOf({ config, state, secrets }: Setup): Promise<Binding[]> {
  const bindings = [
    mcp(withLogins(config), { cacheDirectory: catalogFolder(state), secrets }),
    unavailable(config.broken),
    ...openapiOf(config.layers),
    store({ directory: join(state, "store") }),
    snippets({
      path: join(canHoldFiles(config.project) ? config.project : state, ".codemode-snippets.json"),
    }),
  ];
  const section = sectionOf(config, "models");
  const models = section && (await modelsOf(section.value, section.layer.placeholders));
  if (models !== undefined) bindings.push(models);
  if (models?.embed) bindings.push(embeddingCache({ embed: models.embed, directory: join(state, "vectors") }));
  bindings.push(...(await memoryBindingsOf(sectionOf(config, "memory"), state, models)));
  const tools = sectionOf(config, "tools");
  if (tools !== undefined) bindings.push(await localToolsOf(tools.value, tools.layer.placeholders));
  return bindings;
}

/** Desktop clients start the gateway in the root folder, or in their own, which is then the project. */
function canHoldFiles(project: string): boolean {
  try {
    accessSync(project, constants.W_OK);
    return dirname(project) !== project;
  } catch {
    return false;
  }
}
