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

/** In the narrow layout, a bar's name and figures stand above it. `lift` is by how much. */
const layouts = {
  wide: { width: 760, left: 160, span: 470, rowHeight: 24, top: 56, lift: 0 },
  narrow: { width: 350, left: 20, span: 305, rowHeight: 40, top: 72, lift: 18 },
};
type Layout = typeof layouts.wide;

const x = ({ left, span }: Layout, rate: number): string => (left + rate * span).toFixed(1);

/** Squeezes a name that would be wider than `room`, at about 7 pixels a letter. */
const fitted = (text: string, room: number): string =>
  `${text.length * 7 > room ? ` textLength="${room}" lengthAdjust="spacingAndGlyphs"` : ""}>${escapeMarkup(text)}`;

function bar(cell: Cell, y: number, colour: string, layout: Layout): string {
  const { left, span, lift } = layout;
  const length = (rate: number) =>
    `x="${left}" y="${y - 8}" width="${(rate * span).toFixed(1)}" height="16" fill="${colour}"`;
  const whisker = `M${x(layout, cell.low)} ${y - 4}v8m0 -4H${x(layout, cell.high)}m0 -4v8`;
  const [line, end] = [`y="${y + 4 - lift}"`, ' text-anchor="end"'];
  const [name, figures] =
    lift === 0
      ? [`x="${left - 10}" ${line}${end}`, `x="${left + span + 14}" ${line}`]
      : [`x="${left}" ${line}`, `x="${left + span}" ${line}${end}`];
  return [
    `<g><title>${escapeMarkup(`${cell.model}, ${armLabel(cell)}: ${withInterval(cell)}`)}</title>`,
    `<text ${name}${fitted(armLabel(cell), 146)}</text>`,
    `<rect ${length(cell.rate)} opacity="0.4"/><rect ${length(cell.firstTry.rate)}/>`,
    `<path d="${whisker}" stroke="#1f2328" fill="none"/>`,
    `<text ${figures}>${percent(cell.rate)} <tspan fill="#59636e">${cell.passed}/${cell.total}</tspan></text></g>`,
  ].join("");
}

/** Success in each arm, with intervals. It has its own background, so it reads on light and dark pages. */
export function toSvg({ cells }: Pick<Summary, "cells">, size: keyof typeof layouts = "wide"): string {
  const layout = layouts[size];
  const { width, rowHeight, top } = layout;
  const rows: string[] = [];
  const arms = [...new Set(cells.map(({ arm }) => arm))];
  const measured = cells.filter(({ total }) => total > 0);
  let y = top;
  for (const [model, own] of groupBy(measured, (cell) => cell.model)) {
    rows.push(`<text x="16" y="${(y += 24) - 4}" font-weight="600"${fitted(model, width - 32)}</text>`);
    for (const cell of own) {
      rows.push(bar(cell, (y += rowHeight) - 8, colours[arms.indexOf(cell.arm) % colours.length]!, layout));
    }
    y += 8;
  }
  const grid = [0, 0.25, 0.5, 0.75, 1].map(
    (rate) =>
      `<path d="M${x(layout, rate)} ${top}V${y}" stroke="#d8dee4"/><text x="${x(layout, rate)}" y="${y + 16}" text-anchor="middle" fill="#59636e">${rate * 100}%</text>`,
  );
  const key = ["Solid: at the first try. Pale: after repair.", "Line: 95% interval of the whole bar."];
  const height = y + 30;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="Tasks passed, by model and arm" width="${width}" height="${height}"`,
    ` viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">`,
    `<rect width="${width}" height="${height}" rx="6" fill="#fff"/>`,
    `<text x="16" y="24" font-size="15" font-weight="600">Tasks passed</text>`,
    ...(size === "wide" ? [key.join(" ")] : key).map(
      (text, index) => `<text x="16" y="${43 + 16 * index}" fill="#59636e">${text}</text>`,
    ),
    ...grid,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
