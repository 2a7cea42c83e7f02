// A text area with line numbers. Tab is left alone, so that the keyboard can always leave it.
import { $, element } from "./elements.js";

const [area, gutter] = [$("#source"), $("#gutter")];

/** @param {(number | undefined)[]} [faultLines] */
function number(faultLines = []) {
  const numbers = new DocumentFragment();
  const count = area.value.split("\n").length;
  for (let line = 1; line <= count; line++) {
    const className = faultLines.includes(line) ? "fault" : "";
    numbers.append(element("div", { className }, line));
  }
  gutter.replaceChildren(numbers);
  gutter.scrollTop = area.scrollTop;
}

area.addEventListener("input", () => number());
area.addEventListener("scroll", () => (gutter.scrollTop = area.scrollTop));

export const editor = {
  get text() {
    return area.value;
  },
  set text(text) {
    area.value = text;
    number();
  },
  mark: number,
  /** @param {number} line Counts from 1. */
  select(line) {
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.scrollTop = (line - 3) * Number.parseFloat(getComputedStyle(area).lineHeight);
  },
};
