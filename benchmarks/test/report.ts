import { join } from "node:path";
import { writeReports } from "../src/index.js";
import { record, resultsOf } from "./records.js";
import { folderWith } from "./support.js";

export const markup = `</script><img src=x onerror="document.title='ran'"><!-- &amp; | *x*`;

export const results = resultsOf([
  ...Array.from({ length: 60 }, (_, variant) => record({ variant, passed: variant < 45 })),
  ...Array.from({ length: 4 }, (_, variant) => record({ variant, family: "g", tier: "chain", passed: variant < 1 })),
  record({
    model: markup,
    family: markup,
    tier: markup,
    passed: false,
    failure: "syntax",
    reason: markup,
    repairs: [markup],
    evidence: { answer: "=1+1", calls: [], changes: {} },
    transcript: [
      { role: "user", content: 'A "task", with;\nlines' },
      { role: "assistant", content: markup, reasoning: "A thought" },
    ],
  }),
]);

export async function written(given = results) {
  const folder = folderWith();
  await writeReports(folder, given);
  return (name: string) => join(folder, name);
}
