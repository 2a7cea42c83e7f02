const barLength = 30;

/** Shows a download on standard error: as a bar in a terminal, and otherwise as a line for each tenth. */
export function downloadBar(): (bytes: { done: number; total: number }) => void {
  let shown = -1;
  return ({ done, total }) => {
    const { stderr } = process;
    const share = total > 0 ? done / total : 0;
    const step = Math.floor(share * (stderr.isTTY ? 100 : 10));
    if (step === shown) return;
    shown = step;
    const bar = "#".repeat(Math.floor(share * barLength)).padEnd(barLength, "-");
    const line = `downloading the model [${bar}] ${Math.floor(share * 100)}% of ${Math.round(total / 1e6)} MB`;
    stderr.write(stderr.isTTY ? `\r${line}${share === 1 ? "\n" : ""}` : `${line}\n`);
  };
}
