import type { RunResult, ScopeOptions, Scope } from "@tercet/core";
import { samples } from "./world.js";

/** `script` gives the source of any scenario in the language under test. */
export type Stage = { result: RunResult; scope: Scope; sent: unknown[]; script(name: string): string };

/** What a script of this name must do, in any language. */
export type Scenario = Pick<ScopeOptions, "limits" | "policy"> & {
  /** Runs another scenario's script, changed by `rewrite`. */
  source?: string;
  rewrite?(source: string, fence: string): string;
  /** Default: `outcome` of the result. */
  observe?(stage: Stage): unknown;
  expected: unknown;
  /** The codes of the run's warnings. Default: none. */
  warnings?: string[] | "any";
};

/** The value of a run that ended well, and otherwise its fault's code and line. */
export function outcome(result: RunResult): unknown {
  if (result.status === "done") return result.value;
  return result.status === "paused" ? "paused" : `${result.fault.code} on line ${result.fault.line}`;
}

export const input = { n: 7 };

const code = ({ result }: Stage): unknown => (result.status === "failed" ? result.fault.code : outcome(result));
const withSent = ({ result, sent }: Stage): unknown => [outcome(result), sent];
const shown = ({ result }: Stage): unknown =>
  result.output.map((block) => (block.type === "text" ? block.text : block.type));
const next = async ({ scope, script }: Stage, name: string): Promise<unknown> =>
  outcome(await scope.run(script(name), { input }));
const mentions = (text: string) => (stage: Stage) => [
  code(stage),
  stage.result.report.split("\n").some((line) => !line.includes(" | ") && line.includes(text)),
];
const brief = { timeoutMs: 300 };
const small = { memoryBytes: 8 << 20 };
const dayMs = 86_400_000;

export const scenarios: Readonly<Record<string, Scenario>> = {
  result: { expected: 42 },
  "no-result": { expected: null },
  input: { expected: 8 },
  output: { observe: shown, expected: ["first", '{"a":[1,null]}', "last"] },
  pristine: { observe: async (stage) => [outcome(stage.result), await next(stage, "pristine")], expected: [1, 1] },
  sleep: { expected: "awake" },
  clock: {
    observe({ result }) {
      const [before = NaN, after = NaN] = result.status === "done" ? (result.value as number[]) : [];
      return { isToday: Math.abs(Date.now() - before) < dayMs, moved: after - before >= 40 };
    },
    expected: { isToday: true, moved: true },
  },

  call: { expected: "user 7" },
  "call-with-map": { expected: "user 7" },
  "call-without-arguments": { expected: {} },
  "call-odd-names": { expected: { from: 1, "x-id": 2 } },
  "call-kept-path": { expected: "user 7" },
  "call-chain": {
    observe: ({ result }) => result.calls.map(({ args, line }) => [args["id"], line]),
    expected: [
      [1, 1],
      [101, 2],
    ],
  },
  "call-in-loop": { observe: withSent, expected: [6, [1, 2, 3]] },

  "fan-out": { expected: [1, 2, 3] },
  "fan-out-chains": { expected: [10, 20, 30] },
  "fan-out-nested": {
    expected: [
      [11, 12],
      [21, 22],
    ],
  },
  "fan-out-queued": { limits: { concurrency: 4 }, expected: 499_500 },
  "fan-out-empty": { expected: [] },
  "fan-out-writes-once": { observe: ({ sent }) => sent.toSorted(), expected: [1, 2, 3, 4] },
  "fan-out-error": { expected: "tool_error on line 2" },
  "fan-out-recovery": { expected: ["user 1", "missing", "user 2"] },

  "error-caught": { expected: ["tool_error", "no such user", 404] },
  "error-uncaught": { observe: withSent, expected: ["tool_error on line 2", [1]] },
  "error-denied": {
    policy: () => ({ verdict: "deny", reason: "not today" }),
    observe: withSent,
    expected: [["denied", "not today"], []],
  },
  "error-raised": { observe: mentions("out of stock"), expected: ["runtime", true] },
  "error-line": { expected: "runtime on line 2" },
  "error-syntax": { observe: withSent, expected: ["syntax on line 2", []] },

  "check-unknown-tool": { observe: withSent, expected: ["unknown_tool on line 2", []] },
  "check-all-at-once": {
    observe: ({ result, sent }) => [
      result.status === "failed" && result.faults.map((fault) => [fault.code, fault.line]),
      sent,
    ],
    expected: [[2, 3, 4].map((line) => ["invalid_arguments", line]), []],
  },
  "check-computed": { expected: "invalid_arguments on line 2" },
  "check-own-names": { expected: 8 },

  "forgive-fence": {
    source: "error-line",
    rewrite: (source, fence) => `\`\`\`${fence}\n${source}\n\`\`\``,
    expected: "runtime on line 3",
  },
  "forgive-prose": {
    source: "call",
    rewrite: (source, fence) => `Here it is:\n\`\`\`${fence}\n${source}\n\`\`\`\nDone.`,
    expected: "user 7",
  },
  "forgive-windows-text": {
    source: "error-line",
    rewrite: (source) => `\uFEFF${source.replaceAll("\n", "\r\n")}`,
    expected: "runtime on line 2",
  },
  "forgive-missing-tools": { source: "call", rewrite: (source) => source.replace("tools.", ""), expected: "user 7" },
  "forgive-missing-namespace": {
    source: "call",
    rewrite: (source) => source.replace("tools.crm.", ""),
    expected: "user 7",
  },
  "forgive-name-case": {
    source: "call",
    rewrite: (source) => source.replace("get_user", "getUser"),
    expected: "user 7",
  },
  "forgive-quoted-number": { source: "call", rewrite: (source) => source.replace("7", '"7"'), expected: "user 7" },
  "teach-wrong-argument": {
    source: "call",
    rewrite: (source) => source.replace(/\bid\b/, "user_id"),
    observe: mentions("user_id"),
    expected: ["invalid_arguments", true],
  },
  "teach-near-name": {
    source: "call",
    rewrite: (source) => source.replace("get_user", "get_usr"),
    observe: mentions("get_user"),
    expected: ["unknown_tool", true],
  },
  "teach-real-keys": { observe: mentions("manager"), expected: ["runtime", true], warnings: "any" },

  "values-in": { expected: [true, true, true, true] },
  "values-out": { expected: [samples.scalars, samples.integers, samples.strings, samples.containers] },
  "values-bytes-in": { expected: [3, 200] },
  "values-bytes-through": { observe: ({ result }) => result.calls[1]?.args, expected: { bytes: samples.bytes } },
  "values-key-order": { observe: ({ result }) => result.report, expected: '{"z":1,"a":2}' },
  "values-whole-float": { observe: ({ result }) => result.calls[0]?.args, expected: { id: 7 } },
  "values-copied": {
    observe: ({ result }) => result.calls.map(({ args }) => args["v"]),
    expected: [{ n: 1 }, { n: 2 }],
  },
  "values-cycle": { observe: ({ result }) => [result.status, result.calls], expected: ["failed", []] },

  "blob-passed": {
    limits: { memoryBytes: 2 << 20, maxMessageBytes: 10_000 },
    expected: [3_000_000, "image/png", 3_000_000],
  },
  "blob-shown": { observe: shown, expected: ["image"] },
  "blob-unshown": { expected: 1, warnings: ["unshown_media"] },
  "blob-created": { expected: "ell" },
  "store-read": { expected: "none" },
  "store-write": {
    observe: async (stage) => [outcome(stage.result), await next(stage, "store-read")],
    expected: [{ a: [1] }, { a: [1] }],
  },
  "store-before-failure": {
    observe: async (stage) => [code(stage), await next(stage, "store-read")],
    expected: ["runtime", 5],
  },
  "store-delete": { observe: (stage) => next(stage, "store-read"), expected: "none" },
  search: { expected: "crm.get_user" },
  snippet: { expected: 14 },
  model: { expected: "HELLO" },

  pause: {
    policy: ({ write }) => (write ? "ask" : "allow"),
    async observe({ result, scope, sent }) {
      const waiting = result.status === "paused" && result.awaiting.map(({ args }) => args["to"]);
      return [waiting, outcome(await scope.resume(result.runId, { approve: "all" })), sent];
    },
    expected: [
      [1, 2],
      [1, 2],
      [1, 2],
    ],
  },
  "fix-and-continue": {
    source: "error-uncaught",
    observe: async ({ result, scope, sent, script }) => [
      outcome(await scope.resume(result.runId, { source: script("call-in-loop") })),
      sent,
    ],
    expected: [6, [1, 2, 3]],
  },

  "limit-time": { limits: brief, observe: code, expected: "timeout" },
  "limit-time-uncaught": { limits: brief, observe: code, expected: "timeout" },
  "limit-stack": { observe: code, expected: "stack_overflow" },
  "limit-stack-uncaught": { observe: code, expected: "stack_overflow" },
  "limit-memory": { limits: small, observe: code, expected: "out_of_memory" },
  "limit-memory-uncaught": { limits: small, observe: code, expected: "out_of_memory" },
  "limit-output": { limits: { maxOutputBytes: 10_000 }, observe: code, expected: "limit" },
  "limit-calls": {
    source: "call-in-loop",
    limits: { maxCalls: 2 },
    observe: (stage) => [code(stage), stage.sent],
    expected: ["limit", [1, 2]],
  },
};
