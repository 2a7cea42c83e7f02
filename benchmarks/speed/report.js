// The figures of one run as Markdown, and their places in the manual.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { cases } from "./cases.js";
import { lead } from "./targets.js";

export const machine = `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`;

const figure = (value) =>
  Number.isFinite(value) ? Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 4 }) : "–";

export function markdown([head, ...rows]) {
  const line = (row) => `| ${row.map((cell) => (typeof cell === "string" ? cell : figure(cell))).join(" | ")} |`;
  return [line(head), `|---|${"--:|".repeat(head.length - 1)}`, ...rows.map(line)].join("\n");
}

/** A row for each contender, and a column for each case. */
export function fullTable(results, contenders) {
  const names = Object.keys(results);
  const rows = contenders.map((contender) => [contender, ...names.map((name) => results[name][contender]?.value)]);
  const leads = ["worker", "inline"].map((mode) => [
    `**js ${mode}, times better than its best peer**`,
    ...names.map((name) => lead(results, name, mode) ** (cases[name].kind === "throughput" ? -1 : 1)),
  ]);
  return markdown([["", ...names.map((name) => cases[name].title)], ...rows, ...leads]);
}

export function shortTable(results) {
  const columns = { "js worker": "Tercet", "pi worker": "Pi's codemode", "run worker": "Vercel's `run`" };
  const row = (name) => [cases[name].title, ...Object.keys(columns).map((each) => results[name][each]?.value)];
  return markdown([["", ...Object.values(columns)], ...Object.keys(results).map(row)]);
}

/** Prints tables under the machine's name. With `write`, they also replace the part `name` of the page on performance. */
export function show(name, tables, write) {
  const text = [`On ${machine}:`, ...tables].join("\n\n");
  console.log(text);
  if (write) publish("docs/performance.md", name, text);
}

/** Replaces what a page has between `<!-- bench NAME -->` and `<!-- /bench -->`. */
export function publish(page, name, text) {
  const file = new URL(`../../${page}`, import.meta.url);
  const [before, place] = [
    readFileSync(file, "utf8"),
    new RegExp(`(?<=<!-- bench ${name} -->)[^]*?(?=<!-- /bench -->)`),
  ];
  if (!place.test(before))
    throw new Error(`${page} has no <!-- bench ${name} --> and <!-- /bench --> to write between`);
  writeFileSync(file, before.replace(place, `\n${text}\n`));
}
