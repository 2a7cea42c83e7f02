import { TercetError, type Tool, type ToolContext } from "@tercet/core";
import { type Fields, fieldsOf, invalid, isBinary, isFields, textOf } from "../fields.js";
import { allPages, allPagesSchema, type Paged } from "./all-pages.js";
import type { Api } from "./api.js";
import { encodeBody, kindOf } from "./bodies.js";
import { forScript, type Request, urlOf } from "./client.js";
import { canonical, isHeaderValue, isHostHeader } from "./credentials.js";
import { pathOf, prefixOf } from "./links.js";
import { type Pager, pagerKind } from "./next-page.js";
import { methods } from "./operations.js";
import { headersSchema } from "./responses.js";
import { type Pair, pairsOf, scalarText } from "./styles.js";

const target = {
  path: { type: "string", description: "As in the spec, with its values filled in: /items/7. Or a link from a reply" },
  from: { type: "string", description: "For a relative link: the path whose reply had it" },
  query: { type: "object", description: "A list repeats its key" },
  headers: headersSchema,
};

const outputSchema = {
  type: "object",
  properties: { status: { type: "integer" }, headers: headersSchema, body: {} },
  required: ["status", "headers", "body"],
};

function withoutBody(api: Api, method: string, args: Fields): Request {
  const base = api.base([]);
  const headers = Object.entries(fieldsOf(args.headers)).map(([name, value]): Pair => {
    if (isHostHeader(name)) throw invalid(`a script cannot set the header ${name}`, "leave it out; the host sets it");
    return [name, scalarText(value, name)];
  });
  const query = Object.entries(fieldsOf(args.query)).flatMap(([name, value]) =>
    pairsOf({ name, style: isFields(value) ? "deepObject" : "form", explode: true }, value),
  );
  const bare: Request = { method, base, path: "", query, headers, expected: [] };
  const isInSpec = (path: string) => api.routes.has(urlOf({ ...bare, path }), prefixOf(base));
  return { ...bare, path: pathOf(base, args.path as string, (args.from ?? undefined) as string | undefined, isInSpec) };
}

async function requestOf(api: Api, method: string, args: Fields, context: ToolContext): Promise<Request> {
  const request = withoutBody(api, method, args);
  const { headers } = request;
  const { body } = args;
  if (api.routes.reachedBy(() => request, body).some(({ tool }) => !api.offers(tool.name))) {
    throw new TercetError("denied", "that request is for an operation which this API's settings leave out");
  }
  if (body != null) {
    const stated = textOf(args.contentType) || headers.findLast(([name]) => canonical(name) === "content-type")?.[1];
    if (stated !== undefined && !isHeaderValue(stated)) throw invalid("contentType must be one line of Latin-1 text");
    const ready = typeof body === "string" || isBinary(body);
    const kind = ready ? "raw" : kindOf(stated ?? "application/json");
    request.payload = await encodeBody(body, { kind, types: stated === undefined ? [] : [stated] }, context.blobs);
  }
  return request;
}

/** With no spec to go by, the arguments that choose a page are those of the query that look the part. */
function pagedByQuery(request: Request, first: Record<string, string>): Paged {
  const pagers = Object.keys(first).flatMap((key): Pager[] => {
    const kind = pagerKind(key, /^\d+$/.test(first[key]!));
    return kind === undefined ? [] : [{ key, inBody: false, kind }];
  });
  const path = request.path.replace(/[?#].*/s, "");
  const requestFor = async (args: Fields): Promise<Request> => {
    const query = urlOf(request).searchParams;
    for (const { key } of pagers) query.set(key, String(args[key]));
    return args === first ? request : { ...request, path: `${path}?${query}`, query: [] };
  };
  return { pagers, requestOf: requestFor };
}

/** Requests to any path of the API. GET has a tool of its own, so that it counts as a read. */
export function rawTools(api: Api): Tool[] {
  const shared = { namespace: [api.name], outputSchema };
  return [
    {
      ...shared,
      name: "request",
      description: `Makes a raw HTTP request to ${api.title}, for what its typed tools lack. The host adds credentials.`,
      annotations: { readOnlyHint: false },
      inputSchema: {
        type: "object",
        properties: {
          method: { enum: methods },
          ...target,
          body: { description: "Text and blobs go as they are; anything else as JSON, or as the form in contentType" },
          contentType: { type: "string" },
        },
        required: ["method", "path"],
      },
      normalize: (args) => (typeof args.method === "string" ? { ...args, method: args.method.toUpperCase() } : args),
      reaches: (args) => api.routes.reachedBy(() => withoutBody(api, args.method as string, args), args.body),
      execute: async (args, context) =>
        forScript(await api.client.send(await requestOf(api, args.method as string, args, context), context)),
    },
    {
      ...shared,
      name: "request_get",
      description: `Makes a raw HTTP GET to ${api.title}, and gives the reply with its headers.`,
      annotations: { readOnlyHint: true },
      inputSchema: { type: "object", properties: { ...target, allPages: allPagesSchema }, required: ["path"] },
      reaches: (args) => api.routes.reachedBy(() => withoutBody(api, "GET", args), undefined),
      async execute(args, context) {
        // Some frameworks take this parameter for the method, which would make a write of a read.
        const inPath = new URLSearchParams((args.path as string).replace(/^[^?]*|\p{Cc}/gu, ""));
        if (inPath.has("_method") || Object.hasOwn(fieldsOf(args.query), "_method")) {
          throw invalid("a read cannot set _method", "use request, with that method");
        }
        const request = await requestOf(api, "GET", args, context);
        if (args.allPages !== true) return forScript(await api.client.send(request, context));
        const query = Object.fromEntries(urlOf(request).searchParams);
        return forScript(await allPages(api, pagedByQuery(request, query), query, context));
      },
    },
  ];
}
