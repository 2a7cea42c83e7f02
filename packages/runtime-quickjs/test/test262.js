// Runs test262's language and built-in tests through a sandbox, and prints the counts.
// Usage: node packages/runtime-quickjs/test/test262.js TEST262_FOLDER [PART_OF_A_PATH]
//
// Each test runs once, as a script: checked, prepared, and the body of an async function. test262 expects global code,
// so one that fails runs again through an indirect eval. Each test that did not pass as a script is printed.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox } from "@tercet/core";
import { quickjs } from "@tercet/runtime-quickjs";

const [folder, wanted = ""] = process.argv.slice(2);
if (folder === undefined) throw new Error("name a checkout of https://github.com/tc39/test262");

/** What a script has no way to use, and the proposals that QuickJS lacks. */
const absent =
  /\b(module|dynamic-import|cross-realm|Atomics|Temporal|ShadowRealm|decorators|tail-call-optimization|await-dictionary)\b/;
/** Each of these walks all of Unicode, for about a second. */
const slow = "property-escapes/generated";
const slowSample = 25;

const host = `var $262 = { global: globalThis, evalScript: eval, detachArrayBuffer: (buffer) => void buffer.transfer() };
var $DONE, $finished = new Promise((pass, fail) => ($DONE = (error) => (error ? fail(error) : pass())));`;
/** The harness is loaded by an indirect eval, in which only `var` and `function` make globals. */
const asGlobals = (code) => code.replace(/^(const|let) /gm, "var ").replace(/^class (\w+)/gm, "var $1 = class $1");
const harness = new Map(
  readdirSync(join(folder, "harness"))
    .filter((file) => file.endsWith(".js"))
    .map((file) => [file, asGlobals(readFileSync(join(folder, "harness", file), "utf8"))]),
);
const sandbox = await createSandbox({
  runtime: quickjs(),
  isolation: "inline",
  repairs: false,
  limits: { memoryBytes: 512 << 20 },
});

/** A list in the front matter, in either of YAML's forms. */
const listOf = (head, key) =>
  new RegExp(`^${key}:\\s*(\\[[^\\]]*\\]|(?:\\s*- .*)+)`, "m").exec(head)?.[1].match(/\w[\w.-]*/g) ?? [];

/** Gives what went wrong, or nothing. */
async function attempt(code, head, asGlobalCode) {
  const flags = listOf(head, "flags");
  const expected = /^negative:[^]*?type: (\w+)/m.exec(head)?.[1];
  const strict = flags.includes("onlyStrict") ? '"use strict";' : "";
  const includes = ["assert.js", "sta.js", ...listOf(head, "includes")].map((file) => harness.get(file));
  const input = [[host, ...includes].join("\n"), asGlobalCode ? strict + code : ""];
  const body = asGlobalCode ? "(0, eval)(input[1])" : code;
  const ending = flags.includes("async") ? "await globalThis.$finished;" : "";
  const { fault } = await sandbox.run(`${strict}(0, eval)(input[0]);${body}\n;${ending}return`, { input });
  if (expected === undefined) return fault?.message;
  const name = fault?.code === "syntax" ? "SyntaxError" : fault?.message;
  // The harness's own error is no Error, so it is shown as an object.
  return name?.includes(expected === "Test262Error" ? 'threw {"message"' : expected)
    ? undefined
    : `expected ${expected}, and got ${fault?.message ?? "no error"}`;
}

const counts = {};
let slowSeen = 0;
for (const part of ["language", "built-ins"]) {
  const count = (counts[part] = { "as a script": 0, "only as global code": 0, failed: 0, "left out": 0 });
  for (const file of readdirSync(join(folder, "test", part), { recursive: true }).sort()) {
    const path = `${part}/${file}`;
    if (!path.endsWith(".js") || path.includes("_FIXTURE") || !path.includes(wanted)) continue;
    const text = readFileSync(join(folder, "test", path), "utf8");
    const [before, head] = /^[^]*?\/\*---([^]*?)---\*\//.exec(text);
    const needs = [...listOf(head, "flags"), ...listOf(head, "features")].join();
    if (absent.test(needs) || (path.includes(slow) && slowSeen++ % slowSample > 0)) {
      count["left out"]++;
      continue;
    }
    // A raw test is about the very start of its file.
    const code = needs.includes("raw") ? text : text.slice(before.length);
    const asScript = await attempt(code, head, false);
    const asGlobalCode = asScript === undefined ? undefined : await attempt(code, head, true);
    const outcome =
      asScript === undefined ? "as a script" : asGlobalCode === undefined ? "only as global code" : "failed";
    count[outcome]++;
    if (asScript !== undefined)
      console.log(`${outcome}\t${path}\t${JSON.stringify(asGlobalCode ?? asScript).slice(0, 160)}`);
  }
}
console.table(counts);
await sandbox.close();
