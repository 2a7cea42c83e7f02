// An MCP server written against the wire, so that it can misbehave. `habits` picks how.
const object = { type: "object" };
const text = (value) => JSON.stringify({ content: [{ type: "text", text: value }] });

/** Returns the function that takes one message as text. `announce` sends outside of any request. */
export function unruly(habits, announce, die) {
  const names = ["reply", "raw", "hang", "slow", "die", "login", "seen", "pid", "refuse", "leak", "verbatim"];
  const seen = [];
  let failingLists = 0;
  const has = (habit) => habits.includes(habit);

  function list(cursor) {
    const tool = (name) => ({ name, inputSchema: object });
    if (has("stuck")) return { tools: [tool("a")], nextCursor: "k" };
    if (has("pages")) {
      const [name, nextCursor] = cursor === undefined ? ["a", ""] : cursor === "" ? ["b", "last"] : ["c"];
      return { tools: [tool(name)], nextCursor };
    }
    const tools = [...names.map(tool), { ...tool("look"), annotations: { readOnlyHint: true } }];
    if (has("bad-schema")) {
      tools[0].outputSchema = { type: "object", properties: { a: { $ref: "#/$defs/Gone" } } };
      tools.push({ name: "odd", inputSchema: "none", description: 7 }, { title: "nameless" });
    }
    if (has("typed")) tools[0].outputSchema = { ...object, properties: { n: { type: "integer" } }, required: ["n"] };
    if (has("app"))
      tools.push(
        { ...tool("poll"), _meta: { ui: { visibility: ["app"] } } },
        { ...tool("show"), _meta: { ui: { visibility: ["app", "model"] } } },
      );
    return { tools, nextCursor: has("empty-cursor") ? "" : null };
  }

  return async (line, send) => {
    const { id, method, params = {} } = JSON.parse(line);
    const result = (json) => send(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${json}}`);
    const error = (code, message) => send(JSON.stringify({ jsonrpc: "2.0", id, error: { code, message } }));
    seen.push(params.name ?? method);
    if (id === undefined || has("mute")) return;
    if (method === "initialize" && has("nulls")) {
      const capabilities = { tools: { listChanged: null }, prompts: null };
      return result(
        JSON.stringify({ protocolVersion: "2025-06-18", capabilities, serverInfo: {}, instructions: null }),
      );
    }
    if (method === "resources/list" && has("slow-resources")) return;
    if (method === "initialize") {
      const capabilities = { tools: { listChanged: true }, resources: {} };
      return result(
        JSON.stringify({ protocolVersion: "2025-06-18", capabilities, serverInfo: { name: "u", version: "1" } }),
      );
    }
    if (method === "tools/list") {
      if (failingLists === Infinity) return;
      return failingLists-- > 0 ? error(-32603, "try later") : result(JSON.stringify(list(params.cursor)));
    }
    if (method !== "tools/call") return error(-32601, "Method not found");
    const args = params.arguments;
    switch (params.name) {
      case "reply":
        return result(args.json);
      case "verbatim":
        return send(args.text.replaceAll("ID", id));
      case "raw":
        return result(text(`got ${line}`));
      case "hang":
        return;
      case "slow":
        for (let progress = 1; progress <= args.steps; progress++) {
          await new Promise((resolve) => setTimeout(resolve, 50));
          const update = { progressToken: params._meta.progressToken, progress, total: args.steps };
          send(JSON.stringify({ jsonrpc: "2.0", method: "notifications/progress", params: update }));
        }
        return result(text("finished"));
      case "die":
        return die();
      case "login":
        names.push("export");
        failingLists = args.hangLists ? Infinity : (args.failingLists ?? 0);
        if (!args.silently) announce('{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}');
        return result(text("welcome"));
      case "seen":
        return result(text(JSON.stringify(seen)));
      case "pid":
        return result(text(String(process.pid)));
      case "refuse":
        return error(-32000, args.message);
      case "leak":
        return result(
          JSON.stringify({ isError: true, content: [{ type: "text", text: `bad key ${process.env.KEY}` }] }),
        );
      default:
        return result(text(`called ${params.name}`));
    }
  };
}
