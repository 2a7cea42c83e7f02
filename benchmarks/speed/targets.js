// The ratios that Tercet aims for, worked out from the figures of one run.
const jsPeers = { worker: ["pi worker", "run worker"], inline: ["pi inline"] };
const timesFaster = { cold: 1.5, empty: 50, sequential: 3, parallel: 5, rows: 3, image: 100 };
const withinOfJs = {
  early: { python: { cold: 4 } },
  hot: {
    starlark: { empty: 3, sequential: 1.5, rows: 1, fib: 4 },
    scheme: { empty: 3, sequential: 1.5, rows: 1, fib: 1.5 },
    python: { empty: 25, sequential: 2 },
  },
};

const valueIn = (results, name, contender) => results[name]?.[contender]?.value ?? NaN;

/** How many times faster JavaScript is than the best JavaScript peer in the same mode; NaN without all the figures. */
export function lead(results, name, mode) {
  return Math.min(...jsPeers[mode].map((peer) => valueIn(results, name, peer))) / valueIn(results, name, `js ${mode}`);
}

/** `results[case][contender]` has a `value`. Targets that the run has no figures for are left out. */
export function targets(table, results) {
  const rows = [];
  const at = (name, contender) => valueIn(results, name, contender);
  const atLeast = (target, measured, bound) =>
    rows.push({ target, measured, bound: `≥ ${bound}`, met: measured >= bound });
  const atMost = (target, measured, bound) =>
    rows.push({ target, measured, bound: `≤ ${bound}`, met: measured <= bound });
  for (const mode in jsPeers) {
    const ours = `js ${mode}`;
    for (const [name, ratio] of table === "early" ? Object.entries(timesFaster) : []) {
      atLeast(`${name}, ${mode}: times faster than the best JavaScript peer`, lead(results, name, mode), ratio);
    }
    atMost(`50,000 tools, ${mode}: ratio to one tool`, at("many", ours) / at("few", ours), 1.1);
    const { processMb, idleCpuPercent } = results.waiting?.[ours] ?? {};
    atMost(`1,000 waiting runs, ${mode}: MB of the whole process`, processMb, 400);
    atMost(`1,000 waiting runs, ${mode}: % of a core`, idleCpuPercent, 1);
    atMost(`waiting run, python ${mode}: MB`, at("waiting", `python ${mode}`), 3);
    for (const [language, bounds] of Object.entries(withinOfJs[table])) {
      for (const [name, bound] of Object.entries(bounds)) {
        atMost(`${name}, ${language} ${mode}: ratio to js`, at(name, `${language} ${mode}`) / at(name, ours), bound);
      }
    }
  }
  for (const name of table === "hot" ? ["sequential", "parallel"] : []) {
    atMost(`${name}, inline: ratio to Monty`, at(name, "js inline") / at(name, "monty"), 1.5);
  }
  return rows.filter(({ measured }) => Number.isFinite(measured));
}
