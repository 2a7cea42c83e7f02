import { expect, test } from "vitest";
import { answer, json, object, shop, specOf, text } from "./support.js";

const integer = { type: "integer" };
const rows = [1, 2, 3, 4, 5].map((id) => ({ id }));
const from = (start: number) => rows.slice(start, start + 2);
const query = (parameters: object) =>
  Object.entries(parameters).map(([name, schema]) => ({ name, in: "query", schema }));
const listSpec = (parameters: object) =>
  specOf({
    "/rows": {
      get: { operationId: "list", parameters: query(parameters), responses: { 200: json({ type: "array" }) } },
    },
  });

/** `reply` gives a body, or a body and headers, for a query. */
function paged(parameters: object, reply: (query: any) => any, settings = {}) {
  return shop(listSpec(parameters), settings, ({ url }, response) => {
    const given = reply(Object.fromEntries(new URL(url, "http://x").searchParams));
    answer(response, given.status ?? 200, given.body, given.headers);
  });
}

const byLink =
  (link: (at: number) => string) =>
  ({ at = 0 }: any) => ({
    body: from(+at),
    headers: +at < 4 ? { link: `<?a,b>; title="x; rel=next"; rel=prev, <${link(+at + 2)}>; rel="last next"` } : {},
  });
const cursor = (at: any) => (+at < 4 ? String(+at + 2) : undefined);

test.each<[string, object, (query: any) => any, unknown, number]>([
  ["Link, from the root", {}, byLink((at) => `/v1/rows?at=${at}`), rows, 3],
  ["Link, only a query", { page: integer }, byLink((at) => `?at=${at}`), rows, 3],
  ["Link, with dots", {}, byLink((at) => `../v1/./rows?at=${at}#x`), rows, 3],
  [
    "a link in the body",
    {},
    ({ at = 0 }) => ({ body: { value: from(+at), "@odata.nextLink": cursor(at) && `rows?at=${cursor(at)}` } }),
    { value: rows },
    3,
  ],
  [
    "HAL",
    {},
    ({ at = 0 }) => ({
      body: { _embedded: { rows: from(+at) }, _links: cursor(at) ? { next: { href: `?at=${cursor(at)}` } } : {} },
    }),
    { _embedded: { rows }, _links: {} },
    3,
  ],
  [
    "a page token",
    { pageToken: text },
    ({ pageToken: at = 0 }) => ({ body: { items: from(+at), nextPageToken: cursor(at) } }),
    { items: rows },
    3,
  ],
  [
    "a nested cursor, beside a list that every page repeats",
    { cursor: text, page: integer },
    ({ cursor: at = 0 }) => ({
      body: { columns: ["a", "b", "c"], rows: from(+at), response_metadata: { next_cursor: cursor(at) ?? "" } },
    }),
    { columns: ["a", "b", "c"], rows, response_metadata: { next_cursor: "" } },
    3,
  ],
  [
    "a cursor past an empty page",
    { cursor: text },
    ({ cursor: at }) => ({ body: at ? { rows } : { rows: [], next_cursor: "k" } }),
    { rows },
    2,
  ],
  [
    "has_more and the last id",
    { starting_after: text },
    ({ starting_after: at = 0 }) => ({ body: { data: from(+at), has_more: +at < 4 } }),
    { data: rows, has_more: false },
    3,
  ],
  ["pages from 1", { page: integer }, ({ page = 1 }) => ({ body: from(page * 2 - 2) }), rows, 5],
  [
    "pages from 1, as the spec says",
    { page: { ...integer, default: 1 } },
    ({ page = 1 }) => ({ body: from(page * 2 - 2) }),
    rows,
    4,
  ],
  ["pages from 0", { page: integer }, ({ page = 0 }) => ({ body: from(page * 2) }), rows, 4],
  [
    "pages that end in 404",
    { page: { ...integer, minimum: 1 } },
    ({ page = 1 }) => ({ status: page > 3 ? 404 : 200, body: from(page * 2 - 2) }),
    rows,
    4,
  ],
  [
    "pages that end by repeating",
    { page: { ...integer, minimum: 1 } },
    ({ page = 1 }) => ({ body: from(Math.min(page, 3) * 2 - 2) }),
    rows,
    4,
  ],
  [
    "an offset and a total",
    { offset: integer },
    ({ offset = 0 }) => ({ body: { items: from(+offset), totalCount: 5 } }),
    { items: rows, totalCount: 5 },
    3,
  ],
  [
    "an offset, where total is the page's size",
    { skip: integer },
    ({ skip = 0 }) => ({ body: { items: from(+skip), total: from(+skip).length } }),
    { items: rows, total: 1 },
    4,
  ],
])("allPages follows %s", async (_, parameters, reply, whole, requests) => {
  const { call, seen } = await paged(parameters, reply);
  expect(await call("list", { allPages: true })).toEqual(whole);
  expect(seen).toHaveLength(requests);
});

test("without allPages one page is read, and the argument is never sent", async () => {
  const { call, seen } = await paged(
    {},
    byLink((at) => `?at=${at}`),
  );
  expect(await call("list", { allPages: false })).toEqual(from(0));
  expect(seen.map(({ url }) => url)).toEqual(["/v1/rows"]);
});

test("a list of exactly maxPages pages is read, and one more is refused", async () => {
  const numbered = [
    { page: { ...integer, default: 1 } },
    ({ page = 1 }: any) => ({ body: from(page * 2 - 2) }),
  ] as const;
  for (const [parameters, reply] of [numbered, [{}, byLink((at) => `?at=${at}`)] as const]) {
    expect(await (await paged(parameters, reply, { maxPages: 3 })).call("list", { allPages: true })).toEqual(rows);
    expect(await (await paged(parameters, reply, { maxPages: 2 })).failure("list", { allPages: true })).toMatchObject({
      code: "limit",
      message: "allPages stopped after 4 items: there are more than 2 pages",
    });
  }
});

test.each<[object, any, RegExp]>([
  [{}, { body: rows, headers: { link: "</other/rows>; rel=next" } }, /leaves this API's address/],
  [{ cursor: text }, { body: { rows, next_cursor: "k" } }, /has given before/],
  [{}, { body: { rows, has_more: true } }, /not how to ask/],
  [{ page: integer }, { body: { rows, has_more: true } }, /has given before/],
  [{ cursor: text }, { body: { byId: { a: 1 }, next_cursor: "k" } }, /no list to join/],
])("a list that is known to be short is an error: %j %j", async (parameters, reply, problem) => {
  const { failure } = await paged(parameters, () => reply);
  expect((await failure("list", { allPages: true })).message).toMatch(problem);
});

test("a list that may be short draws a warning", async () => {
  const { sandbox } = await paged({ after: text }, () => ({ body: rows }));
  const result = await sandbox.run("return await tools.shop.list({ allPages: true })");
  expect(result).toMatchObject({ value: rows, warnings: [{ code: "pages_unknown" }] });
});

test("a search by POST sends its cursor in the body", async () => {
  const requestBody = json(object({ words: text, start_cursor: text }));
  const { call, seen } = await shop(
    specOf({ "/search": { post: { operationId: "search", requestBody } } }),
    {},
    (request, response) => {
      const { start_cursor: at = 0 } = JSON.parse(request.text);
      answer(response, 200, { results: from(+at), next_cursor: cursor(at) ?? null });
    },
  );
  expect(await call("search", { words: "a", allPages: true })).toEqual({ results: rows, next_cursor: null });
  expect(seen.at(-1)!.text).toBe('{"words":"a","start_cursor":"4"}');
});

test("a raw GET reads pages too, and a key in the query is neither lost nor doubled", async () => {
  const linked = await paged(
    {},
    byLink((at) => `?at=${at}&key=s3cret-key`),
    { query: { key: "s3cret-key" } },
  );
  expect((await linked.call("request_get", { path: "/rows", allPages: true })).body).toEqual(rows);
  expect(linked.seen.at(-1)!.url).toBe("/v1/rows?at=4&key=s3cret-key");
  const numbered = await paged({}, ({ page }) => ({ body: from(page * 2 - 2) }));
  expect((await numbered.call("request_get", { path: "/rows?a=b", query: { page: 1 }, allPages: true })).body).toEqual(
    rows,
  );
  expect(numbered.seen.at(-1)!.url).toBe("/v1/rows?a=b&page=4");
});
