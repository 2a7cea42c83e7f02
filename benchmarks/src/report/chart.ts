import { groupBy } from "../lists.js";
import { armLabel, type Cell, type Summary } from "../stats/summary.js";
import { percent, withInterval } from "./tables.js";

/** Safe in the text and the quoted attributes of both HTML and XML, which forbids control characters. */
export const escapeMarkup = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(/(?![\t\n])\p{Cc}/gu, "\ufffd");

/** Okabe and Ito's colours, which stay apart for colour-blind readers. */
const colours = ["#e69f00", "#0072b2", "#cc79a7", "#009e73", "#56b4e9", "#d55e00", "#f0e442"];

const [width, left, span, rowHeight, top] = [760, 160, 470, 24, 56];
const x = (rate: number): string => (left + rate * span).toFixed(1);

function bar(cell: Cell, y: number, colour: string): string {
  const length = (rate: number) =>
    `x="${left}" y="${y - 8}" width="${(rate * span).toFixed(1)}" height="16" fill="${colour}"`;
  const whisker = `M${x(cell.low)} ${y - 4}v8m0 -4H${x(cell.high)}m0 -4v8`;
  return [
    `<g><title>${escapeMarkup(`${cell.model}, ${armLabel(cell)}: ${withInterval(cell)}`)}</title>`,
    `<text x="${left - 10}" y="${y + 4}" text-anchor="end">${escapeMarkup(armLabel(cell))}</text>`,
    `<rect ${length(cell.rate)} opacity="0.4"/><rect ${length(cell.firstTry.rate)}/>`,
    `<path d="${whisker}" stroke="#1f2328" fill="none"/>`,
    `<text x="${left + span + 14}" y="${y + 4}">${percent(cell.rate)} <tspan fill="#59636e">${cell.passed}/${cell.total}</tspan></text></g>`,
  ].join("");
}

/** Success in each arm, with intervals. It has its own background, so it reads on light and dark pages. */
export function toSvg({ cells }: Pick<Summary, "cells">): string {
  const rows: string[] = [];
  const arms = [...new Set(cells.map(({ arm }) => arm))];
  let y = top;
  for (const [model, own] of groupBy(
    cells.filter(({ total }) => total > 0),
    (cell) => cell.model,
  )) {
    rows.push(`<text x="16" y="${(y += rowHeight) - 4}" font-weight="600">${escapeMarkup(model)}</text>`);
    for (const cell of own)
      rows.push(bar(cell, (y += rowHeight) - 8, colours[arms.indexOf(cell.arm) % colours.length]!));
    y += 8;
  }
  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (rate) =>
      `<path d="M${x(rate)} ${top}V${y}" stroke="#d8dee4"/><text x="${x(rate)}" y="${y + 16}" text-anchor="middle" fill="#59636e">${rate * 100}%</text>`,
  );
  const height = y + 30;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="Tasks passed, by model and arm" width="${width}" height="${height}"`,
    ` viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">`,
    `<rect width="${width}" height="${height}" rx="6" fill="#fff"/>`,
    `<text x="16" y="24" font-size="15" font-weight="600">Tasks passed</text>`,
    `<text x="16" y="43" fill="#59636e">Solid: at the first try. Pale: after repair. Line: 95% interval of the whole bar.</text>`,
    ...grid,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
