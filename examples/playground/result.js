// Shows a run's result. What a script wrote or gave enters the page only as text.
import { toJson } from "@tercet/core";
import { editor } from "./editor.js";
import { $, element } from "./elements.js";
import { changesCall, effectOf } from "./repairs.js";

/** @typedef {import("@tercet/core").RunEvidence["calls"][number]} Call */
/** @typedef {{ type: "image" | "audio", blob: import("@tercet/core").BlobHandle, url: string }} Medium */

/** A script may make 10,000 calls, and so many rows at once would slow the page. */
const rowsAtOnce = 200;
const maxCallsInRepair = 3;
const previewLength = 300;

/** @param {string} text @param {"done" | "failed" | "cancelled"} [className] */
export function showStatus(text, className) {
  Object.assign($("#status"), { textContent: text, className: className ?? "" });
}

export function clearResult() {
  for (const id of ["#notes", "#media", "#calls", "#count"]) $(id).replaceChildren();
  $("#more").hidden = true;
  $("#report").textContent = "None yet.";
  editor.mark([]);
}

/**
 * @param {import("@tercet/core").RunResult} result
 * @param {{ script: string, calls: Call[], media: Medium[] }} run
 */
export function showResult({ status, fault, faults = [], warnings, repairs, report }, { script, calls, media }) {
  const stopped = fault?.code === "aborted";
  const lines = script.split("\n");
  const repaired = Map.groupBy(
    repairs.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)),
    ({ line }) => line,
  );
  $("#notes").replaceChildren(
    ...(stopped ? [] : faults).map((found) => faultNote("fault", "Fault", found)),
    ...warnings.map((found) => faultNote("warning", "Warning", found)),
    ...Array.from(repaired, ([line, own]) => repairNote(own, line, lines[line - 1], calls)),
  );
  $("#media").replaceChildren(...media.map(figure));
  $("#report").textContent = report;
  $("#count").textContent = `${calls.length || "None"} made`;
  $("#more").onclick = () => addRows(calls).querySelector("summary").focus();
  addRows(calls);
  editor.mark(faults.map(({ line }) => line));
  if (stopped) showStatus("Stopped", "cancelled");
  else showStatus(fault ? `Failed: ${fault.code}` : "Done", status);
}

/** @param {string} className @param {number | undefined} line @param {...(Node | string)} children */
function note(className, line, ...children) {
  const jump = line ? element("button", { type: "button", onclick: () => editor.select(line) }, `Line ${line}`) : "";
  return element("li", { className }, jump, ...children);
}

/** @param {string} className @param {string} kind @param {import("@tercet/core").Fault} fault */
function faultNote(className, kind, { code, message, line }) {
  return note(className, line, element("strong", {}, `${kind}: ${code}`), element("p", {}, message));
}

/**
 * What was forgiven on one line: each repair's effect, the line as it was written, and the calls that it became.
 * @param {import("@tercet/core").Repair[]} repairs @param {number | undefined} line @param {string | undefined} written
 * @param {Call[]} calls
 */
function repairNote(repairs, line, written, calls) {
  const effects = repairs.map(({ name }) =>
    element("p", {}, element("strong", {}, `Forgiven: ${name}`), " ", effectOf(name)),
  );
  if (written === undefined) return note("repair", line, ...effects);
  const own = repairs.some(({ name }) => changesCall(name)) ? calls.filter((call) => call.line === line) : [];
  const made = [...new Set(own.map(({ path, args }) => `${path} ${preview(args)}`))].slice(0, maxCallsInRepair);
  const change = [["Written", written.trim()], ...(made.length > 0 ? [["Called", made.join("\n")]] : [])];
  return note("repair", line, ...effects, fields(change));
}

/** @param {string[][]} entries Each a label and its text. */
function fields(entries) {
  return element("dl", {}, ...entries.flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, text)]));
}

/** @param {import("@tercet/core").ValueMap} args */
function preview(args) {
  const text = toJson(args);
  return text.length > previewLength ? `${text.slice(0, previewLength)}…` : text;
}

/** @param {Medium} medium */
function figure({ type, blob, url: src }) {
  return element(
    "figure",
    {},
    type === "image"
      ? element("img", { src, alt: "An image that the script showed" })
      : element("audio", { src, controls: true }),
    element("figcaption", {}, `${blob.id} · ${blob.mediaType} · ${blob.size.toLocaleString("en")} bytes`),
  );
}

/** Lists the next calls, and gives the first of the new rows. @param {Call[]} calls */
function addRows(calls) {
  const listed = $("#calls").children.length;
  const rows = calls.slice(listed, listed + rowsAtOnce).map(row);
  $("#calls").append(...rows);
  $("#more").hidden = listed + rows.length === calls.length;
  return rows[0];
}

/** One line, which opens to the whole arguments and result. @param {Call} call */
function row({ line, path, args, status, result, error }) {
  const summary = element(
    "summary",
    {},
    element("span", { className: "line" }, line ? `line ${line}` : ""),
    element("span", { className: "tool" }, path),
    element("span", { className: "arguments" }, preview(args)),
    element("span", { className: `outcome ${status}` }, status),
  );
  const details = element("details", {}, summary);
  const open = () => {
    const outcome = error ? ["Error", `${error.code}: ${error.message}`] : ["Result", toJson(result, 2)];
    details.append(fields([["Arguments", toJson(args, 2)], ...(error || result !== undefined ? [outcome] : [])]));
  };
  details.addEventListener("toggle", open, { once: true });
  return details;
}
