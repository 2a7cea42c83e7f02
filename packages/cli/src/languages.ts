import { extname } from "node:path";
import { type Runtime, TercetError } from "@tercet/core";
import { builtInRuntime, builtInRuntimes, loadRuntime } from "@tercet/languages";
import type { Config } from "./config/load.js";
import { withHome } from "./config/placeholders.js";
import { note } from "./terminal/print.js";

/** What can say which language a command works in. The first that is there decides, and then the configuration. */
export type LanguageChoice = {
  /** `--lang`. Only this may name a package or a path, because only this is sure to come from the user. */
  lang?: string;
  /** The language that the journal has for a run. */
  recorded?: string;
  /** A script's path. One with no extension, like standard input, says nothing. */
  file?: string;
};

/** The built-in languages, and those of a configuration. */
export class Languages {
  /** The configuration's own come first, so they can replace a built-in one. */
  readonly runtimes: readonly Runtime[];
  readonly #configured: ReadonlyMap<string, Runtime | Error>;
  readonly #fallback: string | undefined;

  private constructor(configured: ReadonlyMap<string, Runtime | Error>, fallback: string | undefined) {
    this.#configured = configured;
    this.#fallback = fallback;
    const all = [...configured.values(), ...builtInRuntimes()].filter(
      (each): each is Runtime => !(each instanceof Error),
    );
    this.runtimes = all.filter((runtime) => runtime === all.find(({ language }) => language === runtime.language));
  }

  /** Runs the modules that `config` names, so it must be trusted. One that cannot be loaded leaves the rest usable. */
  static async load(config?: Config): Promise<Languages> {
    const entries = (config?.layers ?? []).flatMap((layer) =>
      Object.entries(layer.settings.languages ?? {}).map(
        ([name, module]) => [name.toLowerCase(), { module, layer }] as const,
      ),
    );
    const configured = new Map<string, Runtime | Error>();
    for (const [name, { module, layer }] of new Map(entries)) {
      try {
        configured.set(
          name,
          await loadRuntime(withHome(layer.placeholders.expand(module)), { directory: layer.folder }),
        );
      } catch (error) {
        note(`warning: ${layer.path}: the language "${name}" is unavailable: ${(error as Error).message}`);
        configured.set(name, error as Error);
      }
    }
    return new Languages(configured, config?.language);
  }

  async choose({ lang, recorded, file = "" }: LanguageChoice): Promise<Runtime> {
    if (lang !== undefined) return this.#known(lang) ?? loadRuntime(lang);
    if (recorded !== undefined) {
      const runtime = this.runtimes.find(({ language }) => language === recorded);
      return runtime ?? this.#refuse(`the run is in ${recorded}, which is not a known language`);
    }
    const extension = extname(file).toLowerCase();
    if (extension !== "") {
      const runtime = this.runtimes.find(({ extensions }) => extensions.includes(extension));
      return runtime ?? this.#refuse(`the extension of ${file} names no language`);
    }
    const name = this.#fallback ?? builtInRuntimes()[0]!.language;
    return this.#known(name) ?? this.#refuse(`"${name}" in the configuration is not a language`);
  }

  #known(name: string): Runtime | undefined {
    const configured = this.#configured.get(name.toLowerCase());
    if (configured instanceof Error) throw configured;
    const language = builtInRuntime(name)?.language ?? name;
    return configured ?? this.runtimes.find((runtime) => runtime.language === language);
  }

  #refuse(message: string): never {
    const known = this.runtimes.map(({ language, extensions }) => `${language} (${extensions.join(" ")})`);
    throw new TercetError("usage", message, {
      hint: `the languages are ${known.join(", ")}; give another's package or path with --lang, or under "languages" in the configuration`,
    });
  }
}
