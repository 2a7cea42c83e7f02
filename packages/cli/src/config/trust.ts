import { createHash } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { TercetError, toJson } from "@tercet/core";
import { ask, atTerminal } from "../terminal/ask.js";
import { note } from "../terminal/print.js";
import type { ConfigFile } from "./file.js";
import { fileSchema } from "./schema.js";
import { isEnabled } from "./servers.js";

const harmlessKeys: ReadonlySet<string> = new Set(["$schema", "inputs", "language", "limits"]);
const itemizedKeys: ReadonlySet<string> = new Set(["mcpServers", "languages"]);

/**
 * A file that came with a project can start programs, load modules, send variables away and waive approvals. So the user agrees
 * once to each content of each such file. The record is in the user's own folder, where no project can supply it.
 */
export async function requireTrust(file: ConfigFile, userFolder: string, given: boolean): Promise<void> {
  const powers = powersOf(file);
  if (powers.length === 0) return;
  const path = realpathSync(file.path);
  const digest = createHash("sha256").update(`${path}\0${file.text}`).digest("hex");
  const record = join(userFolder, "trusted", `${digest}.json`);
  if (existsSync(record)) return;
  if (!given) {
    const summary = `${file.path} is new or has changed, and needs your trust. It sets up:\n${powers.join("\n")}`;
    const hint = "read the file, then add --yes or --config FILE once, or run the command at a terminal";
    if (!atTerminal()) throw new TercetError("untrusted", summary, { hint });
    note(summary);
    if (!/^y(es)?$/i.test((await ask("Trust this file? [y/N]")) ?? "")) {
      throw new TercetError("untrusted", `${file.path} is not trusted, so nothing was started`);
    }
  }
  try {
    mkdirSync(dirname(record), { recursive: true });
    writeFileSync(record, `${JSON.stringify({ version: 1, path })}\n`);
  } catch (error) {
    note(`warning: trust in ${file.path} could not be saved: ${(error as Error).message}`);
  }
}

/** Values of variables and headers are left out, because some people write their keys there. */
function powersOf({ settings }: ConfigFile): string[] {
  const servers = Object.entries(settings.mcpServers ?? {})
    .filter(([, entry]) => isEnabled(entry))
    .map(([name, entry]) => {
      const words = [entry.command || [], entry.args ?? []].flat();
      const address = (entry.httpUrl || entry.url || entry.serverUrl)?.replace(/\?.*|(?<=\/\/)[^/]*@/gs, "");
      const values = Object.keys({ ...entry.env, ...entry.environment, ...entry.headers });
      const parts = [words.length > 0 && `runs ${toJson(words)}`, address && `contacts ${toJson(address)}`];
      if (values.length > 0) parts.push(`with ${toJson(values)}`);
      return `  ${toJson(name)} ${parts.filter(Boolean).join(" ")}`;
    });
  const languages = Object.entries(settings.languages ?? {}).map(
    ([name, module]) => `  the language ${toJson(name)} runs the code of ${toJson(module)}, outside the sandbox`,
  );
  const others = Object.keys(fileSchema.shape).filter(
    (key) => !harmlessKeys.has(key) && !itemizedKeys.has(key) && settings[key] !== undefined,
  );
  return [...servers, ...languages, ...(others.length === 0 ? [] : [`  settings for ${others.join(", ")}`])];
}
