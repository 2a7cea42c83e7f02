// A scripted model on loopback. It speaks Chat Completions, the Responses API and Anthropic's Messages.
import { randomUUID } from "node:crypto";
import { completion, openaiServer } from "../../support/openai-server.js";

const textOf = (content) => (typeof content === "string" ? content : content.map((part) => part.text ?? "").join(""));

const events = (chunks) =>
  new Response(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`, {
    headers: { "content-type": "text/event-stream" },
  });

const apis = {
  "/v1/chat/completions": {
    results: ({ messages }) => messages.filter(({ role }) => role === "tool").map(({ content }) => content),
    reply(calls, { stream }) {
      const tool_calls = calls.map(({ id, input }, index) => ({
        index,
        id,
        type: "function",
        function: { name: "execute", arguments: JSON.stringify(input) },
      }));
      const message = {
        role: "assistant",
        ...(calls.length > 0 ? { content: null, tool_calls } : { content: "Done." }),
      };
      const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
      const whole = { ...completion(null, { message, finish_reason }), id: randomUUID() };
      if (!stream) return whole;
      const choices = [{ delta: message }, { delta: {}, finish_reason }];
      return events(
        choices.map((choice) => ({ ...whole, object: "chat.completion.chunk", choices: [{ index: 0, ...choice }] })),
      );
    },
  },
  "/v1/responses": {
    results: ({ input }) => input.filter(({ type }) => type === "function_call_output").map(({ output }) => output),
    reply(calls) {
      const content = [{ type: "output_text", text: "Done.", annotations: [] }];
      const items = calls.map(({ id, input }) => ({
        type: "function_call",
        call_id: id,
        name: "execute",
        arguments: JSON.stringify(input),
      }));
      const output = calls.length > 0 ? items : [{ type: "message", role: "assistant", content }];
      return {
        id: `resp_${randomUUID()}`,
        object: "response",
        created_at: 1,
        model: "chat",
        status: "completed",
        output: output.map((item) => ({ id: randomUUID(), status: "completed", ...item })),
        usage: { input_tokens: 7, output_tokens: 3, total_tokens: 10 },
      };
    },
  },
  "/v1/messages": {
    results: ({ messages }) =>
      messages
        .flatMap(({ content }) => content)
        .flatMap((block) => (block.type === "tool_result" ? [block.content] : [])),
    reply: (calls) => ({
      id: `msg_${randomUUID()}`,
      type: "message",
      role: "assistant",
      model: "chat",
      content:
        calls.length > 0
          ? calls.map((call) => ({ type: "tool_use", name: "execute", ...call }))
          : [{ type: "text", text: "Done." }],
      stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
      usage: { input_tokens: 7, output_tokens: 3 },
    }),
  },
};

/**
 * The nth step is the model's reply to a conversation with n earlier replies' results, so a request that is sent again gets
 * the same reply. A step is the input of one call, a list of those, or a function from the last result's text to either.
 */
export async function scriptedModel(...steps) {
  const ids = steps.map(() => `call_${randomUUID()}`);
  const model = { ids, results: [] };
  const { baseUrl, seen } = await openaiServer(async ({ path, body }) => {
    const api = apis[path.split("?")[0]];
    const results = api.results(body).map(textOf);
    // Anthropic's tool runner leaves the conversation with the server, and sends only what is new.
    const isRest = body.messages?.[0].content[0]?.type === "tool_result";
    model.results = isRest ? [...model.results, ...results] : results;
    let [index, answered] = [0, 0];
    while (answered < model.results.length) answered += [steps[index++]].flat().length;
    const step = typeof steps[index] === "function" ? await steps[index](model.results.at(-1)) : steps[index];
    const calls = [step ?? []]
      .flat()
      .map((input, at) => ({ id: at === 0 ? ids[index] : `${ids[index]}_${at}`, input }));
    return api.reply(calls, body);
  });
  return Object.assign(model, { baseURL: baseUrl, seen });
}

/** The call that a paused run's report asks the model to make. */
export const followUp = (text) => ({
  code: "",
  runId: /runId "([^"]+)"\.$/.exec(text)[1],
  approval: /approval "([^"]+)"/.exec(text)?.[1],
});
