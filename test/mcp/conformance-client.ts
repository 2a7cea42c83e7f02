// Tercet in the part of the conformance suite's client: scripts make the calls, and a person approves and logs in.
import {
  ClientCredentialsProvider,
  CrossAppAccessProvider,
  PrivateKeyJwtProvider,
  requestJwtAuthorizationGrant,
} from "@modelcontextprotocol/client";
import { mcp } from "@tercet/bindings";
import { createSandbox } from "@tercet/core";
import { quickjs } from "@tercet/runtime-quickjs";
import { withLogins } from "../../packages/cli/src/login/credentials.js";
import { SavedLogin } from "../../packages/cli/src/login/saved-login.js";
import { signIn } from "../../packages/cli/src/login/sign-in.js";

/** A person gives up after this many logins. */
const maxLogins = 3;

/** What a program would pass as `authProvider`, for the grants that involve no person. */
const providers: Record<string, (context: any) => object> = {
  "auth/client-credentials-basic": ({ client_id, client_secret }) =>
    new ClientCredentialsProvider({ clientId: client_id, clientSecret: client_secret }),
  "auth/client-credentials-jwt": ({ client_id, private_key_pem, signing_algorithm }) =>
    new PrivateKeyJwtProvider({ clientId: client_id, privateKey: private_key_pem, algorithm: signing_algorithm }),
  "auth/enterprise-managed-authorization": (context) =>
    new CrossAppAccessProvider({
      clientId: context.client_id,
      clientSecret: context.client_secret,
      async assertion({ authorizationServerUrl: audience, resourceUrl: resource }) {
        const { idp_token_endpoint: tokenEndpoint, idp_id_token: idToken, idp_client_id: clientId } = context;
        return (await requestJwtAuthorizationGrant({ tokenEndpoint, audience, resource, idToken, clientId }))
          .jwtAuthGrant;
      },
    }),
};

/** The calls that a scenario looks for. Without any, each tool is called with no arguments. */
function callsFor(scenario: string, context: any, tools: any[]): { name: string; arguments?: object }[] {
  if (context.toolCalls) return context.toolCalls;
  if (scenario === "tools_call") return [{ name: "add_numbers", arguments: { a: 2, b: 3 } }];
  if (scenario === "json-schema-ref-no-deref") return [];
  if (scenario === "http-invalid-tool-headers") return tools.map(({ name }) => ({ name, arguments: { region: "eu" } }));
  if (scenario !== "json-schema-2020-12-preservation") return tools.filter(({ name }) => !name.includes("/"));
  const [rich, echo] = tools;
  return [{ name: echo.name, arguments: { schema: rich.inputSchema } }];
}

const script = `for (const call of input) await tools.s[call.name](call.arguments ?? {});`;
const resourcesScript = `const [resource] = await tools.s.resources_list();
await tools.s.resources_read({ uri: resource.uri });
const [prompt] = await tools.s.prompts_list();
await tools.s.prompts_get({ name: prompt.name });`;

/** Gives what went wrong, if anything did. */
async function attempt(scenario: string, context: any, servers: any): Promise<string | undefined> {
  const sandbox = await createSandbox({ runtime: quickjs(), isolation: "inline", bindings: [mcp(servers)] });
  try {
    const { tools, warnings } = await sandbox.catalog();
    const down = warnings.find(({ code }) => code === "server_unavailable");
    if (down) return down.message;
    const input = callsFor(scenario, context, tools).map((call) => ({ name: call.name, arguments: call.arguments }));
    let result = await sandbox.run(scenario === "http-standard-headers" ? script + resourcesScript : script, { input });
    while (result.status === "paused") result = await sandbox.resume(result.runId, { approve: "all" });
    return result.status === "failed" ? result.fault.message : undefined;
  } finally {
    await sandbox.close();
  }
}

/** As `tercet login` does it. The suite's issuer redirects at once. */
async function logIn(scenario: string, context: any, url: string, saved: SavedLogin) {
  // A client's metadata document is named by its address.
  const clientId =
    scenario === "auth/basic-cimd" ? "https://conformance-test.local/client-metadata.json" : context.client_id;
  const login = await signIn({
    url,
    headers: {},
    clientId,
    clientSecret: context.client_secret,
    wantedScope: (await saved.read())?.wantedScope,
    timeoutMs: 10_000,
    visit: async (page) => void (await fetch(page)),
  });
  await saved.locked(() => saved.write(login));
}

export async function playClient(scenario: string, context: any, url: string, userFolder: string): Promise<void> {
  const servers = providers[scenario]
    ? { s: { url, authProvider: providers[scenario](context) } }
    : withLogins({ servers: { s: { url, headers: {} } }, entries: {}, userFolder } as any);
  for (let logins = 0; ; logins++) {
    const problem = await attempt(scenario, context, servers);
    if (problem === undefined) return;
    if (!problem.includes("`tercet login s`") || logins === maxLogins) throw new Error(problem);
    await logIn(scenario, context, url, new SavedLogin(userFolder, url));
  }
}
