import { describe, expect, test } from "vitest";
import { sandboxOn } from "./sandbox.js";
import { official, open, scratch, serveUnruly, stdio } from "./support.js";

const blocks = (...texts: string[]) => texts.map((text) => ({ type: "text", text }));
const fine = '{"content":[{"type":"text","text":"fine"}]}';

describe.each(["stdio", "json", "stream", "sse"] as const)("over %s", (kind) => {
  const caller = async () => {
    const { call } = open({ s: kind === "stdio" ? stdio() : { url: (await serveUnruly(kind)).url } });
    return (text: string) => call("verbatim", { text }).catch((error) => error);
  };

  test("a reply that strays from JSON-RPC is read for what it means", async () => {
    const answered = await caller();
    for (const text of [
      `{"jsonrpc":"2.0","id":ID,"result":${fine},"error":null}`,
      `{"jsonrpc":"2.0","id":ID,"result":${fine},"error":{"code":0,"message":""},"method":null,"took":3}`,
      `{"jsonrpc":"2.0","id":"ID","result":{"_meta":null,"content":[{"type":"text","text":"fine"}]}}`,
      `{"id":ID,"result":${fine}}`,
      `[{"jsonrpc":"2.0","id":ID,"result":${fine}}]`,
      `{\n  "jsonrpc": "2.0",\n  "id": ID,\n  "result": ${fine}\n}`,
      `{"jsonrpc":"2.0","id":ID,"result":"fine"}`,
    ]) {
      expect(await answered(text), text).toBe("fine");
    }
    for (const error of [
      '"locked"',
      '{"code":"E_LOCK","message":"locked"}',
      '{"code":1,"message":"no","data":{"why":"locked"}}',
    ]) {
      const failure = await answered(`{"jsonrpc":"2.0","id":ID,"result":null,"error":${error}}`);
      expect([failure.message, failure.outcome]).toEqual([expect.stringContaining("locked"), undefined]);
    }
  });

  test("a reply that cannot be read fails with the cause, and the write may have happened", async () => {
    const answered = await caller();
    for (const [text, cause] of [
      ['{"jsonrpc":"2.0","id":ID,"result":{"structuredContent":{"id":0,"x":NaN}}}', /is not JSON/],
      ['{"result":{"x":Infinity},"jsonrpc":"2.0","id":ID}', /is not JSON/],
      ['{"jsonrpc":"2.0","id":ID}', /neither a result nor an error/],
    ] as const) {
      expect(await answered(text)).toMatchObject({ outcome: "unknown", message: expect.stringMatching(cause) });
    }
  });

  test.skipIf(kind === "sse")("an error with no id fails the one call that it can be for", async () => {
    const failure = await (await caller())('{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"too large"}}');
    expect(failure.message).toContain("too large");
  });
});

test.each([
  [200, "<html>Sign in</html>", /does not answer the request: <html>Sign in/],
  [200, '{"jsonrpc":"2.0","id":999,"result":{}}', /does not answer the request/],
  [202, "", /HTTP 202 with no body/],
])("HTTP %i with %j fails at once", async (status, reply, cause) => {
  const { url } = await serveUnruly("json", ({ method, body }, response) =>
    method === "GET"
      ? response.writeHead(405).end()
      : body.includes("tools/call") && response.writeHead(status).end(reply),
  );
  await expect(open({ s: { url } }).call("look")).rejects.toThrow(cause);
});

test("a handshake with nulls, and an empty cursor that means the end, cost nothing", async () => {
  const { list, call } = open({ s: stdio("nulls", "empty-cursor") });
  expect([(await list()).warnings, await call("look")]).toEqual([[], "called look"]);
});

describe("results", () => {
  const resultOf = async (result: unknown, ...habits: string[]) => {
    const { call } = open({ s: stdio(...habits) });
    return async (given = result) => {
      const warnings: any[] = [];
      const value = await call(
        "reply",
        { json: JSON.stringify(given) },
        { warn: (fault: any) => warnings.push(fault) },
      );
      return { value, warnings, codes: warnings.map(({ code }) => code) };
    };
  };

  test("every shape reaches the script whole", async () => {
    const read = await resultOf(undefined);
    for (const [result, value] of [
      [{ content: blocks('{"id":1}', '{"id":2}') }, [{ id: 1 }, { id: 2 }]],
      [{ content: blocks("Rows:", '{"id":2}') }, 'Rows:\n{"id":2}'],
      [{ content: "bare" }, "bare"],
      [{ content: ["a", "b"] }, "a\nb"],
      [{ content: { type: "text", text: "one" } }, "one"],
      [{ content: [{ text: "untyped" }] }, "untyped"],
      [{ content: [{ type: "text", text: { id: 1 } }] }, { id: 1 }],
      [{ content: [{ id: 1 }] }, [{ id: 1 }]],
      [{ toolResult: { id: 1 } }, { id: 1 }],
      [{ rows: [1] }, { rows: [1] }],
      [{ content: [], structured_content: { id: 1 }, is_error: false }, { id: 1 }],
      [{}, []],
    ]) {
      expect(await read(result), JSON.stringify(result)).toMatchObject({ value, warnings: [] });
    }
    await expect(read({ content: blocks("no"), is_error: true })).rejects.toThrow("no");
    await expect(read({ content: blocks("no"), isError: true, structuredContent: { row: 7 } })).rejects.toMatchObject({
      data: { row: 7 },
    });
  });

  test("what stands beside structured content draws a warning only if it is not repeated there", async () => {
    const read = await resultOf(undefined);
    const structuredContent = {
      result: [
        { n: 1, name: 'é\n"x"', note: null },
        { n: 2.5, picture: "data:image/png;base64,QUJD" },
      ],
    };
    const beside = (...content: object[]) => read({ content, structuredContent });
    for (const content of [
      blocks(JSON.stringify(structuredContent, null, 2)),
      blocks('{"n": 1.0, "name": "\\u00e9\\n\\"x\\""}', '{"n": 2.5}'),
      blocks("n: 1.0, note: None", ""),
      [{ type: "image", data: "QUJD", mimeType: "image/png" }],
    ]) {
      expect((await beside(...content)).warnings).toEqual([]);
    }
    expect((await beside(...blocks("n: 3"))).warnings).toEqual([
      {
        code: "text_dropped",
        message: expect.stringMatching(/: "n: 3"$/),
        hint: "call it as tools.mcp__s__reply to get both",
      },
    ]);
    expect((await beside({ type: "resource", resource: { uri: "a:b", text: "the file" } })).codes).toEqual([
      "media_dropped",
    ]);
  });

  test("a result that is not what the stub promises draws a warning", async () => {
    const read = await resultOf(undefined, "typed");
    expect((await read({ content: blocks('{"n":9007199254740993}') })).codes).toEqual([]);
    expect(await read({ content: blocks("nothing found") })).toMatchObject({
      value: "nothing found",
      codes: ["shape_mismatch"],
    });
    expect((await read({ content: [], structuredContent: { n: "7" } })).codes).toEqual(["shape_mismatch"]);
  });
});

test("a stub says that an image's data is a blob", async () => {
  const { sandbox } = await sandboxOn({
    files: { command: process.execPath, args: [official("filesystem"), scratch()] },
  });
  expect(await sandbox.describe("files.read_media_file")).toMatch(/data: Blob/);
});

test("a tool for the server's own interface is not offered", async () => {
  const names = await open({ s: stdio("app") }).names();
  expect([names.includes("poll"), names.includes("show")]).toEqual([false, true]);
});

test("a JSON-RPC error's code and data reach the script", async () => {
  const { value } = await sandboxOn({ s: stdio() });
  const text = '{"jsonrpc":"2.0","id":ID,"error":{"code":-32603,"message":"Internal error","data":{"row":7}}}';
  expect(await value("return await tools.s.verbatim({ text: input }).catch((e) => [e.rpcCode, e.data])", text)).toEqual(
    [-32603, { row: 7 }],
  );
});
