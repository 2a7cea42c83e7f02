import { groupBy } from "../lists.js";
import type { Cell, Summary } from "../stats/summary.js";
import { percent } from "./tables.js";

const both = new Intl.ListFormat("en-GB");

function adviceFor(cells: readonly Cell[], { differences }: Summary): string {
  const [best, ...others] = cells.toSorted((a, b) => b.rate - a.rate) as [Cell, ...Cell[]];
  const score = `passed ${percent(best.rate)} of its tasks (95% interval: ${percent(best.low)} to ${percent(best.high)})`;
  if (others.length === 0) return `Only ${best.arm} was run, so there is nothing to choose from. It ${score}.`;
  if (best.passed === 0) return "No arm passed a task, so there is nothing to choose from.";
  const loses = ({ arm }: Cell) =>
    differences.some(({ model, a, b, clear, difference }) => {
      const [winner, loser] = difference > 0 ? [a, b] : [b, a];
      return clear && model === best.model && winner === best.arm && loser === arm;
    });
  const [worse, close] = [others.filter(loses), others.filter((cell) => !loses(cell))].map((list) =>
    both.format(list.map(({ arm }) => arm)),
  );
  if (!close) return `Use ${best.arm}. It ${score}, clearly more than ${worse}.`;
  const doubt = `this run cannot tell it from ${close}`;
  return worse
    ? `Use ${best.arm}. It ${score}, clearly more than ${worse}, but ${doubt}.`
    : `No arm is clearly best. Try ${best.arm} first: it ${score}, but ${doubt}.`;
}

/** For each model, which arm to use and how sure that is. */
export function advice(summary: Summary): [model: string, text: string][] {
  const measured = summary.cells.filter(({ assisted, total }) => assisted && total > 0);
  return [...groupBy(measured, ({ model }) => model)].map(([model, cells]) => [model, adviceFor(cells, summary)]);
}
