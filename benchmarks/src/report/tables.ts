import { type Failure, failureClasses } from "../grade/grade.js";
import { groupBy } from "../lists.js";
import { armLabel, type Cell, type Difference, type Rate, type Summary, tiersOf } from "../stats/summary.js";

/** The first `labels` columns hold words, and the rest figures. */
export type Table = { title: string; head: string[]; labels: number; rows: string[][] };

export const percent = (rate: number): string => `${(rate * 100).toFixed(1)}%`;
const points = (difference: number): string => `${difference > 0 ? "+" : ""}${(difference * 100).toFixed(1)}`;

export const withInterval = ({ total, rate, low, high }: Rate): string =>
  total === 0 ? "-" : `${percent(rate)} (${(low * 100).toFixed(1)} to ${(high * 100).toFixed(1)})`;

const orUnknown = (figure: number | null): string => figure?.toFixed(0) ?? "unknown";

export function successTable(cells: readonly Cell[]): Table {
  const k = Math.min(...cells.map(({ passHatK }) => passHatK.length));
  const columns: [head: string, value: (cell: Cell) => string, shown?: boolean][] = [
    ["Model", (cell) => cell.model],
    ["Arm", armLabel],
    ["Passed", (cell) => `${cell.passed}/${cell.total}`],
    ["After repair (95% interval)", withInterval],
    ["First try", (cell) => withInterval(cell.firstTry)],
    [`pass^${k}`, (cell) => percent(cell.passHatK[k - 1]!), k > 1 && cells.length > 0],
    ["Wrong writes", (cell) => orUnknown(cell.wrongWrites)],
    ["Tokens in", (cell) => orUnknown(cell.tokensIn)],
    ["Tokens out", (cell) => orUnknown(cell.tokensOut)],
    ["Model calls", (cell) => cell.turns.toFixed(1)],
    ["Seconds", (cell) => cell.seconds.toFixed(1)],
    ["Faults", (cell) => String(cell.faults), cells.some(({ faults }) => faults > 0)],
  ];
  const shown = columns.filter(([, , show = true]) => show);
  const rows = cells.map((cell) => shown.map(([, value]) => value(cell)));
  return { title: "Success", head: shown.map(([head]) => head), labels: 2, rows };
}

function differenceTable(title: string, differences: readonly Difference[], withFailures = false): Table {
  const failures = ({ failedA, failedB }: Difference) =>
    `${failedA} against ${failedB}${failedB === 0 ? "" : ` (${points((failedA - failedB) / failedB)}%)`}`;
  return {
    title,
    head: [
      "Model",
      "Pair",
      "Verdict",
      "Points (95% interval)",
      "p",
      "Pairs",
      "Families",
      ...(withFailures ? ["Failures"] : []),
    ],
    labels: 3,
    rows: differences.map((each) => [
      each.model,
      `${each.a} − ${each.b}`,
      each.caveat ? `${each.verdict}: ${each.caveat}` : each.verdict,
      // One family cannot be resampled.
      `${points(each.difference)} (${each.families < 2 ? "-" : `${points(each.low)} to ${points(each.high)}`})`,
      each.p < 0.001 ? "<0.001" : each.p.toFixed(3),
      String(each.pairs),
      String(each.families),
      ...(withFailures ? [failures(each)] : []),
    ]),
  };
}

export const tiersIn = (cells: readonly Cell[]): string[] =>
  tiersOf(cells.flatMap((cell) => Object.keys(cell.tiers).map((tier) => ({ tier }))));

function gridOf(
  title: string,
  cells: readonly Cell[],
  columns: readonly string[],
  value: (cell: Cell, index: number) => string,
): Table {
  const rows = cells.map((cell) => [cell.model, armLabel(cell), ...columns.map((_, index) => value(cell, index))]);
  return { title, head: ["Model", "Arm", ...columns], labels: 2, rows: columns.length === 0 ? [] : rows };
}

export function tierTable(cells: readonly Cell[]): Table {
  const tiers = tiersIn(cells);
  return gridOf("By tier", cells, tiers, (cell, index) => {
    const rate = cell.tiers[tiers[index]!];
    return rate ? `${rate.passed}/${rate.total}` : "-";
  });
}

export const failuresIn = (cells: readonly Cell[]): Failure[] =>
  (Object.keys(failureClasses) as Failure[]).filter((failure) => cells.some((cell) => cell.failures[failure]));

export function failureTable(cells: readonly Cell[]): Table {
  const failures = failuresIn(cells);
  const words = failures.map((failure) => failureClasses[failure]);
  return gridOf("Failures", cells, words, (cell, index) => String(cell.failures[failures[index]!] ?? 0));
}

export const comparisonTables = ({ differences, ablation }: Summary): [Table, Table] => [
  differenceTable("Paired differences", differences),
  differenceTable("Repairs and hints, on against off", ablation, true),
];

/** A sentence for each model whose results lack some of its shards, and for each that was not sampled as it was asked. */
export function warningsOf({ missingShards, cells }: Summary): string[] {
  const incomplete = [...groupBy(missingShards, ({ model }) => model)].map(([model, shards]) => {
    const names = shards.map(({ index, count }) => `${index}/${count}`).join(", ");
    return `Incomplete: the results of ${model} lack ${shards.length === 1 ? "shard" : "shards"} ${names}.`;
  });
  const refused = [...groupBy(cells, ({ model }) => model)].flatMap(([model, own]) => {
    const names = [...new Set(own.flatMap(({ unsupported = [] }) => unsupported))].join(", ");
    return names ? `${model} ran without these options, which it refused: ${names}.` : [];
  });
  return [...incomplete, ...refused];
}

function tablesOf(summary: Summary): Table[] {
  const { cells } = summary;
  return [successTable(cells), tierTable(cells), failureTable(cells), ...comparisonTables(summary)].filter(
    ({ rows }) => rows.length > 0,
  );
}

function aligned({ title, head, labels, rows }: Table): string {
  const widths = head.map((word, column) => Math.max(word.length, ...rows.map((row) => row[column]!.length)));
  const line = (row: string[]) =>
    row
      .map((text, column) => (column < labels ? text.padEnd(widths[column]!) : text.padStart(widths[column]!)))
      .join("  ")
      .trimEnd();
  return [title, line(head), ...rows.map(line)].join("\n");
}

/** Aligned tables for a terminal. */
export function toText(subject: Summary | readonly Difference[]): string {
  const tables = "cells" in subject ? tablesOf(subject) : [differenceTable("Second run against first", subject, true)];
  return `${[...tables.map(aligned), ...("cells" in subject ? warningsOf(subject) : [])].join("\n\n")}\n`;
}

/** The same tables for a README. Names stay text. */
export function toMarkdown(summary: Summary): string {
  const escape = (text: string) => text.replace(/[\\`*_[\]<>|&~]/g, "\\$&").replace(/\s+/g, " ");
  const line = (row: string[]) => `| ${row.map(escape).join(" | ")} |`;
  const render = ({ title, head, labels, rows }: Table) => {
    const rule = `|${head.map((_, column) => (column < labels ? "---" : "--:")).join("|")}|`;
    return [`### ${title}`, "", line(head), rule, ...rows.map(line)].join("\n");
  };
  return `${[...warningsOf(summary).map(escape), ...tablesOf(summary).map(render)].join("\n\n")}\n`;
}
