import { expect, onTestFinished, test, vi } from "vitest";
import { answer, json, sandboxOn, serve, specOf } from "./support.js";

const paths = { "/rows": { get: { operationId: "list", responses: { 200: json({ $ref: "types/row.yaml#/Row" }) } } } };

/** Serves `files`, and answers any other path as the API. */
const site = (files: Record<string, unknown>) =>
  serve(({ url }, response) => answer(response, 200, files[url.replace(/\?.*/, "")] ?? { url }));
const warningsOf = async (service: object) =>
  (await (await sandboxOn({ shop: service })).catalog()).warnings.map(({ message }) => message);

test.each([
  [specOf(paths, { servers: [{ url: "../v2" }] }), "/v2/rows"],
  [specOf(paths), "/rows"],
  [
    {
      swagger: "2.0",
      basePath: "/old",
      paths: {
        "/rows": { get: { operationId: "list", responses: { 200: { schema: { $ref: "types/row.yaml#/Row" } } } } },
      },
    },
    "/old/rows",
  ],
])("a fetched spec's files and servers are relative to its address: %#", async (spec, url) => {
  const { origin, seen } = await site({
    "/docs/api": spec,
    "/docs/types/row.yaml": "Row: { properties: { colour: { type: string } } }",
  });
  const sandbox = await sandboxOn({
    shop: { spec: `${origin}/docs/api?v=1`, specHeaders: { "X-Docs": "a" }, headers: { "X-Key": "b" } },
  });
  expect(await sandbox.run("return await tools.shop.list()")).toMatchObject({ value: { url }, warnings: [] });
  expect(await sandbox.describe("shop.list")).toContain("colour");
  expect(seen.map(({ headers }) => [headers["x-docs"], headers["x-key"]])).toEqual([
    ["a", undefined],
    ["a", undefined],
    [undefined, "b"],
  ]);
});

test("a fetched spec cannot send requests or credentials to another origin, nor read the disk", async () => {
  const other = await serve();
  const responses = { 200: json({ anyOf: [{ $ref: `${other.origin}/a.json` }, { $ref: "file:///spec.json" }] }) };
  const securitySchemes = {
    o: { type: "oauth2", flows: { clientCredentials: { tokenUrl: `${other.origin}/token` } } },
  };
  const { origin } = await site({
    "/api": specOf(
      { "/rows": { get: { responses } } },
      { servers: [{ url: other.origin }], components: { securitySchemes } },
    ),
  });
  const spec = `${origin}/api`;
  expect(await warningsOf({ spec, headers: { "X-Key": "b" } })).toEqual(
    [/a.json is on another origin/, /spec.json is on another origin/, /would send the credentials to/].map((each) =>
      expect.stringMatching(each),
    ),
  );
  expect(await warningsOf({ spec, baseUrl: origin, oauth: { clientId: "a", clientSecret: "b" } })).toEqual([
    expect.stringContaining("would send the secret to"),
  ]);
  expect(other.seen).toEqual([]);
});

test("a spec that cannot be fetched says why, without its query, and is tried again later", async () => {
  let reply: [number, unknown] = [200, "<!DOCTYPE html><title>Swagger UI</title>"];
  const { origin } = await serve((_, response) => answer(response, ...reply));
  const spec = `${origin}/api?key=s3cret`;
  expect(await warningsOf({ spec })).toEqual([expect.stringContaining("it is a web page")]);

  reply = [503, ""];
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const sandbox = await sandboxOn({ shop: { spec } });
  expect((await sandbox.catalog()).warnings[0]!.message).toBe(
    `the API "shop" is unavailable: cannot read ${origin}/api: the server answered 503 Service Unavailable`,
  );
  reply = [200, specOf({ "/rows": { get: { operationId: "list" } } })];
  vi.advanceTimersByTime(15_000);
  expect(await sandbox.describe("shop.list")).toContain("GET /rows");
});
