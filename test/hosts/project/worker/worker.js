import { DurableObject } from "cloudflare:workers";
import { mcp, openapi, quickjs, store } from "tercet";
import { durableObjectJournal } from "tercet/cloudflare";
import { python } from "tercet/python";
import { scheme } from "tercet/scheme";
import { starlark } from "tercet/starlark";
import { answer } from "../harness.js";

const runtimes = { js: quickjs, python, scheme, starlark };

export class Runs extends DurableObject {
  async fetch(request) {
    const { language = "js", servers = {}, apis = {}, abortAfterMs, ...rest } = await request.json();
    if (abortAfterMs) setTimeout(() => this.ctx.abort(), abortAfterMs);
    const bindings = [mcp(servers), openapi(apis), store()];
    const journal = durableObjectJournal(this.ctx.storage);
    return Response.json(await answer(rest, { runtime: runtimes[language](), journal, bindings }));
  }
}

export default {
  fetch: (request, env) =>
    request.method === "POST" ? env.RUNS.getByName(new URL(request.url).pathname).fetch(request) : new Response(),
};
