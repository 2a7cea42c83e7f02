import { platform } from "#platform";
import type { JsonSchema, Listing } from "../binding.js";
import { type Intrinsic, perform } from "../catalog/intrinsic.js";
import { TercetError } from "../fault.js";
import { toJson } from "../json.js";
import type { Call } from "../run/call.js";
import { checkSnippet, runSnippet } from "./snippet.js";
import { BlobHandle, concat, isMap, type Value, type ValueMap } from "../value.js";

const string = { type: "string" };
const count = { type: "integer", minimum: 0 };
const handle = { "x-blob": true };
const blobOrId = { description: "a handle, or its id" };
const range = { start: count, end: count };

type Spec = {
  required: Record<string, JsonSchema>;
  optional?: Record<string, JsonSchema>;
  returns: JsonSchema;
  write?: true;
  role?: Intrinsic["role"];
};

/** The required arguments go by position, and so does a lone optional one, or a range. */
function intrinsic(
  path: string,
  description: string,
  spec: Spec,
  work: Intrinsic<Call>[typeof perform],
): Intrinsic<Call> {
  const { required, optional = {}, returns, write, role } = spec;
  const [name, root = ""] = path.split(".").reverse();
  const properties = { ...required, ...optional };
  return {
    root,
    namespace: [],
    name: name!,
    description,
    inputSchema: { type: "object", properties, required: Object.keys(required) },
    outputSchema: returns,
    positional: Object.keys("limit" in optional ? required : properties),
    annotations: write ? { idempotentHint: true } : { readOnlyHint: true },
    role,
    [perform]: work,
    execute() {
      throw new TercetError("usage", `${path} can be called only by a script`);
    },
  };
}

async function blobOf(value: Value | undefined, { run }: Call): Promise<BlobHandle> {
  const given = isMap(value) ? (value["data"] ?? value["blob"] ?? value["id"]) : value;
  if (given instanceof BlobHandle || typeof given === "string") return (await run.blobs.item(given)).blob;
  throw new TercetError("invalid_arguments", "the first argument must be a blob handle, or the id of one");
}

async function bytesOf(args: ValueMap, call: Call): Promise<Uint8Array> {
  const blob = await blobOf(args["blob"], call);
  const { start = 0, end = blob.size } = args as { start?: number; end?: number };
  const { maxMessageBytes } = call.run.budget.limits;
  if (Math.min(end, blob.size) - start > maxMessageBytes) {
    const message = `${blob} is too large to read at once; limits.maxMessageBytes is ${maxMessageBytes}`;
    throw new TercetError("limit", message, { hint: "read a range of it, or pass the handle to a tool" });
  }
  const chunks: Uint8Array[] = [];
  for await (const chunk of call.run.blobs.stream(blob, { start, end })) chunks.push(chunk);
  return concat(chunks);
}

async function textOf(args: ValueMap, call: Call): Promise<string> {
  const blob = await blobOf(args["blob"], call);
  if (/^(image\/(?!svg)|audio\/|video\/)/i.test(blob.mediaType)) {
    throw new TercetError("wrong_media_type", `${blob} is not text`, {
      hint: "show it, pass it on, or use blobs.bytes",
    });
  }
  return new TextDecoder().decode(await bytesOf(args, call));
}

function create({ data, mediaType }: ValueMap, { run }: Call): BlobHandle {
  if (data instanceof Uint8Array) return run.blobs.put(data, String(mediaType ?? "application/octet-stream"));
  if (typeof data === "string") return run.blobs.put(data, String(mediaType ?? "text/plain"));
  return run.blobs.put(toJson(data), String(mediaType ?? "application/json"));
}

function search(
  { query, limit, namespace }: ValueMap,
  { run, script }: Call,
): ReturnType<Call["run"]["scope"]["discovery"]["search"]> {
  const options = { limit: limit as number | undefined, namespace: namespace as string | undefined };
  return run.scope.discovery.search(script.runtime, query as string, options);
}

function describe(path: Value | undefined, { run, script }: Call): Promise<string> {
  return run.scope.discovery.describe(script.runtime, path as string);
}

/** Pi's `api(...)`: the stubs of names and namespaces, and the hits of queries. */
async function api(args: ValueMap, call: Call): Promise<string> {
  const targets = [...call.request.args, ...(call.request.named ? [args] : [])];
  const hitsFor = async (query: ValueMap): Promise<string> => {
    const hits = await search({ limit: 6, ...query }, call);
    if (hits[0] === undefined) return "nothing matches; try other words";
    return [hits[0].hint ?? [], hits.map(({ signature }) => signature)].flat().join("\n");
  };
  const parts = targets.map((target) =>
    isMap(target) ? hitsFor(target) : describe(String(target), call).catch(() => hitsFor({ query: String(target) })),
  );
  return (await Promise.all(parts)).join("\n");
}

const hit = {
  type: "object",
  properties: {
    kind: { enum: ["tool", "model", "snippet"] },
    path: string,
    description: string,
    signature: string,
    score: { type: "number" },
    weak: { type: "boolean" },
    hint: string,
  },
  required: ["path", "description", "signature", "score"],
};
const searching: Spec = {
  required: { query: string },
  optional: { limit: { type: "integer", minimum: 1 }, namespace: string },
  returns: { type: "array", items: hit },
};
const reading = { required: { blob: blobOrId }, optional: range };

export const intrinsics: Listing = {
  tools: [
    intrinsic(
      "sleep",
      "Waits for so many milliseconds.",
      { required: { ms: { type: "number" } }, returns: { type: "null" }, role: "sleep" },
      ({ ms }, call) => {
        const { past, record, run, script } = call;
        script.idle.add(call);
        // After a crash only the rest remains. After a pause it begins again, or every deadline would have passed.
        const hasCrashed = past !== undefined && record.id > (past.version.pausedAfter ?? 0);
        return run.waiting.sleep(Number(ms) - (hasCrashed ? Date.now() - call.time : 0), call.signal);
      },
    ),

    intrinsic("codemode.search", "Finds tools, models and snippets by what they do.", searching, search),
    intrinsic(
      "codemode.describe",
      "The stubs of a tool or a namespace, or the text of a snippet.",
      { required: { path: string }, returns: string },
      ({ path }, call) => describe(path, call),
    ),
    intrinsic(
      "codemode.saveSnippet",
      "Keeps a script under a name. It reads its argument from `input`.",
      {
        required: { name: string, code: string },
        optional: { description: string },
        returns: { type: "null" },
        write: true,
      },
      async ({ name, code, description = "" }, call) => {
        const snippet = { name, code, description, language: call.script.runtime.language } as Parameters<
          typeof checkSnippet
        >[1];
        await (await checkSnippet(call, snippet)).save(snippet);
      },
    ),
    intrinsic(
      "codemode.run",
      "Runs a saved snippet and gives its result.",
      { required: { name: string }, optional: { input: true }, returns: true, role: "script" },
      ({ name, input = null }, call) => runSnippet(call, name as string, input),
    ),

    intrinsic("blobs.text", "A blob's text, or that of a range of its bytes.", { ...reading, returns: string }, textOf),
    intrinsic("blobs.bytes", "A blob's bytes, or a range of them.", { ...reading, returns: true }, bytesOf),
    intrinsic(
      "blobs.base64",
      "A blob's bytes, or a range of them, as base64.",
      { ...reading, returns: string },
      async (args, call) => platform.toBase64(await bytesOf(args, call)),
    ),
    intrinsic(
      "blobs.slice",
      "A new blob of a range of a blob's bytes.",
      { ...reading, returns: handle },
      async (args, call) => {
        const blob = await blobOf(args["blob"], call);
        return call.run.blobs.put(
          call.run.blobs.stream(blob, args as { start?: number; end?: number }),
          blob.mediaType,
        );
      },
    ),
    intrinsic(
      "blobs.create",
      "A blob of text, of bytes, or of any other value as JSON.",
      { required: { data: true }, optional: { mediaType: string }, returns: handle },
      create,
    ),
    intrinsic(
      "blobs.hash",
      "A blob's SHA-256 in hex.",
      { required: { blob: blobOrId }, returns: string },
      async ({ blob }, call) => call.run.blobs.hash(await blobOf(blob, call)),
    ),

    // The names that scripts written for Pi use.
    intrinsic("search", "The same as codemode.search.", searching, search),
    intrinsic(
      "searchTools",
      "Finds tools, by the names that follow `tools.`.",
      { ...searching, returns: true },
      async (args, call) => call.run.scope.discovery.flatHits(await search(args, call)),
    ),
    intrinsic(
      "describeTool",
      "The stubs of a tool, or null.",
      { required: { name: string }, returns: true },
      ({ name }, call) => describe(name, call).catch(() => null),
    ),
    intrinsic(
      "describeNamespace",
      "The tools of a namespace, or null.",
      { required: { name: string }, returns: true },
      ({ name }, { run }) => run.scope.discovery.namespace(name as string),
    ),
    {
      ...intrinsic("api", "Stubs by name, or hits by query.", { required: {}, returns: string }, api),
      inputSchema: true,
      positional: [..."abcdefgh"],
    },
  ],
};
