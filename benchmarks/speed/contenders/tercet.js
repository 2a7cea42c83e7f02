import { everyLanguage as languages } from "../languages.js";

/** Default settings throughout: the journal, the check before each run, and validation are all on. */
export async function contender({ language, isolation }) {
  const [{ createSandbox }, { tools }, runtime] = await Promise.all([
    import("@tercet/core"),
    import("@tercet/bindings"),
    languages[language].load(),
  ]);
  const inputSchema = { type: "object", properties: { i: { type: "integer" } }, required: ["i"] };
  return {
    extension: languages[language].extension,
    maxWaiting: 1_000,
    media: {
      prepare: (bytes) => bytes,
      give: (bytes, { blobs }) => blobs.put(bytes, "image/png"),
      size: (blob) => blob.size,
    },
    async open(functions) {
      const definitions = Object.entries(functions).map(([name, execute]) => [
        name,
        name === "next" ? { inputSchema, execute } : { execute },
      ]);
      const sandbox = await createSandbox({ runtime, isolation, bindings: [tools(Object.fromEntries(definitions))] });
      return {
        async run(source) {
          const result = await sandbox.run(source);
          return result.status === "done" ? result.value : result.report;
        },
        close: () => sandbox.close(),
      };
    },
  };
}
