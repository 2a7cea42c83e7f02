/**
 * Runs CPython's own tests in the guest: `node guests/python/cpython-tests/run.js LIB_FOLDER [test_NAME...]`.
 * LIB_FOLDER is `Lib` in CPython's source. It prints each failure, then the counts for each file and group.
 */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, tools } from "../../../dist/index.js";
import { python } from "../../../packages/runtime-python/dist/index.js";

const groups = {
  language: `grammar augassign binop bool builtin bytes call class compare complex contains decorators descr dict dictcomps
    dictviews enumerate except_star exception_group exception_variations exceptions float format fstring funcattrs
    generators coroutines index int isinstance iter keywordonlyarg list listcomps long named_expressions patma
    positional_only_arg pow property raise range richcmp scope set setcomps slice sort str super tuple type_aliases
    type_params with yield_from`,
  library: `json.test_decode json.test_dump json.test_float json.test_indent json.test_scanstring json.test_unicode
    json.test_fail re math statistics decimal fractions datetimetester zoneinfo.test_zoneinfo collections deque
    defaultdict ordered_dict itertools functools operator heapq bisect dataclasses enum typing string textwrap csv
    memoryio base64 hashlib uuid difflib html htmlparser urlparse`,
};

const [lib, ...chosen] = process.argv.slice(2);
if (!lib || !existsSync(join(lib, "test/support"))) throw new Error("give the Lib folder of CPython's source");

/** The tests' helpers import these, though few tests use them. */
const standIns = {
  _sysconfigdata: "build_time_vars = {}",
  select: "select = None",
  "http.client": "HTTPException = OSError",
};

const compiled = new Map();
const annotations = { readOnlyHint: true };

function find({ name }) {
  const standIn = standIns[name.replace(/__wasi.*/, "")];
  if (standIn !== undefined) return { isPackage: false, source: standIn };
  const path = join(lib, ...name.split("."));
  const isPackage = existsSync(join(path, "__init__.py"));
  const file = isPackage ? join(path, "__init__.py") : `${path}.py`;
  if (!existsSync(file)) return null;
  return compiled.has(name)
    ? { isPackage, code: compiled.get(name) }
    : { isPackage, source: readFileSync(file, "utf8") };
}

const sandbox = await createSandbox({
  runtime: python(),
  isolation: "inline",
  limits: { timeoutMs: 120_000, memoryBytes: 512 << 20 },
  bindings: [
    tools({
      find: { annotations, execute: find },
      keep: { annotations, execute: ({ name, code }) => void compiled.set(name, code) },
    }),
  ],
});
const harness = readFileSync(new URL("harness.py", import.meta.url), "utf8");

/** A spent limit ends a run, so the next run starts after the test that spent it. */
async function runFile(name) {
  const module = name === "datetimetester" ? `test.${name}` : `test.test_${name}`;
  const counts = { passed: 0, failed: 0, limit: 0, skipped: 0, unloadable: 0 };
  for (let first = 0; ;) {
    const result = await sandbox.run(harness, { input: { module, first } });
    let running;
    for (const { text } of result.output.filter((block) => block.text?.startsWith('["'))) {
      const [kind, ...rest] = JSON.parse(text);
      if (kind === "end") counts[rest[0]]++;
      if (kind === "end" && rest[0] === "failed") console.log(`  failed ${running?.[1]}: ${rest[1]}`);
      running = kind === "start" ? rest : undefined;
    }
    if (result.status === "done") return counts;
    console.log(`  ${running ? `stopped ${running[1]}` : `cannot go on in ${module}`}: ${result.fault.message}`);
    if (running === undefined) return { ...counts, unloadable: 1 };
    // The time limit is the run's, so only a test that had all of it has spent it.
    const hadLessTime = result.fault.code === "timeout" && running[0] > first;
    if (!hadLessTime) counts[result.fault.code === "runtime" ? "failed" : "limit"]++;
    first = running[0] + (hadLessTime ? 0 : 1);
  }
}

for (const [group, names] of Object.entries(groups)) {
  const total = { files: 0 };
  for (const name of names.split(/\s+/).filter((each) => chosen.length === 0 || chosen.includes(`test_${each}`))) {
    const counts = await runFile(name);
    console.log(`test_${name}`, JSON.stringify(counts));
    for (const [key, count] of Object.entries({ files: 1, ...counts })) total[key] = (total[key] ?? 0) + count;
  }
  console.log(group, JSON.stringify(total));
}
await sandbox.close();
