import { fieldsOf, listOf } from "../../fields.js";
import { type Adapter, isFunction, parsedBy } from "../adapter.js";

/** Text alone is one string. An image is put as MCP does, so that the script gets a handle. */
function valueOf(content: unknown): unknown {
  const blocks = listOf(content).map(fieldsOf);
  if (blocks.length === 0) return content;
  if (blocks.every(({ type }) => type === "text")) return blocks.map(({ text }) => text).join("\n");
  return listOf(content).map((block) => {
    const { type, data, media_type: mimeType } = fieldsOf(fieldsOf(block).source);
    return fieldsOf(block).type === "image" && type === "base64" ? { type: "image", data, mimeType } : block;
  });
}

/** What `betaTool` and `betaZodTool` of Anthropic's SDK make. */
export const anthropicTool: Adapter = (tool) => {
  if (!isFunction(tool.run) || !isFunction(tool.parse)) return undefined;
  const [run, parse] = [tool.run.bind(tool), tool.parse.bind(tool)];
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: tool.input_schema,
    examples: listOf(tool.input_examples),
    parsesItself: true,
    flagArguments: async (args, caller) => [await parsedBy(() => parse(args)), caller],
    async execute(input, { signal, idempotencyKey: id }) {
      const toolUse = { type: "tool_use", id, name: tool.name, input };
      return valueOf(await run(await parsedBy(() => parse(input)), { toolUse, toolUseBlock: toolUse, signal }));
    },
    refused: {
      [`the type ${tool.type}`]: !tool.input_schema && "only Anthropic's models know its schema",
      allowed_callers:
        tool.allowed_callers &&
        listOf(tool.allowed_callers).every((caller) => caller === "direct") &&
        "it forbids calls from code",
    },
  };
};
