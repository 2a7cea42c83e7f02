import { basename, isAbsolute } from "node:path";
import { type Fields, fieldsOf, isFields } from "../fields.js";
import { parseData, reasonOf } from "./files.js";
import { isWebAddress, type OpenApiService } from "./settings.js";
import { diskSource, refusalOf, Refused, type Source, webSource } from "./sources.js";

/** The other files of a spec stand under this key, by their paths from its folder. */
const filesKey = "x-files";
/** Stops a server that invents files for ever. */
const maxFiles = 20_000;

export type Version = "2.0" | "3.0" | "3.1";

export class BrokenReference extends Error {}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export const escapeSegment = (key: string): string =>
  key.replaceAll("~", "~0").replaceAll("/", "~1").replaceAll("%", "%25");

export function segmentsOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((segment) => decoded(segment).replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function childOf(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key) ? (value as Fields)[key] : undefined;
}

/** A spec and its files as one value, in which every reference is local. */
export class Document {
  readonly root: Fields;
  readonly version: Version;
  /** False if some reference, perhaps one that no tool uses, leads nowhere. */
  sound = true;
  /** Where it was fetched from, after redirects. */
  address: URL | undefined;
  readonly #files: Fields = Object.create(null);
  /** What scripts may see: the files under the spec's own folder that are not hidden. */
  readonly #shownFiles: Fields = Object.create(null);
  /** By `#anchor`, by `$id`, and by each pointer that has been followed. */
  readonly #targets = new Map<string, unknown>();
  /** Why a reference to a file could not be made local. */
  readonly #refusals = new Map<string, string>();
  readonly #references = new Set<string>();
  /** How a rewritten reference was typed. */
  readonly #typed = new Map<string, string>();

  private constructor(root: unknown, warn: (problem: string) => void) {
    this.root = fieldsOf(root);
    this.version = versionOf(this.root, warn);
  }

  static async load(
    spec: OpenApiService["spec"],
    warn: (problem: string) => void,
    specHeaders?: OpenApiService["specHeaders"],
  ): Promise<Document> {
    let document: Document;
    if (typeof spec === "string" || spec instanceof URL) {
      const source = isWebAddress(spec) ? webSource(new URL(spec), specHeaders) : diskSource(spec);
      const parse = (bytes: Uint8Array, place: string) => {
        const name = basename(place).replace(/\?.*/s, "");
        return parseData(bytes, name, (problem) => warn(`in ${name}, ${problem}`));
      };
      try {
        const { place, bytes } = await source.main();
        document = new Document(await parse(bytes, place), warn);
        if (isWebAddress(spec)) document.address = new URL(place);
        await document.#gather(source, place, async (other) => parse(await source.read(other), other));
      } catch (error) {
        throw new Error(`cannot read ${source.label}: ${reasonOf(error)}`, { cause: error });
      }
    } else {
      document = new Document(spec, warn);
      for (const holder of document.#scan(spec, "")) {
        const reference = holder.$ref as string;
        document.#references.add(reference);
        if (!reference.startsWith("#")) document.#refusals.set(reference, refusalOf(reference) ?? needsFile);
      }
    }
    for (const reference of document.#references) document.sound &&= document.target(reference) !== undefined;
    return document;
  }

  /** The document as scripts see it. */
  get shown(): Fields {
    return Object.keys(this.#shownFiles).length === 0 ? this.root : { ...this.root, [filesKey]: this.#shownFiles };
  }

  get securitySchemes(): Fields[] {
    const { securityDefinitions, components } = this.root;
    return Object.values(fieldsOf(securityDefinitions ?? fieldsOf(components).securitySchemes)).map(fieldsOf);
  }

  target(reference: string): unknown {
    if (!this.#targets.has(reference) && /^#(\/|$)/.test(reference)) {
      const segments = segmentsOf(reference);
      const top = segments[0] === filesKey && this.#typed.has(reference) ? { [filesKey]: this.#files } : this.root;
      this.#targets.set(reference, segments.reduce<unknown>(childOf, top) ?? undefined);
    }
    return this.#targets.get(reference);
  }

  /** Why `target` has nothing for it. */
  problem(reference: string): string {
    const typed = (this.#typed.get(reference) ?? reference).slice(0, 200);
    return `the reference ${typed} ${this.#refusals.get(reference) ?? "leads nowhere"}`;
  }

  /** The object that `value` is or refers to. Fields beside a reference win. Throws `BrokenReference`. */
  follow(value: unknown): Fields {
    let fields = fieldsOf(value);
    for (let hops = 0; typeof fields.$ref === "string"; hops++) {
      const { $ref, ...beside } = fields;
      const target = this.target($ref);
      if (hops > 50) throw new BrokenReference(`the reference ${$ref.slice(0, 200)} leads back to itself`);
      if (!isFields(target)) throw new BrokenReference(this.problem($ref));
      fields = Object.keys(beside).length === 0 ? target : { ...target, ...beside };
    }
    return fields;
  }

  /** Reads every file that the spec leads to, once, and points the references at the copies. */
  async #gather(source: Source, main: string, read: (place: string) => Promise<unknown>): Promise<void> {
    const files = new Map<string, { prefix: string; data: unknown }>([[main, { prefix: "", data: this.root }]]);
    const failures = new Map<string, unknown>();
    const open = async (address: string, from: string): Promise<string> => {
      const place = await source.locate(address, from);
      if (failures.has(place)) throw failures.get(place);
      if (!files.has(place)) {
        if (files.size > maxFiles) throw new Refused(`is past the ${maxFiles} files that a spec may have`);
        const name = source.nameOf(place, main);
        const data = await read(place).catch((error: unknown) => Promise.reject(failures.set(place, error).get(place)));
        this.#files[name] = data;
        if (!/(^|\/)\./.test(name) && !isAbsolute(name)) this.#shownFiles[name] = data;
        files.set(place, { prefix: `/${filesKey}/${escapeSegment(name)}`, data });
      }
      return files.get(place)!.prefix;
    };

    for (const [place, { prefix, data }] of files) {
      const opened = new Map<string, Promise<string>>();
      for (const holder of this.#scan(data, prefix)) {
        const typed = holder.$ref as string;
        const [address = "", fragment = ""] = typed.split("#");
        let reference = `#${prefix}${fragment}`;
        if (address !== "") {
          if (!opened.has(address)) opened.set(address, open(address, place));
          try {
            reference = `#${await opened.get(address)}${fragment}`;
          } catch (error) {
            const refusal = error instanceof Refused ? error.message : `cannot be read: ${reasonOf(error)}`;
            this.#refusals.set((reference = typed), refusal);
          }
        }
        if (reference !== typed) this.#typed.set((holder.$ref = reference), typed);
        this.#references.add(reference);
      }
    }
  }

  /** The objects that hold a reference. It also notes anchors, and visits once what YAML's aliases share. */
  #scan(data: unknown, prefix: string): Fields[] {
    const holders: Fields[] = [];
    const all = new Set<unknown>(typeof data === "object" && data !== null ? [data] : []);
    for (const value of all) {
      const fields = value as Fields;
      if (typeof fields.$ref === "string") holders.push(fields);
      if (typeof fields.$anchor === "string") this.#targets.set(`#${prefix}${fields.$anchor}`, fields);
      if (typeof fields.$id === "string" && !fields.$id.startsWith("#")) this.#targets.set(fields.$id, fields);
      for (const item of Array.isArray(value) ? value : Object.values(fields)) {
        if (typeof item === "object" && item !== null) all.add(item);
      }
    }
    return holders;
  }
}

const needsFile = "names a file, which only a spec that is given as a path or a URL can do";

function versionOf({ openapi, swagger }: Fields, warn: (problem: string) => void): Version {
  if (openapi === undefined && swagger === undefined) {
    throw new Error('it is not an OpenAPI document: it has no "openapi" or "swagger" field');
  }
  // Unquoted in YAML, 3.0 is the number 3.
  const stated = String(openapi ?? swagger).trim();
  const [major, minor = "0"] = stated.split(".");
  if (major === "2") return "2.0";
  if (major !== "3") throw new Error(`its version is ${stated}, and only Swagger 2 and OpenAPI 3 are read`);
  if (Number(minor) > 1) warn(`its version is ${stated}; it is read as 3.1, without what was added since`);
  return minor === "0" ? "3.0" : "3.1";
}
