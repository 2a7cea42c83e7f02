import fc from "fast-check";
import { expect, test } from "vitest";
import { json, object, shop, specOf, text } from "./support.js";

const values = ["a b", [3, 4], { x: 1, y: "é" }];

test.each([
  ["path", "simple", false, "a%20b", "3,4", "x,1,y,%C3%A9"],
  ["path", "simple", true, "a%20b", "3,4", "x=1,y=%C3%A9"],
  ["path", "label", false, ".a%20b", ".3,4", ".x,1,y,%C3%A9"],
  ["path", "label", true, ".a%20b", ".3.4", ".x=1.y=%C3%A9"],
  ["path", "matrix", false, ";v=a%20b", ";v=3,4", ";v=x,1,y,%C3%A9"],
  ["path", "matrix", true, ";v=a%20b", ";v=3;v=4", ";x=1;y=%C3%A9"],
  ["query", "form", false, "?v=a%20b", "?v=3,4", "?v=x,1,y,%C3%A9"],
  ["query", "form", true, "?v=a%20b", "?v=3&v=4", "?x=1&y=%C3%A9"],
  ["query", "spaceDelimited", false, "?v=a%20b", "?v=3%204", "?v=x%201%20y%20%C3%A9"],
  ["query", "pipeDelimited", false, "?v=a%20b", "?v=3%7C4", "?v=x%7C1%7Cy%7C%C3%A9"],
  ["query", "deepObject", true, "?v=a%20b", "?v%5B0%5D=3&v%5B1%5D=4", "?v%5Bx%5D=1&v%5By%5D=%C3%A9"],
  ["header", "simple", false, "a b", "3,4", "x,1,y,é"],
  ["header", "simple", true, "a b", "3,4", "x=1,y=é"],
  ["cookie", "form", false, "v=a%20b", "v=3,4", "v=x,1,y,%C3%A9"],
  ["cookie", "form", true, "v=a%20b", "v=3; v=4", "x=1; y=%C3%A9"],
])("in the %s, style %s, explode %s", async (place, style, explode, ...expected) => {
  const get = { operationId: "get", parameters: [{ name: "v", in: place, style, explode }] };
  const { sent } = await shop(specOf({ [place === "path" ? "/{v}" : "/"]: { get } }));
  for (const [index, v] of values.entries()) {
    const { url, headers } = await sent("get", { v });
    expect(headers.v ?? headers.cookie ?? url.slice("/v1/".length)).toBe(expected[index]);
  }
});

test("Swagger's collection formats, and its default of commas", async () => {
  const parameters = [undefined, "ssv", "tsv", "pipes", "multi"].map((collectionFormat) => ({
    name: collectionFormat ?? "csv",
    in: "query",
    type: "array",
    items: { type: "integer" },
    collectionFormat,
  }));
  const { sent, failure } = await shop({ swagger: "2.0", paths: { "/a": { get: { parameters } } } });
  const args = Object.fromEntries(parameters.map(({ name }) => [name, [1, 2]]));
  expect((await sent("get_a", args)).url).toBe("/v1/a?csv=1,2&ssv=1%202&tsv=1%092&pipes=1%7C2&multi=1&multi=2");
  expect((await failure("get_a", { csv: ["x"] })).code).toBe("invalid_arguments");
});

test("JSON content, reserved characters, nesting, false, zero and null", async () => {
  const parameters = [
    { name: "where", in: "query", ...json(object({ n: {} })) },
    { name: "next", in: "query", allowReserved: true, schema: text },
    { name: "deep", in: "query", style: "deepObject" },
    ...["off", "zero", "none", "constructor"].map((name) => ({ name, in: "query" })),
  ];
  const { sent } = await shop(specOf({ "/a?beta=true#part": { get: { operationId: "get", parameters } } }));
  const args = { where: { n: [1] }, next: "a/b:c&d#e", deep: { a: { b: [7] } }, off: false, zero: 0, none: null };
  expect((await sent("get", args)).url).toBe(
    "/v1/a?beta=true&where=%7B%22n%22%3A%5B1%5D%7D&next=a/b:c%26d%23e&deep%5Ba%5D%5Bb%5D%5B0%5D=7&off=false&zero=0",
  );
});

test("a path's parameters apply, an operation's replace them, and an undeclared one is text", async () => {
  const item = {
    parameters: [{ $ref: "#/components/parameters/owner" }, { name: "n", in: "query", required: true, schema: text }],
    get: { parameters: [{ name: "n", in: "query", schema: { type: "integer" } }] },
  };
  const components = { parameters: { owner: { name: "oid", in: "path", schema: { type: "integer" } } } };
  const { sent, failure } = await shop(specOf({ "/own/{oid}/{rest}": item }, { components }));
  expect((await sent("get_own_by_oid_by_rest", { oid: 7, rest: "x" })).url).toBe("/v1/own/7/x");
  expect((await failure("get_own_by_oid_by_rest", { rest: "x" })).message).toMatch(/oid/);
});

test("parameters that share a name, with each other or with the body, can all be given", async () => {
  const parameters = [
    { name: "id", in: "query" },
    { name: "id", in: "path" },
    { name: "body", in: "query" },
  ];
  const { sent } = await shop(specOf({ "/{id}": { put: { operationId: "put", parameters, requestBody: json({}) } } }));
  const request = await sent("put", { id: 1, query_id: 2, query_body: 3, body: { id: 4 } });
  expect([request.url, request.text]).toEqual(["/v1/1?id=2&body=3", '{"id":4}']);
});

test("an idempotency key is filled in, and differs between calls", async () => {
  const parameters = [{ name: "Idempotency-Key", in: "header", required: true, schema: text }];
  const { sent } = await shop(specOf({ "/pay": { post: { parameters } } }));
  const keyOf = async (args = {}) => (await sent("post_pay", args)).headers["idempotency-key"];
  expect(new Set([await keyOf(), await keyOf(), undefined]).size).toBe(3);
  expect(await keyOf({ "Idempotency-Key": "mine" })).toBe("mine");
});

test("any text arrives as itself, in its own segment and its own parameter", async () => {
  const parameters = [{ name: "q", in: "query", schema: text }];
  const { sent } = await shop(specOf({ "/a/{p}/z": { get: { operationId: "get", parameters } } }));
  const unit = fc.oneof(
    fc.constantFrom(..."/.%?#&=+\\@:;\r\n\0 ", "..", "%2e", "$&", "{p}"),
    fc.string({ unit: "grapheme", maxLength: 1 }),
  );
  const texts = fc.string({ unit }).filter((value) => !/^\.{0,2}$/.test(value));
  const property = fc.asyncProperty(texts, async (value) => {
    const url = new URL((await sent("get", { p: value, q: value })).url, "http://localhost");
    expect(url.pathname.split("/").map(decodeURIComponent)).toEqual(["", "v1", "a", value, "z"]);
    expect([...url.searchParams]).toEqual([["q", value]]);
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

test.each([
  ["{+name}", {}, "/v1/a/b%20c/end"],
  ["{name+}", {}, "/v1/a/b%20c/end"],
  ["{name=a/*}", {}, "/v1/a/b%20c/end"],
  ["{name}", { "x-ms-skip-url-encoding": true }, "/v1/a/b%20c/end"],
  ["{name}", { "x-multi-segment": true }, "/v1/a/b%20c/end"],
  ["{name}", { schema: { type: "string", pattern: "^a/[^/]+$" } }, "/v1/a/b%20c/end"],
  ["{name}", {}, "/v1/a%2Fb%20c/end"],
])("the slashes in %s with %j give %s", async (variable, marks, url) => {
  const parameters = [{ name: "name", in: "path", schema: { type: "string" }, ...marks }];
  const { sent, failure } = await shop(specOf({ [`/${variable}/end`]: { get: { operationId: "get", parameters } } }));
  expect((await sent("get", { name: "a/b c" })).url).toBe(url);
  expect((await failure("get", { name: url.includes("%2F") ? ".." : "a/.." })).code).toBe("invalid_arguments");
});

test("defaults are sent for headers and required parameters, and not for an optional query", async () => {
  const parameters = [
    { name: "X-Optional", in: "header", schema: { type: "string", default: "2" } },
    { name: "X-Only", in: "header", required: true, schema: { enum: ["2022-06-28"] } },
    { name: "api-version", in: "query", required: true, schema: { type: "integer", default: 0 } },
    { name: "limit", in: "query", schema: { type: "integer", default: 20 } },
  ];
  const { sent } = await shop(specOf({ "/a": { get: { operationId: "get", parameters } } }));
  expect(await sent("get")).toMatchObject({
    url: "/v1/a?api-version=0",
    headers: { "x-optional": "2", "x-only": "2022-06-28" },
  });
  expect((await sent("get", { "X-Optional": "3" })).headers["x-optional"]).toBe("3");
});
