// Writes the repository's URL into every published manifest. Usage: npm run repository -- URL
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { manifestOf, published, root } from "./workspace.js";

const url = process.argv[2];
if (!URL.canParse(url)) {
  console.error("Give the repository's URL, as in: npm run repository -- git+https://HOST/OWNER/tercet.git");
  process.exit(2);
}
for (const folder of [".", ...published]) {
  const repository = { type: "git", url, directory: folder === "." ? undefined : folder };
  const manifest = { ...manifestOf(folder), repository };
  writeFileSync(join(root, folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}
