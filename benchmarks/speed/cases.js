// What every contender is asked to do. Each case names a script in `scripts/`, its tools, and the right result.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const next = ({ i }) => i + 1;
const imageBytes = 10_000_000;

function rowTools() {
  const rows = Array.from({ length: 10_000 }, (_, id) => ({
    id,
    name: `Customer number ${id}`,
    email: `customer.${id}@example.com`,
    city: ["Lisbon", "Osaka", "Nairobi", "Quito"][id % 4],
    amount: id % 100,
    score: id / 7,
    active: id % 2 === 0,
    note: `Row ${id} was imported from the old ledger last spring.`,
  }));
  return { rows: () => rows };
}

/** `media` turns bytes into the best form that the contender has for them, and measures that form. */
function imageTools(media) {
  const photo = media.prepare(new Uint8Array(imageBytes).fill(7));
  return { photo: (_, context) => media.give(photo, context), measure: ({ image }) => media.size(image) };
}

function manyTools(count) {
  return { next, ...Object.fromEntries(Array.from({ length: count - 1 }, (_, n) => [`other_${n}`, () => n])) };
}

/** Every contender reaches the official filesystem server through the same client. */
async function fileTools(_, onClose) {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "tercet-bench-")));
  const paths = Array.from({ length: 100 }, (_, n) => join(folder, `${n}.txt`));
  for (const [n, path] of paths.entries()) writeFileSync(path, "a line of text\n".repeat(270) + (n % 8 ? "" : "TODO"));
  const server = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"));
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [server, folder], stderr: "ignore" }),
  );
  onClose(() => client.close().finally(() => rmSync(folder, { recursive: true })));
  const read = async (args) => (await client.callTool({ name: "read_text_file", arguments: args })).structuredContent;
  return { paths: () => ({ paths }), read };
}

const oneCall = { script: "one-call", tools: () => ({ next }), expected: 2 };

/** A run of 1,000 calls takes as many ms as a call takes µs. A case with `kind` has a measurement of its own. */
export const cases = {
  cold: { title: "cold start, ms", kind: "cold", script: "empty", expected: 2 },
  empty: { title: "empty script, ms", script: "empty", expected: 2 },
  idle: { title: "one call after 1 s idle, ms", ...oneCall },
  sequential: { title: "sequential call, µs", script: "sequential", tools: () => ({ next }), expected: 500_500 },
  parallel: { title: "1,000 parallel calls, ms", script: "parallel", tools: () => ({ next }), expected: 500_500 },
  rows: { title: "2 MB of rows, ms", script: "rows", tools: rowTools, expected: 245_000 },
  image: { title: "10 MB image, ms", script: "image", tools: imageTools, expected: imageBytes },
  few: { title: "one call, ms", ...oneCall },
  many: { title: "one call among 50,000 tools, ms", ...oneCall, tools: () => manyTools(50_000) },
  fib: { title: "fib(27), ms", script: "fib", expected: 196_418 },
  files: { title: "100 files over MCP, ms", script: "files", tools: fileTools, expected: 13 },
  throughput: { title: "8 at once, runs a second", kind: "throughput", ...oneCall },
  waiting: { title: "waiting run, MB", kind: "waiting", script: "waiting", expected: 1 },
};

/**
 * How each table measures its cases. A plan warms up for some runs or ms, and each of its rounds then gives the median
 * of some runs or ms. With `fresh`, each round has a new process. `others` are the cases of the other languages.
 */
export const tables = {
  /** What a conversation meets: it makes a few dozen runs, too few for V8 to optimise much. */
  early: {
    plans: {
      cold: { fresh: true, rounds: 7 },
      empty: { fresh: true, rounds: 3, warmUp: { runs: 30 }, timed: { runs: 9 } },
      idle: { rounds: 7, warmUp: { runs: 30 }, timed: { runs: 1 }, idleMs: 1_000 },
      sequential: { fresh: true, rounds: 3, warmUp: { runs: 5 }, timed: { runs: 3 } },
      parallel: { fresh: true, rounds: 3, warmUp: { runs: 5 }, timed: { runs: 3 } },
      rows: { fresh: true, rounds: 3, warmUp: { runs: 3 }, timed: { runs: 3 } },
      image: { fresh: true, rounds: 3, warmUp: { runs: 3 }, timed: { runs: 3 } },
    },
    others: ["cold", "empty", "idle", "sequential", "parallel", "rows"],
  },
  /** What a busy server meets. Its turns are many and short, because a shared machine changes speed by the second. */
  hot: {
    plans: {
      ...hot(3_000, "empty", "sequential", "parallel"),
      ...hot(1_000, "rows", "few", "many", "fib", "files", "throughput"),
      waiting: { fresh: true, rounds: 1 },
    },
    others: ["empty", "sequential", "rows", "fib", "waiting"],
  },
};

function hot(warmUpMs, ...names) {
  return Object.fromEntries(names.map((name) => [name, { rounds: 5, warmUp: { ms: warmUpMs }, timed: { ms: 100 } }]));
}
