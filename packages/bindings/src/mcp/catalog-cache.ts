import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isFields } from "../fields.js";
import type { SettingsOf } from "./settings.js";
import type { Catalog } from "./catalog.js";

const version = 1;
const maxAgeMs = 24 * 60 * 60 * 1_000;

/** One server's catalog on disk. A cache only saves time, so a file that cannot be read or written is a miss. */
export class CatalogCache {
  readonly #path: string;

  constructor(directory: string, settings: SettingsOf<"stdio" | "http">) {
    const key = createHash("sha256").update(JSON.stringify(identityOf(settings)));
    this.#path = join(directory, `${key.digest("hex").slice(0, 32)}.json`);
  }

  read(): Catalog | undefined {
    try {
      const file = JSON.parse(readFileSync(this.#path, "utf8")) as { version: unknown; catalog: Catalog };
      const { tools, problems, ttlMs = maxAgeMs } = file.catalog;
      const ageMs = Math.max(Date.now() - statSync(this.#path).mtimeMs, 0);
      if (ageMs >= Math.min(ttlMs, maxAgeMs)) return undefined;
      const whole = Array.isArray(problems) && tools.every((tool) => isFields(tool) && typeof tool.name === "string");
      if (file.version !== version || !whole) return undefined;
      return file.catalog.ttlMs === undefined ? file.catalog : { ...file.catalog, ttlMs: ttlMs - ageMs };
    } catch {
      return undefined;
    }
  }

  write(catalog: Catalog): void {
    const draft = `${this.#path}.${randomUUID()}`;
    try {
      mkdirSync(dirname(draft), { recursive: true });
      try {
        writeFileSync(draft, JSON.stringify({ version, catalog }), { mode: 0o600 });
        renameSync(draft, this.#path);
      } finally {
        rmSync(draft, { force: true });
      }
    } catch {
      // The next process lists the tools again.
    }
  }
}

function identityOf(settings: SettingsOf<"stdio" | "http">): unknown {
  // A server offers what its client can use.
  const manner = [settings.protocol, settings.elicitation].filter((choice) => choice !== undefined);
  if (settings.kind === "http") return [settings.url.href, settings.type, settings.headers, ...manner];
  const { command, args = [], env, cwd = "." } = settings;
  // Editing a server's own file is the usual way in which its tools change.
  const edits = [command, ...args].map((word) => modifiedAt(resolve(cwd, word)));
  return [command, args, env, resolve(cwd), edits, ...manner];
}

function modifiedAt(path: string): number | null {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.mtimeMs : null;
  } catch {
    return null;
  }
}
