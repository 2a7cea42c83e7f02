import { describe, expect, test } from "vitest";
import { open, valueOf } from "./support.js";

const closed = (properties: object) => ({ type: "object", properties, additionalProperties: false });
const list = { type: "array", items: closed({ id: { type: "integer" }, vip: { type: "boolean" } }) };
const rows = (count: number) => Array.from({ length: count }, (_, index) => ({ id: index + 1, vip: true }));

describe.each([true, false])("with output schemas: %s", (declared) => {
  const tool = (schema: object, execute: (args) => unknown) => ({ outputSchema: declared ? schema : true, execute });
  const tools = {
    rooms: tool(closed({ rooms: list }), ({ count = 2 }) => ({ rooms: rows(count) })),
    search: tool(list, ({ count = 1 }) => rows(count)),
    page: tool(closed({ rooms: list, next_cursor: true }), () => ({ rooms: rows(2), next_cursor: "b" })),
    two: tool({}, () => ({ rooms: rows(1), guests: rows(1) })),
    record: tool({}, () => ({ name: "Ada", rooms: rows(1) })),
  };

  test.each([
    ["const rooms = await tools.rooms({}); return rooms.find((room) => room.id > 1).id", 2, "list"],
    [
      "let n = 0\nconst rooms = await tools.rooms({})\nfor (const room of rooms) n += room.vip ? 1 : 0\nrooms.forEach(() => n++)\nreturn n",
      4,
      "list",
    ],
    [
      "const r = await tools.rooms({}); const [a] = r; return [a.id, r[0].id, r[r.length - 1].id, [...r].length]",
      [1, 1, 2, 2],
      "list",
    ],
    ["return (await tools.rooms({}).filter(async (room) => room.id > 1)).length", 1, "list"],
    [
      "const all = await Promise.all([1, 3].map((count) => tools.rooms({ count }))); return all.map((r) => r.length)",
      [1, 3],
      "list",
    ],
    ["const rooms = await tools.rooms({}); let n = 0; for (const _ of rooms) n++; return n", 2, "list"],
    ["const guest = await tools.search({}); return guest.vip ? guest.id : 0", 1, "item"],
    ["const { id } = await tools.rooms({ count: 1 }); return id", 1, "item"],
  ])("%j", async (source, value, as) => {
    const result = await (await open(tools)).run(source);
    expect([valueOf(result), result.warnings]).toEqual([value, []]);
    expect(result.repairs.map(({ name }) => name)).toContain(`result_as_${as}`);
    const unaided = await (await open(tools, { repairs: { [`result_as_${as}`]: false } })).run(source);
    expect(unaided.value).not.toEqual(value);
  });

  test.each([0, 2])("a list of %d items is not taken for one", async (count) => {
    const { fault } = await (
      await open(tools)
    ).run(`const guest = await tools.search({ count: ${count} });\nreturn guest.id`);
    expect(fault).toMatchObject({ line: 2, message: expect.stringContaining(`a list of ${count} items`) });
  });

  test("a page that is used as a list is still one page", async () => {
    const result = await (await open(tools)).run("return (await tools.page({})).length");
    expect([valueOf(result), result.warnings.map(({ code }) => code)]).toEqual([2, ["unread_page"]]);
  });

  test.each([
    "return (await tools.two({})).length ?? null",
    "return (await tools.record({})).id ?? null",
    "const r = await tools.search({ count: 0 }); return r.error ? 1 : null",
    "const own = { rooms: [1] }; await tools.rooms({}); return own.length ?? null",
  ])("nothing is guessed: %s", async (source) => {
    expect(await (await open(tools)).run(source)).toMatchObject({ value: null, repairs: [] });
  });
});
