// An MCP server on stdio with what the official conformance suite asks of a server. Its arguments are its name and,
// to make it speak only the 2026 protocol, "modern".
import { setTimeout as sleep } from "node:timers/promises";
import { inputRequired, inputResponse, ResourceNotFoundError, Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const [self, era] = process.argv.slice(2);
const string = { type: "string" };
const object = (properties, more) => ({ type: "object", properties, ...more });
const text = (words) => ({ type: "text", text: words });
const say = (...content) => ({ content: content.map((block) => (typeof block === "string" ? text(block) : block)) });
const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const image = { type: "image", data: png, mimeType: "image/png" };
const embedded = (uri) => ({ type: "resource", resource: { uri, mimeType: "text/plain", text: "embedded" } });
const titled = ["value1", "value2"].map((value) => ({ const: value, title: value.toUpperCase() }));

/** Puts each form in turn, and gives all the replies to `finish`. */
const asking =
  (forms, finish = (replies) => say(`state-ok: ${JSON.stringify(replies)}`)) =>
  (_, { mcpReq }) => {
    const replies = JSON.parse(mcpReq.requestState() ?? "{}");
    for (const [key, properties] of Object.entries(forms)) {
      const reply = inputResponse(mcpReq.inputResponses, key);
      if (reply.kind === "elicit") replies[key] = reply.content ?? reply.action;
      if (key in replies) continue;
      const form = inputRequired.elicit({ message: `Please give ${key}`, requestedSchema: object(properties) });
      return inputRequired({ inputRequests: { [key]: form }, requestState: JSON.stringify(replies) });
    }
    return finish(replies);
  };

const tools = {
  test_simple_text: () => say("This is a simple text response for testing."),
  test_image_content: () => say(image),
  test_audio_content: () => say({ type: "audio", data: "UklGRg==", mimeType: "audio/wav" }),
  test_embedded_resource: () => say(embedded("test://embedded-resource")),
  test_multiple_content_types: () => say("Several kinds", image, embedded("test://mixed-content-resource")),
  test_error_handling: () => ({ ...say("This tool always fails"), isError: true }),
  async test_tool_with_progress(_, { mcpReq }) {
    for (const progress of [0, 50, 100]) {
      const params = { progressToken: mcpReq._meta.progressToken, progress, total: 100 };
      await mcpReq.notify({ method: "notifications/progress", params });
      await sleep(300);
    }
    return say("done");
  },
  test_logging_tool: () => say("done"),
  test_headers: ({ region }) => say(`in ${region}`),
  json_schema_2020_12_tool: () => say("done"),
  test_elicitation: asking({ user: { username: string, email: string } }),
  test_streaming_elicitation: asking({ user_name: { name: string } }),
  test_elicitation_sep1034_defaults: asking({
    person: {
      name: { ...string, default: "John Doe" },
      age: { type: "integer", default: 30 },
      score: { type: "number", default: 95.5 },
      status: { ...string, enum: ["active", "inactive", "pending"], default: "active" },
      verified: { type: "boolean", default: true },
    },
  }),
  test_elicitation_sep1330_enums: asking({
    choices: {
      untitledSingle: { ...string, enum: ["option1", "option2"] },
      titledSingle: { ...string, oneOf: titled },
      legacyEnum: { ...string, enum: ["opt1", "opt2"], enumNames: ["One", "Two"] },
      untitledMulti: { type: "array", items: { ...string, enum: ["option1", "option2"] } },
      titledMulti: { type: "array", items: { anyOf: titled } },
    },
  }),
  test_input_required_result_elicitation: asking({ user_name: { name: string } }),
  test_input_required_result_request_state: asking({ confirm: { ok: { type: "boolean" } } }),
  test_input_required_result_tampered_state: asking({ confirm: { ok: { type: "boolean" } } }),
  test_input_required_result_multi_round: asking({ step1: { name: string }, step2: { color: string } }),
  test_input_required_result_capabilities: asking({ user_name: { name: string } }),
  test_trigger_tool_change(_, __, server) {
    tools[`added_${Object.keys(tools).length}`] = () => say("new");
    return server.sendToolListChanged().then(() => say("added"));
  },
  visit(_, { mcpReq }) {
    const { kind, action } = inputResponse(mcpReq.inputResponses, "page");
    const page = inputRequired.elicitUrl({ message: "Please sign in", url: "https://login.invalid/" });
    return kind === "elicit" ? say(action) : inputRequired({ inputRequests: { page } });
  },
};

const schemas = {
  test_elicitation: object({ message: string }),
  test_headers: object({ region: { ...string, "x-mcp-header": "Region" } }),
  json_schema_2020_12_tool: object(
    { name: string, address: { $ref: "#/$defs/address" }, contactMethod: string, phone: string, email: string },
    JSON.parse(`{
      "$schema": "https://json-schema.org/draft/2020-12/schema",
      "$defs": { "address": { "$anchor": "addressDef", "type": "object" } },
      "allOf": [{ "anyOf": [{ "required": ["phone"] }, { "required": ["email"] }] }],
      "if": { "properties": { "contactMethod": { "const": "phone" } } },
      "then": { "required": ["phone"] },
      "else": { "required": ["email"] },
      "additionalProperties": false
    }`),
  ),
};

const messages = (...blocks) => ({ messages: say(...blocks).content.map((content) => ({ role: "user", content })) });
const prompts = {
  test_simple_prompt: () => messages(`A prompt of ${self}`),
  test_prompt_with_arguments: ({ arg1, arg2 }) => messages(`arg1='${arg1}', arg2='${arg2}'`),
  test_prompt_with_embedded_resource: ({ resourceUri }) => messages(embedded(resourceUri)),
  test_prompt_with_image: () => messages(image, "Describe it"),
  test_input_required_result_prompt: asking({ user_context: { context: string } }, (replies) =>
    messages(JSON.stringify(replies)),
  ),
  [`only_${self}`]: () => messages(self),
};

const resources = {
  "test://static-text": { mimeType: "text/plain", text: `Text of ${self}` },
  "test://static-binary": { mimeType: "image/png", blob: png },
  [`${self}://own`]: { text: self },
};

function read({ uri }) {
  const id = /^test:\/\/template\/(.+)\/data$/.exec(uri)?.[1];
  const unlisted = uri === `unlisted://${self}` ? { text: "found" } : undefined;
  const contents = id === undefined ? (resources[uri] ?? unlisted) : { text: `Data of ${self} for ${id}` };
  if (contents === undefined) throw new ResourceNotFoundError(uri);
  return { contents: [{ uri, ...contents }] };
}

function createServer() {
  const capabilities = { tools: { listChanged: true }, resources: {}, prompts: {}, completions: {} };
  const server = new Server({ name: self, version: "1" }, { capabilities, instructions: `How to use ${self}.` });
  const named = (names, more) => Object.keys(names).map((name) => ({ name, description: name, ...more?.(name) }));
  const handlers = {
    "tools/list": () => ({ tools: named(tools, (name) => ({ inputSchema: schemas[name] ?? object({}) })) }),
    "tools/call": ({ name, arguments: args }, context) => tools[name](args, context, server),
    "prompts/list": () => ({ prompts: named(prompts) }),
    "prompts/get": ({ name, arguments: args }, context) => prompts[name](args, context),
    "resources/list": () => ({ resources: named(resources, (uri) => ({ uri })) }),
    "resources/templates/list": () => ({
      resourceTemplates: [{ name: "data", uriTemplate: "test://template/{id}/data" }],
    }),
    "resources/read": read,
    "completion/complete": ({ ref, argument }) => ({
      completion: { values: [`${argument.value} ${self} ${ref.name ?? ref.uri}`] },
    }),
  };
  for (const [method, handle] of Object.entries(handlers)) {
    server.setRequestHandler(method, ({ params }, context) => handle(params, context));
  }
  return server;
}

serveStdio(createServer, era === "modern" ? { legacy: "reject" } : {});
