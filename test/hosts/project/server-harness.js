// The harness on a host that has threads and files.
import { mcp, quickjs, scheme, serve, snippets, sqliteJournal, starlark, store, createSandbox, tools } from "tercet";
import { python } from "tercet/python";
import { postgresJournal } from "tercet/temporal";
import { answer } from "./harness.js";

// Next.js would only log it.
process.on("unhandledRejection", (error) => (console.error(error), process.exit(1)));

const runtimes = { js: quickjs, python, scheme, starlark };

export async function answerOnServer({ language = "js", isolation, directory, database, program, ...request }) {
  const journal = database ? postgresJournal(database) : sqliteJournal(directory);
  const options = { runtime: runtimes[language](), isolation, journal };
  if (program === undefined) return answer(request, options);
  // The parts that load on first use: a gateway, MCP clients of it and of a program, and the store and snippets on disk.
  const inner = await createSandbox({ runtime: quickjs(), bindings: [tools({ ping: { execute: () => "pong" } })] });
  const gateway = await serve(inner, { http: { port: 0 }, passthrough: true });
  try {
    const bindings = [
      mcp({ gateway: { url: gateway.url }, program }),
      store({ directory }),
      snippets({ path: `${directory}/snippets.json` }),
    ];
    return await answer(request, { ...options, bindings });
  } finally {
    await gateway.close();
    await inner.close();
  }
}
