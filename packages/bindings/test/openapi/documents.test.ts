import { truncateSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { openapi } from "../../src/openapi/index.js";
import { json, object, ref, sandboxOn, serve, shop, specOf, text, written } from "./support.js";

const returning = (schema: unknown) => ({ get: { responses: { 200: json(schema) } } });

test("names: ids keep their spelling, and the rest are derived, the same in any order", async () => {
  const paths = {
    "/": { get: {} },
    "/pets/{id}": { get: {}, put: { operationId: "save" } },
    "/b": {
      get: { operationId: "get_pets_by_id" },
      put: { operationId: "save" },
      post: { operationId: "save_2" },
      patch: { operationId: "spec" },
    },
  };
  for (const entries of [Object.entries(paths), Object.entries(paths).reverse()]) {
    const { names, sent } = await shop(specOf(Object.fromEntries(entries)));
    expect(await names()).toEqual([
      "get_pets_by_id",
      "get_pets_by_id_2",
      "get_root",
      "save",
      "save_2",
      "save_3",
      "spec_2",
    ]);
    expect([(await sent("save")).url, (await sent("get_pets_by_id")).url]).toEqual(["/v1/b", "/v1/b"]);
  }
});

test("references to other files, in circles and back to the first", async () => {
  const path = written({
    "api/main.yaml":
      "openapi: 3.0\npaths:\n  /pets: { $ref: paths/my%20pets.yaml }\ncomponents: { schemas: { Tag: { enum: [cat] } } }",
    "api/paths/my pets.yaml":
      "post: { operationId: add, requestBody: { content: { application/json: { schema: { $ref: '../../common/types.json#/Pet' } } } } }",
    "common/types.json": {
      Pet: object({ tag: { $ref: "../api/main.yaml#/components/schemas/Tag" }, friend: { $ref: "#/Pet" } }),
    },
  });
  const { sent, failure, warnings, call, sandbox } = await shop(pathToFileURL(path));
  expect(await warnings()).toEqual([]);
  expect((await sent("add", { friend: { tag: "cat" } })).text).toBe('{"friend":{"tag":"cat"}}');
  expect((await failure("add", { friend: { tag: "dog" } })).message).toMatch(/body\.friend\.tag/);
  expect(await sandbox.describe("shop.add")).toMatch(/friend\?: Pet/);
  const shown = await call("spec", { resolve: true });
  expect(shown.paths["/pets"].post.operationId).toBe("add");
  expect((await call("spec")).paths["/pets"].post.operationId).toBe("add");
  expect(Object.keys(shown["x-files"])).toEqual(["paths/my pets.yaml"]);
});

test("a spec fetches nothing, and cannot show a script the files that are hidden or outside its folder", async () => {
  const other = await serve();
  const targets = [`${other.origin}/a.json`, "gone.yaml", "notes.txt", ".keys.json", "../keys.json"];
  const spec = specOf(Object.fromEntries(targets.map(($ref, index) => [`/${index}`, returning({ $ref })])));
  const keys = { key: "hunter2" };
  const path = written({ "api/a.json": spec, "api/notes.txt": keys, "api/.keys.json": keys, "keys.json": keys });
  const { warnings, names, call, sandbox } = await shop(path);
  expect(await warnings()).toEqual(
    [/nothing is fetched/, /gone.yaml cannot be read: there is no such/, /notes.txt does not name/].map((each) =>
      expect.stringMatching(each),
    ),
  );
  expect(await names()).toHaveLength(5);
  expect(JSON.stringify([await call("spec", { resolve: true }), await sandbox.catalog()])).not.toContain("hunter2");
  expect(other.seen).toEqual([]);
  expect((await (await shop(spec)).warnings())[1]).toMatch(/only a spec that is given as a path/);
});

test("a broken schema or operation costs only itself, with one warning", async () => {
  const paths = {
    "/a": returning(ref("Pet")),
    "/b": returning({ type: "array", items: ref("Pet") }),
    "/c": { get: { parameters: [{ $ref: "#/components/parameters/gone" }] }, put: {} },
    "/d": {
      get: "soon",
      put: { parameters: [{ in: "query" }] },
      post: { requestBody: { $ref: "#/paths/~1d/post/requestBody" } },
    },
    "x-note": 1,
  };
  const schemas = { Pet: object({ name: text, owner: ref("Gone") }), Unused: ref("AlsoGone") };
  const { names, warnings, sandbox, call } = await shop(specOf(paths, { components: { schemas } }));
  expect(await names()).toEqual(["get_a", "get_b", "put_c"]);
  expect(await warnings()).toEqual(
    [
      /GET \/c is left out.*gone leads nowhere/,
      /GET \/d/,
      /PUT \/d.*no name/,
      /POST \/d.*itself/,
      /Gone leads nowhere/,
    ].map((each) => expect.stringMatching(each)),
  );
  expect(await sandbox.describe("shop.get_a")).toMatch(/name\?: string[^]*owner\?: unknown/);
  expect(await call("get_a")).toEqual({ ok: true });
});

test.each([
  ["a.json", '{\n"openapi": "3.0.0",\n}', /not valid JSON on line 3/],
  ["a.yaml", "openapi: 3.0.0\npaths:\n\t/a: {}", /not valid YAML on line 3/],
  ["a.yaml", Buffer.from("\uFEFFopenapi: 3.0.0", "utf16le"), /not UTF-8/],
  ["a.json", '{\n"a": NaN\n}', /not valid JSON on line 2: invalid symbol/],
  ["a.yaml", "```yaml\nopenapi: 3.0.0\n```", /Markdown fence/],
  ["a.yaml", "", /empty/],
  ["a.yaml", "name: x", /no "openapi" or "swagger" field/],
  ["a.yaml", "openapi: 4.0.0", /version is 4.0.0/],
  ["a.yaml", 129 << 20, /at most 128 MiB/],
])("a file that cannot be read names the cause, and costs only its API (%#)", async (name, content, cause) => {
  const spec = written({ [name]: typeof content === "number" ? "" : content });
  if (typeof content === "number") truncateSync(spec, content);
  const { origin } = await serve();
  const sandbox = await sandboxOn({ bad: { spec }, good: { spec: specOf({ "/a": { get: {} } }), baseUrl: origin } });
  expect((await sandbox.run("await tools.bad.anything()")).report).toMatch(cause);
  expect(await sandbox.run("return await tools.good.get_a()")).toMatchObject({ value: { ok: true } });
});

test("YAML as people write it: a mark, CRLF, merges, dates, long integers and a repeated key", async () => {
  const lines = [
    "\uFEFFswagger: 2.0",
    "x-day: &day { in: Query, type: string, enum: [2024-01-01, no] }",
    "x-id: 9007199254740993",
    "paths:",
    "  /a: { put: {} }",
    "  /a: { get: { parameters: [{ <<: *day, name: day }] } }",
  ];
  const { sent, call, warnings } = await shop(written({ "a.yml": lines.join("\r\n") }));
  for (const day of ["2024-01-01", "no"]) expect((await sent("get_a", { day })).url).toBe(`/v1/a?day=${day}`);
  expect(await call("spec", { pointer: "/x-id" })).toBe(9007199254740993n);
  expect(await warnings()).toEqual([expect.stringMatching(/twice on line 6/)]);
});

test("types that double at each of 40 steps, by references, aliases or shared objects, stay small", async () => {
  const steps = Array.from({ length: 40 }, (_, index) => index);
  const schemas = Object.fromEntries(
    steps.map((n) => [`S${n}`, object({ a: ref(`S${(n + 1) % 40}`), b: ref(`S${(n + 1) % 40}`) })]),
  );
  const aliases = steps.map((n) => `x-${n + 1}: &s${n + 1} { properties: { a: *s${n}, b: *s${n} } }`).join("\n");
  const yaml = `openapi: 3.1.0\nx-0: &s0 {}\n${aliases}\npaths: { /a: { get: { responses: { 200: { content: { application/json: { schema: *s40 } } } } } } }`;
  const circle: any = object({});
  circle.properties.a = steps.reduce((next) => object({ a: next, b: next }), circle);
  const specs = [
    specOf({ "/a": returning(ref("S0")) }, { components: { schemas } }),
    written({ "a.yaml": yaml }),
    specOf({ "/a": returning(circle) }),
  ];
  for (const spec of specs) {
    const { sandbox } = await shop(spec);
    expect((await sandbox.describe("shop.get_a")).length).toBeLessThan(8000);
    expect(JSON.stringify(await sandbox.catalog()).length).toBeLessThan(20_000);
  }
  expect(JSON.stringify(await (await shop(specs[0])).call("spec", { resolve: true })).length).toBeLessThan(20_000);
  expect((await (await shop(specs[1])).failure("spec")).message).toMatch(/too large/);
});

test("as JSON, a tool's schema holds only the definitions that it reaches, and the spec is left as it was", async () => {
  const schemas = {
    A: object({ c: ref("C") }),
    B: text,
    C: { type: "integer", minimum: 0, exclusiveMinimum: true, example: 1 },
  };
  const spec = specOf({ "/a": returning(ref("A")), "/b": returning(ref("B")) }, { components: { schemas } });
  const before = structuredClone(spec);
  const { tools } = await (await shop(spec)).sandbox.catalog();
  expect(JSON.parse(JSON.stringify(tools[0]!.outputSchema))).toEqual({
    $ref: "#/$defs/A",
    $defs: { A: object({ c: { $ref: "#/$defs/C" } }), C: { type: "integer", exclusiveMinimum: 0 } },
  });
  expect(spec).toEqual(before);
});

test("a script queries the spec as data", async () => {
  const spec = specOf(
    { "/pets/{id}": returning(ref("Pet")) },
    { components: { schemas: { Pet: object({ friend: ref("Pet") }) } } },
  );
  const { value, call, failure, seen } = await shop(spec);
  expect(await value("return Object.keys((await tools.shop.spec()).paths)")).toEqual(["/pets/{id}"]);
  expect(await call("spec", { pointer: "paths", depth: 2 })).toEqual({ "/pets/{id}": { get: {} } });
  const pointer = "#/paths/~1pets~1{id}/get/responses/200/content/application~1json/schema";
  expect(await call("spec", { pointer, resolve: true })).toEqual(object({ friend: ref("Pet") }));
  expect(await call("spec", { pointer: `${pointer}/type` })).toBe("object");
  expect((await failure("spec", { pointer: "/paths/pets" })).hint).toContain("~1pets~1{id}");
  expect(seen).toEqual([]);
});

test.each([
  [{}, /needs a spec/],
  [{ spec: "https://me:pw@example.invalid/a.json" }, /put those in specHeaders/],
  [{ spec: {}, baseUrl: "localhost:80" }, /baseUrl to be an http or https URL/],
  [{ spec: {}, headers: new Headers() }, /plain object/],
])("misuse throws at once: %j", (service, problem) => {
  expect(() => openapi({ shop: service as any })).toThrow(problem);
});

test("choices that are not of their own type are read as they were meant", async () => {
  const parameters = [
    { name: "tags", type: "array", items: text, enum: ["new", 7] },
    { name: "flag", type: "string", enum: [true, 1, "auto"] },
    { name: "size", type: "integer", enum: ["10", "20"] },
    { name: "all", type: "boolean", enum: ["true"] },
  ].map((parameter) => ({ ...parameter, in: "query" }));
  const paths = { "/pets": { get: { operationId: "find", parameters } } };
  const { sent, failure } = await shop({ swagger: "2.0", paths });
  const { url } = await sent("find", { tags: ["new", "7"], flag: "true", size: 20, all: true });
  expect(url).toBe("/v1/pets?tags=new,7&flag=true&size=20&all=true");
  for (const args of [{ tags: ["old"] }, { flag: "2" }, { size: 30 }, { all: false }])
    expect(await failure("find", args)).toMatchObject({ code: "invalid_arguments" });
});
