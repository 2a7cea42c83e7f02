// A script is a list of steps. This file numbers them, edits them, and writes them as JavaScript.

/** Gives each step an id. It is passed to the step's writes, so they can be recognised when an edit rewords them. */
export function numbered(steps, ids) {
  return steps.map((step) => ({ ...step, id: ids.next++, ...(step.body && { body: numbered(step.body, ids) }) }));
}

const flat = (steps) => steps.flatMap((step) => [step, ...flat(step.body ?? [])]);
const isGroup = ({ kind }) => kind === "loop" || kind === "batch";

/** The tools that a step writes with, once for each of its keys. */
const writesOf = (step) => (isGroup(step) ? { pair: ["put", "append"], update: ["put"] }[step.each] : undefined);

/** How often one pass through the script can make this write. */
export function timesAsked(steps, { tool, args }) {
  return flat(steps).filter((step) => {
    if (tool === "lock" || tool === "unlock") return step.kind === "locked";
    if (tool === "clear") return step.kind === "clear";
    const tools = writesOf(step) ?? [step.kind === "update" ? "put" : (step.each ?? step.kind)];
    return String(step.id) === String(args.step) && tools.includes(tool);
  }).length;
}

/** Takes out the first mistake, as a model does after a failure. */
function mend(steps) {
  const step = flat(steps).find(({ kind, bad }) => kind === "throw" || bad !== undefined);
  if (step?.kind === "throw") step.kind = "nothing";
  else if (step) step.bad = undefined;
}

const at = (list, index) => list[index % list.length];

const edits = {
  same() {},
  mend,
  insert: (steps, { index, step }) => steps.splice(index % (steps.length + 1), 0, step),
  append: (steps, { step }) => steps.push(step),
  remove: (steps, { index }) => steps.splice(index % steps.length, 1),
  duplicate: (steps, { index }) => steps.push(structuredClone(at(steps, index))),
  move: (steps, { index }) => steps.unshift(...steps.splice(index % steps.length, 1)),
  reword: (steps, { index }) => (at(flat(steps), index).reworded = true),
  /** Keeps one item of the first loop or batch. */
  narrow(steps, { index }) {
    const group = flat(steps).find(isGroup);
    if (group) group.keys = [at(group.keys, index)];
  },
};

export const editKinds = Object.keys(edits);

export function edited(steps, edit, ids) {
  const copy = structuredClone(steps);
  edits[edit.kind](copy, { ...edit, step: edit.step && numbered([edit.step], ids)[0] });
  if (edit.mends) mend(copy);
  return copy.length > 0 ? copy : [{ kind: "nothing" }];
}

const quote = JSON.stringify;
const indent = (lines) => lines.map((line) => `  ${line}`);
const tried = (lines) => ["try {", ...indent(lines), "} catch {}"];

/** The calls of one step for one key. `key` and `label` are expressions. */
function callLines(step, kind, key, label) {
  const good = quote(`${step.reworded ? "w" : "v"}${step.id}`);
  const spoilt = isGroup(step) ? `${key} === ${quote(step.bad)} ? "bad" : ${good}` : '"bad"';
  const value = step.bad === undefined ? good : spoilt;
  const call = (tool, args) => `await see(${label} + "${tool}", tools.db.${tool}(${args}))`;
  const write = (tool, text = value) => `${call(tool, `{ step: ${step.id}, key: ${key}, value: ${text} }`)};`;
  if (kind === "clear") return [`${call("clear", "{}")};`];
  if (kind === "get") return [`${call("get", `{ key: ${key} }`)};`];
  if (kind === "pair") return [write("put"), write("append")];
  if (kind !== "update") return [write(kind)];
  return [
    "{",
    ...indent([`const { found } = ${call("get", `{ key: ${key} }`)};`, write("put", `found + (${value})`)]),
    "}",
  ];
}

function stepLines(step, place) {
  const { kind, id, caught } = step;
  if (kind === "nothing") return [];
  if (kind === "throw") return ['if (seen) throw new Error("a mistake");'];
  if (kind === "sleep") return ["await sleep(1);"];
  if (kind === "remember") return [`store("list", [...(load("list") ?? []), "s${id}"]);`];
  if (kind === "locked") {
    const call = (tool) => `await see("${place}${tool}", tools.db.${tool}({}));`;
    return [call("lock"), "try {", ...indent(linesOf(step.body, place)), "} finally {", `  ${call("unlock")}`, "}"];
  }
  if (!isGroup(step)) {
    const lines = callLines(step, kind, quote(step.key), quote(place));
    return caught ? tried(lines) : lines;
  }
  const item = callLines(step, step.each, "key", `"${place}" + key`);
  if (kind === "loop") return [`for (const key of ${quote(step.keys)}) {`, ...indent(caught ? tried(item) : item), "}"];
  const all = `await Promise.${caught ? "allSettled" : "all"}`;
  if (!step.unrolled) return [`${all}(${quote(step.keys)}.map(async (key) => {`, ...indent(item), "}));"];
  const items = step.keys.flatMap((key) => ["(async (key) => {", ...indent(item), `})(${quote(key)}),`]);
  return [`${all}([`, ...indent(items), "]);"];
}

const linesOf = (steps, place) => steps.flatMap((step, index) => stepLines(step, `${place}${index}.`));

/** The script less its first two lines. Each call passes through `see(label, call)`, under a label of its own. */
export const bodyOf = (steps) => linesOf(steps, "").join("\n");

/** The script returns what each of its calls gave it. */
export function sourceOf(steps) {
  return `const seen = {};
const see = async (label, call) => { try { return (seen[label] = await call); } catch (error) { seen[label] = "failed"; throw error; } };
${bodyOf(steps)}
return seen;`;
}
