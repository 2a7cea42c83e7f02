import { Validator as Library, type ValidationError } from "ata-validator/lite";
import { type Awaitable, andThen, isMap } from "../value.js";
import { type Node, reachable } from "./node.js";
import { loadPatterns, maxTextLength, patternCache } from "./pattern.js";
import { type Problem, shorten } from "./problem.js";
import { admits, complaint } from "./scalars.js";
import { withStandIns } from "./stand-ins.js";
import { translate, uncheckedPattern } from "./translate.js";

/** Branches that share a recursive definition can take exponential time, so visits to definitions are rationed. */
const freeVisits = 10_000;
const visitsPerValue = 50;

/** The last word on whether a value fits a schema. The library interprets the schema, so no host needs `eval`. */
export class Validator {
  readonly #patternOf = patternCache();
  readonly #library: Library | undefined;
  /** What `accepts` could not check of its last value. */
  readonly skipped = new Set<string>();
  readonly #originals = new Map<unknown, unknown>();
  #visitsLeft = 0;

  static of(root: Node): Awaitable<Validator> {
    const nodes = [...reachable(root)];
    const needsPatterns = nodes.some(({ rules }) => rules.pattern !== undefined || rules.patterns.length > 0);
    return andThen(needsPatterns && loadPatterns(), () => new Validator(nodes));
  }

  private constructor(nodes: readonly Node[]) {
    const original = (value: unknown) =>
      this.#originals.size > 0 && this.#originals.has(value) ? this.#originals.get(value) : value;
    const keywords = {
      // In place of `type`, `enum` and bounds, which know nothing of blobs and long integers.
      admits(index: unknown, value: unknown) {
        const { rules } = nodes[index as number]!;
        return admits(rules, original(value)) && complaint(rules, original(value)) === undefined;
      },
      // In place of `pattern` and `uniqueItems`, which a script could make take very long.
      matches: (source: unknown, value: unknown) =>
        typeof original(value) !== "string" || this.matches(source as string, value as string),
      distinct: (_: unknown, value: unknown) =>
        !Array.isArray(value) || new Set((original(value) as unknown[]).map(fingerprint)).size === value.length,
      unchecked: (reason: unknown) => Boolean(this.skipped.add(reason as string)),
      visit: () => {
        if (--this.#visitsLeft < 0) throw new Error("too many visits");
        return true;
      },
    };
    try {
      this.#library = new Library(translate(nodes, this.#patternOf), {
        keywords,
        useDefaults: false,
        richErrors: false,
      });
    } catch (error) {
      // The schema nests deeper than the stack, and `accepts` says so.
      if (!(error instanceof RangeError)) throw error;
    }
  }

  /** Undefined if it cannot tell. */
  accepts(value: unknown): boolean | undefined {
    if (this.skipped.size > 0) this.skipped.clear();
    const verdict = this.#ask(value, freeVisits, isValid) ?? this.#ask(value, visitsFor(value), isValid);
    if (verdict === undefined) this.skipped.add("the schema is too intricate to be checked in full");
    return verdict;
  }

  /** Why `accepts` has refused `value`. */
  problem(value: unknown): Problem {
    const errors = this.#ask(value, visitsFor(value), (library, json) => library.validate(json).errors) ?? [];
    const error = errors.find(({ keyword, params }) => !vague.has(keyword) || params.passingSchemas) ?? errors[0];
    return error ? problemOf(error, value) : { kind: "other", path: [], text: "do not fit the schema" };
  }

  readonly matches = (source: string, text: string): boolean => {
    const pattern = this.#patternOf(source);
    if (pattern && text.length <= maxTextLength) return pattern(text);
    this.skipped.add(uncheckedPattern(source, pattern && `on text of over ${maxTextLength} characters`));
    return true;
  };

  /** Undefined if the visits or the stack run out. */
  #ask<T>(value: unknown, visits: number, question: (library: Library, json: unknown) => T): T | undefined {
    this.#visitsLeft = visits;
    try {
      return this.#library && question(this.#library, withStandIns(value, this.#originals));
    } catch {
      return undefined;
    } finally {
      if (this.#originals.size > 0) this.#originals.clear();
    }
  }
}

const isValid = (library: Library, json: unknown): boolean => library.isValidObject(json);

function sizeOf(value: unknown): number {
  const parts: unknown[] = Array.isArray(value) ? value : isMap(value) ? Object.values(value) : [];
  return parts.reduce<number>((size, part) => size + sizeOf(part), 1);
}

const visitsFor = (value: unknown): number => freeVisits + visitsPerValue * sizeOf(value);

function fingerprint(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(fingerprint).join()}]`;
  if (!isMap(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => JSON.stringify(key) + fingerprint(value[key]))
    .join()}}`;
}

const vague: ReadonlySet<string> = new Set(["anyOf", "oneOf", "if", "type", "admits"]);

const phrases: Readonly<Record<string, string>> = {
  distinct: "must not hold the same item twice",
  not: "must not have this form",
  oneOf: "must fit exactly one of the allowed forms",
  anyOf: "must fit one of the allowed forms",
  admits: "must have another type or value here",
  matches: "must have another spelling here",
  "false schema": "is not allowed here",
};

function problemOf({ keyword, instancePath, params, message }: ValidationError, value: unknown): Problem {
  const path: (string | number)[] = [];
  for (const segment of instancePath.split("/").slice(1)) {
    const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
    path.push(Array.isArray(value) ? Number(key) : key);
    value = (value as Record<string, unknown> | undefined)?.[key];
  }
  if (keyword === "required") return { kind: "missing", path: [...path, String(params.missingProperty)] };
  const stranger: unknown = params.additionalProperty ?? params.unevaluatedProperty ?? params.propertyName;
  if (typeof stranger === "string") return { kind: "unknown", path: [...path, stranger], known: [] };
  return { kind: "other", path, text: phrases[keyword] ?? shorten(message, 150).replace("NOT", "not") };
}
