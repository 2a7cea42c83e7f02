// Offers a Durable Object's journal over HTTP, so that the journals' common tests can drive it.
import { DurableObject } from "cloudflare:workers";
import { BlobHandle } from "tercet";
import { durableObjectJournal } from "tercet/cloudflare";
import { parse, stringify } from "./wire.js";

async function* chunksOf(pieces) {
  for (const piece of pieces)
    yield piece instanceof Uint8Array ? piece : Promise.reject(Object.assign(new Error(), piece));
}

export class Runs extends DurableObject {
  /** Journals and run logs, each known to the caller by its index. */
  #objects = [
    {
      open: (options) => durableObjectJournal(this.ctx.storage, options),
      sql: (text) => this.ctx.storage.sql.exec(text).toArray(),
      deleteAll: () => this.ctx.storage.deleteAll(),
    },
  ];

  async fetch(request) {
    const { target, method, args } = parse(await request.text());
    const given = method === "putBlob" ? [new BlobHandle(...args[0]), chunksOf(args[1])] : args;
    try {
      let value = await this.#objects[target][method](...given);
      if (method === "readBlob") value = await Array.fromAsync(value);
      if (["open", "create", "claim"].includes(method)) value = this.#objects.push(value) - 1;
      if (value instanceof BlobHandle) value = [value.id, value.mediaType, value.size];
      return new Response(stringify({ value }));
    } catch ({ code, message }) {
      return Response.json({ error: { code, message } });
    }
  }
}

export default {
  fetch: (request, env) =>
    request.method === "POST" ? env.RUNS.getByName(new URL(request.url).pathname).fetch(request) : new Response(),
};
