import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { failureClasses } from "../grade/grade.js";
import type { CaseRecord, Results } from "../records/records.js";
import { armLabel, type Cell, type Summary, summarize, tiersOf } from "../stats/summary.js";
import { builtInTiers } from "../suite/tiers.js";
import { advice } from "./advice.js";
import { escapeMarkup as escape, toSvg } from "./chart.js";
import {
  comparisonTables,
  failuresIn,
  failureTable,
  warningsOf,
  successTable,
  type Table,
  tiersIn,
  tierTable,
  withInterval,
} from "./tables.js";

const asset = (name: string): string =>
  readFileSync(new URL(`../../assets/${name}`, import.meta.url), "utf8").replaceAll("\r\n", "\n");

const idOf = (title: string): string => title.toLowerCase().replace(/\W+/g, "-");

/** It takes the focus when the address names it. */
const heading = (title: string): string => `<h2 id="${idOf(title)}" tabindex="-1">${escape(title)}</h2>`;

type Section = { title: string; body: string };

/** `figure` gives the markup of a cell that is more than its text. */
function section(
  table: Table,
  remark: string,
  figure?: (row: number, column: number, text: string) => string | undefined,
): Section | undefined {
  if (table.rows.length === 0) return undefined;
  const align = (column: number) => (column < table.labels ? "" : ' class="figure"');
  const head = table.head.map((text, column) => `<th scope="col"${align(column)}>${escape(text)}</th>`).join("");
  const rows = table.rows.map((row, index) => {
    const cells = row.map((text, column) => {
      const special = column >= table.labels ? figure?.(index, column - table.labels, text) : undefined;
      return `<td${align(column)} data-label="${escape(table.head[column]!)}">${special ?? escape(text)}</td>`;
    });
    return `<tr>${cells.join("")}</tr>`;
  });
  const body = `<div class="scroll"><table><thead><tr>${head}</tr></thead><tbody>${rows.join("\n")}</tbody></table></div>`;
  return { title: table.title, body: `<p>${remark}</p>${body}` };
}

/** A figure that links to the cases behind it. */
function link(cell: Cell, filter: object, shade: string, title: string, text: string): string {
  const address = new URLSearchParams({ model: cell.model, arm: armLabel(cell), ...filter });
  return `<a class="${shade}" title="${escape(title)}" href="#${escape(String(address))}">${escape(text)}</a>`;
}

const terms = (entries: readonly (readonly string[])[]): string =>
  `<dl>${entries.map(([term, text]) => `<dt>${escape(term!)}</dt><dd>${escape(text!)}</dd>`).join("")}</dl>`;

function opening(summary: Summary): string {
  const warnings = warningsOf(summary).map((text) => `<p class="bad-2">${escape(text)}</p>`);
  const unassisted = summary.cells.some(({ assisted }) => !assisted)
    ? " An <b>unassisted</b> arm runs without the sandbox's repairs and hints."
    : "";
  return `<section id="advice">${warnings.join("")}${terms(advice(summary))}</section>
<p>An <b>arm</b> is one way of using tools: a script in some language, or <b>json</b>, which is ordinary tool calls with no
script. Every arm gets the same tasks. A <b>tier</b> is a kind of task, a <b>family</b> is one task with its variants, and a
<b>case</b> is one try at a variant.${unassisted}</p>`;
}

function tierRemark(tiers: readonly string[]): string {
  const meanings = builtInTiers(tiers);
  const said = tiers.flatMap((tier) => (Object.hasOwn(meanings, tier) ? `<b>${tier}</b>: ${meanings[tier]}. ` : []));
  return `${said.length > 0 ? "What the model must do. " : ""}${said.join("")}Each figure links to its cases.`;
}

const step = (share: number): number => Math.ceil(share * 4);

/** Each arm's repairs, the commonest first. A table would be mostly zeros, since languages share few of them. */
function forgiven(cells: readonly Cell[]): Section | undefined {
  const rows = cells.flatMap((cell) => {
    const links = Object.entries(cell.repairs)
      .toSorted(([, a], [, b]) => b - a)
      .map(([repair, count]) => link(cell, { repair }, "good-0", "List these cases", `${repair}: ${count}`));
    return links.length === 0
      ? []
      : `<dt>${escape(`${cell.model}, ${armLabel(cell)}`)}</dt><dd>${links.join(" ")}</dd>`;
  });
  const remark = "The number of cases in which the sandbox made each repair by itself.";
  return rows.length === 0
    ? undefined
    : { title: "Forgiven mistakes", body: `<p>${remark}</p><dl>${rows.join("\n")}</dl>` };
}

function figures(summary: Summary): Section[] {
  const { cells } = summary;
  const [tiers, failures, [between, ablation]] = [tiersIn(cells), failuresIn(cells), comparisonTables(summary)];
  const success = successTable(cells);
  return [
    section(
      success,
      "First try is a pass with no failed script or call; after repair also counts the model's further tries. Where only one reply counts, as on BFCL, the two are the same. Intervals count each family as one observation. Wrong writes are the cases with a write that the task did not call for. Tokens, model calls and seconds are means for one case. Faults of the endpoint or the suite are in no rate.",
      (row, column, text) => {
        const [cell, head] = [cells[row]!, success.head[column + success.labels]];
        if (head === "Passed") return link(cell, { outcome: "any failure" }, "good-0", "List the failures", text);
        if (head !== "Wrong writes" || !cell.wrongWrites) return undefined;
        return link(cell, { outcome: "a wrong write" }, "bad-2", "List these cases", text);
      },
    ),
    section(
      between,
      "On the same tasks. A difference is clear if its interval leaves out 0 and p is below 0.05. The interval is bootstrapped by family, for that pair alone; p is stricter, since Holm's method corrects it for all the pairs here.",
    ),
    section(ablation, "The same tasks, with and without the sandbox's repairs and hints."),
    section(tierTable(cells), tierRemark(tiers), (row, column, text) => {
      const [cell, tier] = [cells[row]!, tiers[column]!];
      const rate = cell.tiers[tier];
      return rate && link(cell, { tier }, `good-${step(rate.rate)}`, withInterval(rate), text);
    }),
    section(failureTable(cells), "Each failed case has one class.", (row, column, text) => {
      const [cell, failure] = [cells[row]!, failures[column]!];
      const count = cell.failures[failure];
      const outcome = failureClasses[failure];
      return count
        ? link(cell, { outcome }, `bad-${step(count / cell.total)}`, `${count} of ${cell.total}`, text)
        : undefined;
    }),
    forgiven(cells),
  ].filter((each) => each !== undefined);
}

function setup({ suite, settings, models, arms }: Results): Section {
  const facts = (values: object) =>
    Object.entries(values)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
      .join(", ");
  const rows = [
    ["Suite", facts(suite)],
    ["Run", facts(settings)],
    ...arms.map(({ name, fingerprint, build }) => [`The ${name} arm`, facts({ prompts: fingerprint, build })]),
    ...models.map((model) => [model.name, facts({ ...model.settings, ...model.about })]),
  ];
  return { title: "Set-up", body: terms(rows) };
}

/** Its script fills it in. */
const caseBrowser: Section = {
  title: "Cases",
  body: `<div id="browser"><noscript>Transcripts need JavaScript.</noscript><div id="filters"></div><p id="count" role="status"></p>
<div id="list"></div><div id="across"></div><button id="more" hidden>Show more</button></div>`,
};

function contents(sections: readonly Section[]): string {
  const links = sections.map(({ title }) => `<a href="#${idOf(title)}">${escape(title)}</a>`);
  return `<nav aria-label="Contents">${links.join("")}<a href="#outcome=any+failure">Every failed case</a></nav>`;
}

/** By tier and task, with one task's arms next to each other. */
function inOrder({ cases }: Results, { cells }: Summary): CaseRecord[] {
  const tiers = tiersOf(cases);
  const place = ({ model, arm, assisted }: CaseRecord) =>
    cells.findIndex((cell) => cell.model === model && cell.arm === arm && cell.assisted === assisted);
  const names = new Intl.Collator("en", { numeric: true });
  return cases.toSorted(
    (a, b) =>
      tiers.indexOf(a.tier) - tiers.indexOf(b.tier) ||
      names.compare(a.family, b.family) ||
      a.variant - b.variant ||
      a.trial - b.trial ||
      place(a) - place(b),
  );
}

/** One page that needs nothing else. What models wrote reaches it only as data, which its script shows as text. */
export function toHtml(results: Results, summary: Summary = summarize(results)): string {
  const [script, style] = [asset("report.js"), asset("report.css")];
  const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const cases = inOrder(results, summary).map((record) => ({
    ...record,
    chosen: undefined,
    arm: armLabel(record),
    outcome: record.failure
      ? failureClasses[record.failure]
      : record.firstTry
        ? "passed at first try"
        : "passed after repair",
  }));
  const data = JSON.stringify({ cases, prefixes: results.prefixes }).replaceAll("<", "\\u003c");
  const title = escape(`Evaluation: ${results.suite.name}`);
  const sections = [...figures(summary), caseBrowser, setup(results)];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${style}</style>
</head>
<body>
<main>
<h1>${title}</h1>
${opening(summary)}
${contents(sections)}
<div class="chart wide">${toSvg(summary)}</div><div class="chart narrow">${toSvg(summary, "narrow")}</div>
${sections.map((each) => `<section>${heading(each.title)}${each.body}</section>`).join("\n")}
</main>
<script type="application/json" id="data">${data}</script>
<script type="module">${script}</script>
</body>
</html>
`;
}
