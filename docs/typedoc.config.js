// The API reference: one module for each path that users import, read from the declarations of the last build.
import { join } from "node:path";
import { manifestOf, root } from "../scripts/workspace.js";

const entries = Object.entries(manifestOf(".").exports).map(([path, { types }]) => ({
  name: `tercet${path.slice(1)}`,
  file: join(root, types),
}));

/** Without this, a module is named after its file in `dist/`. */
function nameModules({ converter }) {
  converter.on("createDeclaration", (context, reflection) => {
    const file = context.getSymbolFromReflection(reflection)?.valueDeclaration?.fileName;
    reflection.name = entries.find((entry) => file !== undefined && entry.file === join(file))?.name ?? reflection.name;
  });
}

export default {
  name: "Tercet",
  entryPoints: entries.map(({ file }) => file),
  tsconfig: "tsconfig.json",
  // The defaults of many options are on types that an exported one is made from.
  plugin: ["typedoc-plugin-missing-exports", nameModules],
  excludeExternals: true,
  out: "api",
  readme: "none",
  disableSources: true,
  treatWarningsAsErrors: true,
};
