import { closeSync, existsSync, openSync, writeFileSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { TercetError } from "@tercet/core";
import { z } from "zod";
import { type Failure, failureClasses } from "../grade/grade.js";
import { parseJson } from "../model/chat.js";
import { Ledger, type Line, linesOf, type Results } from "./records.js";

const resultsFile = "results.jsonl";
const format = "tercet-eval";
const version = 2;

const [text, count, flag] = [z.string(), z.number().nonnegative(), z.boolean()];
const map = z.record(text, z.unknown());
const failure = z.enum(Object.keys(failureClasses) as [Failure]);
const messages = z.array(z.looseObject({ role: text, content: text }));

const head = z.object({
  suite: z.object({ name: text, version: text }),
  settings: z.looseObject({
    discovery: z.enum(["retrieved", "listed", "search"]),
    examples: count,
    maxTurns: count,
    maxRepairs: count,
  }),
});

const line = z.discriminatedUnion("type", [
  z.object({ type: z.literal("model"), name: text, settings: map, about: map }),
  z.object({ type: z.literal("arm"), name: text, fingerprint: text, build: text }),
  z.object({ type: z.literal("shard"), model: text, index: z.int().min(1), count: z.int().min(1).max(1e6) }),
  z.object({ type: z.literal("prefix"), id: text, messages, tools: z.array(map) }),
  z.looseObject({
    type: z.literal("case"),
    model: text,
    arm: text,
    assisted: flag,
    family: text,
    tier: text,
    variant: count,
    trial: count,
    passed: flag,
    firstTry: flag,
    failure: failure.optional(),
    turns: count,
    wrongWrites: count.nullish(),
    tokens: z.object({ input: count.nullable(), output: count.nullable(), cached: count.nullable() }),
    ms: count,
    retries: count,
    repairs: z.array(text),
    slips: z.array(failure),
    evidence: z.looseObject({ answer: z.unknown(), calls: z.array(map), changes: map }),
    prefix: text,
    transcript: messages,
    chosen: z.object({ shared: count, messages }).optional(),
  }),
]);

/** Version 1 wrote 0 for tokens that the endpoint did not report. It has no shards and no count of wrong writes. */
function fromVersion1(old: Line): Line {
  if (old.type !== "case" || old.turns === 0 || old.tokens.input !== 0) return old;
  return { ...old, tokens: { input: null, output: old.tokens.output || null, cached: null } };
}

/** A folder's results file. Where a compressed one was resumed, the plain one is the newer. */
export const resultsIn = (folder: string): string | undefined =>
  [join(folder, resultsFile), join(folder, `${resultsFile}.gz`)].find((file) => existsSync(file));

/** Reads a results file, plain or `.gz`, or the one in a folder. A last line that a crash cut short is left out. */
export async function readResults(path: string): Promise<Results> {
  const file = resultsIn(path) ?? path;
  const bad = (problem: string) => new TercetError("usage", `${file} ${problem}`);
  let lines: string[];
  try {
    const bytes = await readFile(file);
    lines = new TextDecoder().decode(file.endsWith(".gz") ? gunzipSync(bytes) : bytes).split("\n");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw bad(code === "EISDIR" ? `holds no ${resultsFile}` : `cannot be read: ${message}`);
  }

  let ledger: Ledger | undefined;
  let isVersion1 = false;
  for (const [index, raw] of lines.entries()) {
    if (raw.trim() === "") continue;
    const value = parseJson(raw);
    if (ledger) {
      if (value === undefined && index === lines.length - 1) break;
      const { data, error } = line.safeParse(value);
      const problem =
        value === undefined ? "it is not JSON" : `${error?.issues[0]?.path.join(".")}: ${error?.issues[0]?.message}`;
      if (!data) throw bad(`is damaged at line ${index + 1}: ${problem}`);
      ledger.add(isVersion1 ? fromVersion1(data as Line) : (data as Line));
      continue;
    }
    const stamp = z.object({ format: z.literal(format), version: z.number() }).safeParse(value).data;
    isVersion1 = stamp?.version === 1;
    if (stamp && !isVersion1 && stamp.version !== version)
      throw bad(`has format version ${stamp.version}, and this Tercet reads 1 to ${version}`);
    const { data } = head.safeParse(value);
    if (!stamp || !data) break;
    ledger = new Ledger(data);
  }
  if (!ledger)
    throw bad("is not a results file of tercet eval: those are JSON Lines in UTF-8, and open with a header line");
  return ledger.results();
}

const toLine = (value: object): string => `${JSON.stringify(value)}\n`;

/** Replaces `file` in one step. It is compressed if its name ends in `.gz`. */
export async function writeResults(file: string, results: Results): Promise<void> {
  const body = [{ format, version, suite: results.suite, settings: results.settings }, ...linesOf(results)]
    .map(toLine)
    .join("");
  await mkdir(dirname(file), { recursive: true });
  await writeFile(`${file}.draft`, file.endsWith(".gz") ? gzipSync(body, { level: 9 }) : body);
  await rename(`${file}.draft`, file);
}

/** Adds lines to a folder's results as they come, so that a killed run loses only the case in hand. */
export class ResultsLog {
  readonly #descriptor: number;

  private constructor(descriptor: number) {
    this.#descriptor = descriptor;
  }

  static async open(folder: string, soFar: Results): Promise<ResultsLog> {
    await writeResults(join(folder, resultsFile), soFar);
    return new ResultsLog(openSync(join(folder, resultsFile), "a"));
  }

  append(next: Line): void {
    writeFileSync(this.#descriptor, toLine(next));
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
