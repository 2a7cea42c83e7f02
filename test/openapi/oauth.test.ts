import { decodeJwt } from "jose";
import { expect, test } from "vitest";
import { answer, shop, specOf } from "../../packages/bindings/test/openapi/support.js";
import { startIssuer } from "../gateway/issuer.js";

/** An API that takes the tokens of a real issuer, except those in `revoked`, and echoes them. */
async function guarded(oauth: object = {}) {
  const issuer = await startIssuer();
  const revoked = new Set<string>();
  const securitySchemes = {
    machine: { type: "oauth2", flows: { clientCredentials: { tokenUrl: `${issuer.url}/token` } } },
  };
  const spec = specOf({ "/pay": { post: { operationId: "pay" } } }, { components: { securitySchemes } });
  const settings = {
    oauth: {
      clientId: "one",
      clientSecret: "s3cret:+/",
      scopes: ["crm"],
      parameters: { resource: "urn:shop" },
      ...oauth,
    },
  };
  const api = await shop(spec, settings, ({ headers }, response) => {
    const token = headers.authorization!.slice("Bearer ".length);
    const { scope, aud } = decodeJwt(token);
    answer(response, revoked.has(token) || revoked.has("all") ? 401 : 200, { scope, aud, token });
  });
  const tokens = () => api.seen.map(({ headers }) => headers.authorization!.slice("Bearer ".length));
  return { ...api, revoked, tokens };
}

test.each(["header", "body"])(
  "with the secret in the %s, calls share one token, which no script sees",
  async (secretIn) => {
    const { value, tokens } = await guarded({ secretIn });
    const replies = await value("return await Promise.all([1, 2, 3].map(() => tools.shop.pay()))");
    expect(replies[0]).toEqual({ scope: "crm", aud: "urn:shop", token: "[redacted]" });
    expect(new Set(tokens()).size).toBe(1);
  },
);

test("a refused token is replaced once", async () => {
  const { call, failure, revoked, tokens } = await guarded();
  await call("pay");
  revoked.add(tokens()[0]!);
  expect((await call("pay")).scope).toBe("crm");
  revoked.add("all");
  expect((await failure("pay")).status).toBe(401);
  expect([tokens().length, new Set(tokens()).size]).toEqual([5, 3]);
});

test("a wrong secret is a plain error with the issuer's reason", async () => {
  const { sandbox, seen } = await guarded({ clientSecret: "mistaken" });
  expect((await sandbox.run("await tools.shop.pay()")).calls).toMatchObject([
    {
      status: "error",
      error: { message: expect.stringMatching(/not sent: its token endpoint answered 401 with invalid_client/) },
    },
  ]);
  expect(seen).toEqual([]);
});
