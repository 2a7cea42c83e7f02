import { policyRules } from "@tercet/core";
import { expect, test } from "vitest";
import { answer, json, object, shop, specOf, text } from "./support.js";

const id = { name: "id", in: "path", schema: { type: "integer" } };
const force = { name: "force", in: "query", schema: { type: "boolean" } };
const spec = specOf({
  "/users/{id}": {
    parameters: [id],
    get: { operationId: "getUser" },
    delete: { operationId: "deleteUser", parameters: [force] },
  },
  "/users/me": { get: { operationId: "me" } },
  "/users": {
    post: {
      operationId: "addUser",
      requestBody: json(object({ role: text })),
      responses: { 201: { headers: { Location: {} } } },
    },
  },
  "/v1/echo": { get: { operationId: "echo" } },
  "/{+name}": { put: { operationId: "putAny" } },
  "/keys/{id}": { put: { operationId: "putKey" } },
});
const under = (...rules: any[]) => shop(spec, {}, undefined, { policy: policyRules({ rules, default: "allow" }) });

test("a typed call gives its status and headers as .response, under the operation's own name", async () => {
  const { sandbox } = await shop(spec, {}, (_, response) => answer(response, 201, { id: 7 }, { location: "users/7" }));
  const result = await sandbox.run(`return await tools.shop.addUser.response({ role: "guest" })`);
  expect(result).toMatchObject({ calls: [{ tool: "shop.addUser", args: { body: { role: "guest" } } }] });
  expect((result as any).value).toEqual({
    status: 201,
    headers: expect.objectContaining({ location: "users/7" }),
    body: { id: 7 },
  });
  expect(await sandbox.describe("shop.addUser")).toContain(".response");
});

test("links resolve as RFC 3986 says", async () => {
  const { sent, failure, origin } = await shop(spec);
  const urlOf = async (path: string, from?: string) => (await sent("request_get", { path, from })).url;
  expect(await urlOf("7", "/users/me")).toBe("/v1/users/7");
  expect(await urlOf("?page=2", "/users?page=1")).toBe("/v1/users?page=2");
  expect(await urlOf("../keys/1#top", "/users/me")).toBe("/v1/keys/1");
  expect(await urlOf("/v1/echo", "/users")).toBe("/v1/echo");
  expect(await urlOf("/v1/users/7?a=1")).toBe("/v1/users/7?a=1");
  expect(await urlOf(`${origin.slice("http:".length)}/v1/users/7`)).toBe("/v1/users/7");
  expect(await urlOf("/users/7")).toBe("/v1/users/7");
  expect(await urlOf("/v1/echo")).toBe("/v1/v1/echo");
  expect((await failure("request_get", { path: "?page=2" })).hint).toContain("give from");
  for (const path of ["../../admin", "/admin"]) {
    expect((await failure("request_get", { path, from: "/users/me" })).code).toBe("invalid_arguments");
  }
});

test("a rule that denies an operation stops a raw request for it, however its path is spelt", async () => {
  const { failure, call, seen, origin } = await under({ verdict: "deny", path: ["shop.getUser", "shop.deleteUser"] });
  const paths = [
    "/users/7",
    "/users/7/",
    "/Users//7",
    "/%75sers/7",
    "/users;a=b/7",
    "/users%2F7",
    "/v1/users/7",
    `${origin}/v1/users/7?x`,
    "/users/ME",
  ];
  const requests = [
    ...paths.map((path) => ["request_get", { path }]),
    ["request_get", { path: "7", from: "/users/me" }],
    ["request", { method: "head", path: "/users/7" }],
    ["request", { method: "POST", path: "/users/7?_method=delete" }],
    ["request", { method: "POST", path: "/users/7", body: "_method=DELETE" }],
  ] as [string, object][];
  for (const [tool, args] of requests) expect((await failure(tool, args)).code, JSON.stringify(args)).toBe("denied");
  expect(seen).toEqual([]);
  for (const path of ["/users/me", "/users", "/users/7/notes"])
    expect((await call("request_get", { path })).status).toBe(200);
});

test("a rule sees a raw request's arguments as the operation's own", async () => {
  const { sandbox } = await under(
    { verdict: "deny", path: "shop.deleteUser", args: { id: 1 } },
    { verdict: "deny", path: "shop.deleteUser", args: { force: true } },
    { verdict: "ask", path: "shop.addUser", args: { "body.role": "admin" } },
  );
  const statusOf = async (input: object) =>
    (await sandbox.run("await tools.shop.request(input)", { input })).calls[0]!.status;
  const remove = (path: string) => statusOf({ method: "DELETE", path });
  const add = (body: unknown) => statusOf({ method: "POST", path: "/users", body });
  expect([
    await remove("/users/01"),
    await remove("/users/2?force=false&force=true"),
    await remove("/users/2"),
  ]).toEqual(["denied", "denied", "ok"]);
  expect([await add({ role: "admin" }), await add('{"role":"admin"}'), await add({ role: "guest" })]).toEqual([
    "waiting",
    "waiting",
    "ok",
  ]);
});

test("a value that keeps its slashes cannot spell a denied operation", async () => {
  const { failure, sent } = await under({ verdict: "deny", path: "shop.putKey" });
  expect((await failure("putAny", { "+name": "keys/1" })).code).toBe("denied");
  expect((await sent("putAny", { "+name": "notes/1" })).url).toBe("/v1/notes/1");
});

test("an operation that is hidden or left out cannot be reached raw", async () => {
  const { sandbox, seen } = await shop(spec, { excludeTools: ["me"], raw: true });
  const scope = sandbox.scope({ visible: ({ name }) => name !== "getUser" });
  for (const input of ["/users/7", "/users/me"]) {
    expect(await scope.run("await tools.shop.request_get({ path: input })", { input })).toMatchObject({
      fault: { code: "denied" },
    });
  }
  expect(seen).toEqual([]);
});
