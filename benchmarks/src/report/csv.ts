import { stringify } from "csv-stringify/sync";
import { promptOf, type Results } from "../records/records.js";

/** One row for each case. Text that a spreadsheet would take for a formula gets a leading apostrophe. */
export function toCsv({ cases }: Pick<Results, "cases">): string {
  const rows = cases.map((record) => ({
    ...record,
    tokens_in: record.tokens.input,
    tokens_out: record.tokens.output,
    first_try: record.firstTry,
    repairs: record.repairs.join(" "),
    prompt: promptOf(record),
    answer: record.evidence.answer,
    wrong_writes: record.wrongWrites,
  }));
  const columns =
    "model arm assisted tier family variant trial passed first_try failure reason turns tokens_in tokens_out ms retries repairs prompt answer wrong_writes steps";
  return stringify(rows, {
    header: true,
    bom: true,
    columns: columns.split(" "),
    escape_formulas: true,
    // Where lists are split at semicolons, a bare one would start a new cell.
    quoted_match: /[;\t\r]/,
    cast: { boolean: String },
  });
}
