import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { type RunResult, type Scope, type SearchHit, TercetError } from "@tercet/core";
import { z } from "zod";
import { shorten } from "../terminal/format.js";
import type { Approvals, Job } from "./approvals.js";
import type { Caller } from "./callers.js";
import { collect } from "./collect.js";
import { scriptResult, textResult } from "./content.js";
import type { Answer, Exchange } from "./exchange.js";
import { pathOf } from "./explorer.js";
import { inTime } from "./patience.js";
import { runSchema } from "./run-data.js";
import { toolFilter } from "./tool-filter.js";
import { digestOf } from "./unanswered.js";

/** Keeps the whole list under 1,000 tokens, and a description under the 2,048 characters at which clients cut it. */
const lessonTokens = 490;
const maxStubsLength = 16_000;
const maxHits = 50;

export const codeModeNames: readonly string[] = ["search", "execute"];

/** Models send null and the empty string for arguments that they mean to leave out. */
const optional = <T extends z.ZodType>(schema: T) =>
  z.preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional());

const searchArguments = z.object({
  query: optional(z.string()),
  limit: optional(z.coerce.number().int().min(1)),
  code: optional(z.string()),
});
const executeArguments = z.object({
  code: optional(z.string()),
  runId: optional(z.string().max(200)),
  input: z.unknown().optional(),
});

/** The whole catalog behind `search` and `execute`. */
export class CodeMode {
  readonly #approvals: Approvals;
  /** The edited scripts that are taking over runs, by scope and id. */
  readonly #editing = new Map<string, string>();

  constructor(approvals: Approvals) {
    this.#approvals = approvals;
  }

  async list(caller: Caller): Promise<Tool[]> {
    const { language } = caller.scope.runtime;
    const parts = await Promise.all([lesson(caller.scope), inTime(pinnedStubs(caller))]);
    const string = (description: string) => ({ type: "string", description });
    return [
      {
        name: "search",
        description: "Find the tools that `execute` scripts can call, with their signatures. Give `query` or `code`.",
        inputSchema: {
          type: "object",
          properties: {
            query: string("What you want to do, in a few words. Or a tool's path, for its full types."),
            limit: { type: "integer" },
            code: string(
              `A ${language} script that can only read. Call \`catalog.tools\` to list each tool's path, description ` +
                "and write; `catalog.tool` with a path for JSON Schemas; `tools.<api>.spec` for an OpenAPI document.",
            ),
          },
        },
        annotations: { readOnlyHint: true },
      },
      {
        name: "execute",
        description: `Run a script that calls tools. Find them with \`search\` first.\n${parts.filter(Boolean).join("\n\n")}`,
        inputSchema: {
          type: "object",
          properties: {
            code: string(`The ${language} script.`),
            input: string("Long text for the script, which reads it as `input`. It needs no escaping."),
            runId: string(
              "With corrected `code`: continue that failed run, without repeating its finished calls. " +
                "Alone: get a paused run's result.",
            ),
          },
        },
        ...(caller.settings.structured !== false && { outputSchema: runSchema }),
      },
    ];
  }

  call(exchange: Exchange): Promise<Answer> {
    return exchange.name === "search" ? this.#search(exchange) : this.#execute(exchange);
  }

  async #search(exchange: Exchange): Promise<CallToolResult> {
    const { caller, controls } = exchange;
    const { query, limit, code } = parse(searchArguments, exchange);
    if (query !== undefined && code === undefined) return textResult(await lookUp(caller.scope, query.trim(), limit));
    if (query !== undefined || code === undefined) {
      throw new TercetError("invalid_arguments", "search takes either query or code");
    }
    // A dry run leaves the store as it is.
    const result = await caller.explorer.run(code, { ...controls, dryRun: true });
    const remark =
      result.status === "paused" ? "The policy asks before this is read; read it from execute." : undefined;
    return scriptResult(result, caller, { remark });
  }

  async #execute(exchange: Exchange): Promise<Answer> {
    const outcome = await this.#approvals.drive(exchange, this.#jobOf(exchange));
    if (outcome.question !== undefined) return outcome.question;
    const { result, remark } = outcome;
    const next = result.status === "paused" ? ` Then call execute with only runId "${result.runId}".` : "";
    const { structured = true } = exchange.caller.settings;
    return scriptResult(result, exchange.caller, { remark: remark && remark + next, structured });
  }

  #jobOf(exchange: Exchange): Job {
    const { code, runId, input } = parse(executeArguments, exchange);
    if (runId !== undefined) {
      return {
        resume: () => (code === undefined ? collect(exchange, runId) : this.#edit(exchange, runId, code, input)),
      };
    }
    if (code === undefined)
      throw new TercetError("invalid_arguments", "execute needs code, or the runId of an earlier run");
    return { source: code, options: input == null ? {} : { input, metadata: { inputDigest: digestOf(input) } } };
  }

  /** Only a run that has ended can be edited: else the calls could change while a person is looking at them. */
  async #edit(exchange: Exchange, runId: string, source: string, input: unknown): Promise<RunResult> {
    const { scope } = exchange.caller;
    const key = JSON.stringify([scope.id, runId]);
    const isTaken = this.#editing.has(key);
    if (!isTaken) this.#editing.set(key, source);
    try {
      const run = await scope.inspect(runId);
      if (input != null && input !== "" && digestOf(input) !== run.metadata?.inputDigest) {
        throw new TercetError("invalid_arguments", `run ${runId} keeps the input that it began with`, {
          hint: "leave input out, or start a new run without runId",
        });
      }
      if (!isTaken && (run.status === "done" || run.status === "failed")) {
        // A run that `search` began was dry.
        return await scope.resume(runId, { ...exchange.controls, source, dryRun: false });
      }
      // The same edit again, from a client that got no answer.
      if (isSameScript(source, isTaken ? (this.#editing.get(key) ?? run.source) : run.source))
        return await collect(exchange, runId);
      const state = run.status === "paused" ? "waits for a person's decision" : "has not ended";
      throw new TercetError("run_busy", `run ${runId} ${state}, so its script cannot be changed`, {
        hint: "call execute with only its runId",
      });
    } finally {
      if (!isTaken) this.#editing.delete(key);
    }
  }
}

/** The journal keeps a script with its line ends made uniform. */
const isSameScript = (a: string, b: string) => a.trim().replace(/\r\n?/g, "\n") === b.trim().replace(/\r\n?/g, "\n");

function parse<T>(schema: z.ZodType<T>, { args }: Exchange): T {
  const parsed = schema.safeParse(args);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  throw new TercetError("invalid_arguments", problems.join("; "));
}

/** The language's primer, and where the tools are. */
async function lesson(scope: Scope): Promise<string> {
  const prompt = await inTime(scope.prompt({ maxTokens: lessonTokens }));
  return (prompt ?? scope.runtime.primer({ discovery: true, media: true, store: false, snippets: false })).trimEnd();
}

async function pinnedStubs({ scope, settings: { pinned } }: Caller): Promise<string> {
  if (pinned === undefined) return "";
  const tools = (await scope.catalog()).tools.filter(toolFilter({ path: pinned }));
  const stubs = await Promise.all(tools.map((tool) => stubsOf(scope, pathOf(tool))));
  return tools.length === 0 ? "" : ["These need no search:", ...stubs].join("\n").trimEnd();
}

async function lookUp(scope: Scope, query: string, limit: number | undefined): Promise<string> {
  const stubs = /^[\w-]+(\.[\w-]+)+$/.test(query) ? await stubsOf(scope, query) : undefined;
  if (stubs !== undefined) return stubs;
  const hits = await scope.search(query, { limit: limit && Math.min(limit, maxHits) });
  const exact = hits.find(({ path }) => path === query);
  const whole = exact && (await stubsOf(scope, exact.path));
  if (whole !== undefined) return whole;
  const verdict = `No tool matches${hits.length > 0 ? " well" : ""}. Try other words, or list catalog.tools with code.`;
  // The best tool may be on a server that is down, or that waits for a login.
  const down = (await scope.catalog()).warnings.filter(({ code }) => code === "server_unavailable").slice(0, 3);
  return [
    ...(hits.every(({ weak }) => weak) ? [verdict] : []),
    ...hits.map(hitText),
    ...down.map(({ message }) => `Warning: ${shorten(message, 300)}`),
  ].join("\n\n");
}

async function stubsOf(scope: Scope, path: string): Promise<string | undefined> {
  try {
    return shorten(await scope.describe(path), maxStubsLength);
  } catch (error) {
    if (error instanceof TercetError) return undefined;
    throw error;
  }
}

function hitText({ signature, description, weak }: SearchHit): string {
  const about = shorten(description.replace(/\s+/g, " ").trim(), 300);
  return [shorten(signature, 1_200), `  ${weak ? "(weak match) " : ""}${about}`].join("\n").trimEnd();
}
