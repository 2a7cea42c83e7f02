// Compiled by `types.spec.ts`, and never run: each adapter fits its framework's types with no cast.
import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { DynamicStructuredTool, tool as langchain } from "@langchain/core/tools";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { Agent as MastraAgent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { Agent, tool as agents } from "@openai/agents";
import * as ours from "@tercet/bindings";
import type { Scope } from "@tercet/core";
import * as ai7 from "ai";
import { createAgent } from "langchain";
import OpenAI from "openai";
import { zodResponsesFunction } from "openai/helpers/zod";
import { z } from "zod";
import { z as z3 } from "zod3";
import * as ai6 from "../../support/ai-sdk-6.js";

declare const scope: Scope;
const asking = { approval: true };

const execute = await ours.aiSdkTool(scope, asking);
const { staticToolResults } = await ai7.generateText({ model: "chat", prompt: "", tools: { execute } });
staticToolResults[0].output.status satisfies "done" | "failed" | "paused" | undefined;
await ai6.generateText({ model: "chat", prompt: "", tools: { execute } });

new Agent({ name: "clerk", tools: [agents(await ours.openaiAgentsTool(scope, asking))] });

const structured = new DynamicStructuredTool(await ours.langchainTool(scope, asking));
createAgent({ model: "chat", tools: [structured] });
new ToolNode([structured]);

const forMastra = { execute: createTool(await ours.mastraTool(scope, asking)) };
new MastraAgent({ id: "clerk", name: "clerk", instructions: "", model: "openai/chat", tools: forMastra });

const openai = new OpenAI();
const responses = await ours.openaiResponsesTool(scope);
const response = await openai.responses.create({ model: "chat", input: "", tools: [responses.definition] });
await openai.responses.create({ model: "chat", input: await responses.respond(response) });
const chat = await ours.openaiTool(scope);
const { choices } = await openai.chat.completions.create({ model: "chat", messages: [], tools: [chat.definition] });
await openai.chat.completions.create({ model: "chat", messages: await chat.respond(choices[0].message) });

const anthropic = new Anthropic();
const { definition, respond, runnable } = await ours.anthropicTool(scope);
const request = { model: "chat", max_tokens: 1, messages: [] };
const message = await anthropic.messages.create({ ...request, tools: [definition] });
await anthropic.messages.create({ ...request, messages: [{ role: "user", content: await respond(message) }] });
anthropic.beta.messages.toolRunner({ ...request, tools: [runnable] });

const [schema, name, description] = [z.object({ id: z.number() }), "find", "Finds."];
const found = {
  ai6: ai6.tool({
    inputSchema: schema,
    needsApproval: (_, { messages }) => !messages,
    execute: (_, { abortSignal }) => abortSignal,
  }),
  ai7: ai7.tool({
    inputSchema: ai7.jsonSchema<{ id: number }>({}),
    execute: ({ id }, { toolCallId }) => id + toolCallId,
  }),
  agents: agents({ name, description, parameters: schema, needsApproval: true, execute: ({ id }) => id }),
  anthropic: betaZodTool({ name, description, inputSchema: schema, run: ({ id }) => `${id}` }),
  langchain: langchain(({ id }) => id, { name, description, schema }),
  mastra: createTool({
    id: name,
    description,
    inputSchema: schema,
    outputSchema: schema,
    execute: async (args) => args,
  }),
  openai: zodResponsesFunction({ name, parameters: schema, function: ({ id }) => id }),
};
declare const set: ai7.ToolSet;
ours.tools(found);
ours.tools(set);
ours.tools({ found, set, own: { inputSchema: z3.object({ id: z3.number() }), execute: ({ id }) => id.toFixed() } });
ours.tools([found.agents, found.anthropic, found.langchain, found.mastra, found.openai]);
ours.tools({
  list: [found.langchain, found.mastra],
  inline: ai7.tool({ inputSchema: schema, execute: ({ id }) => id.toFixed() }),
});
ours.tools({ wrapped: { inputSchema: ai7.jsonSchema({}), execute: ({ id }) => id } });
