import { quickjs } from "@tercet/runtime-quickjs";
import { scheme } from "@tercet/runtime-scheme";
import { starlark } from "@tercet/runtime-starlark";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { open, readOnly } from "../support/sandbox.js";

const [integer, string] = [{ type: "integer" }, { type: "string" }];
const object = (properties: object, more = {}) => ({ type: "object", properties, ...more });
const list = (items: object) => ({ type: "array", items });
const read = (input: object, outputSchema: object | undefined, execute: (args) => unknown) => ({
  annotations: readOnly,
  inputSchema: object(input),
  outputSchema,
  execute,
});

const pen = object({ id: integer, area: string, keeper_id: integer });
const pens = [1, 2, 3, 4, 5, 6].map((id) => ({ id, area: "north", keeper_id: 10 + id }));
const keeper = object({ id: integer, name: string, age: integer }, { additionalProperties: false });

const zoo = {
  get_pen: read({ id: integer }, pen, ({ id }) => ({ ...pens[id - 1], undeclared: 1 })),
  get_keeper: read({ id: integer }, keeper, ({ id }) => ({ id, name: "Ada", age: 30 })),
  all_pens: read({}, list(pen), () => pens),
  get_photo: read({}, { "x-blob": true }, () => "handle"),
  list_pens: read(
    { cursor: { type: ["string", "null"] }, limit: integer },
    object({ pens: list(pen), next_cursor: { type: ["string", "null"] } }),
    ({ cursor }) => ({
      pens: pens.slice(Number(cursor ?? 0)).slice(0, 2),
      next_cursor: cursor === "4" ? null : String(Number(cursor ?? 0) + 2),
    }),
  ),
  numbered: read({ page: integer }, undefined, () => ({ items: [1, 2], meta: { totalPages: 3 } })),
  counted: read({ offset: integer }, undefined, () => ({ items: [1, 2], total: 4 })),
  bill: read({ start: string }, undefined, () => ({ items: [1, 2], total: 40 })),
  get_vet: read({}, z.object({ name: z.string() }), () => ({ name: "Ada", phone: "5" })),
  ring: { inputSchema: object({ phone: string, text: string }), execute: () => true },
};

type Case = [source: string, code?: string, words?: RegExp];

const js: Case[] = [
  ["return (await tools.zoo.get_vet()).phone.length"],
  ["const found = await tools.zoo.all_pens(); return found.id ?? found.length"],
  ['return (await tools.zoo.all_pens()).filter((p) => p.status === "open")', "missing_field", /id, area, keeper_id/],
  [
    "const { zoo } = tools; const { pens } = await zoo.list_pens({ limit: 2 }); return pens.filter((p) => p.id > 9 && p.empty)",
    "missing_field",
    /pens\[…\] in the result of tools.zoo.list_pens has no field empty/,
  ],
  [
    "const all = []; for (const id of [1]) all.push(await tools.zoo.get_pen({ id })); return all.map((p) => p.keeper?.name)",
    "missing_field",
    /did you mean keeper_id/,
  ],
  ["return (await tools.zoo.all_pens()).pens ?? []", "missing_field", /it is a list/],
  ["return (await tools.zoo.get_photo()).caption ?? 0", "missing_field", /handle/],
  [
    "await tools.zoo.ring({}); const { email } = await tools.zoo.get_keeper({ id: 1 }); return email",
    "unknown_field",
    /id, name, age/,
  ],
  [
    "const [p, k] = await Promise.all([tools.zoo.get_pen({ id: 1 }), tools.zoo.get_keeper({ id: 1 })]); return k.area",
    "unknown_field",
  ],
  [
    "const ks = await Promise.all([1].map(async (id) => { return tools.zoo.get_keeper({ id }) })); for (const k of ks) text(k.nam)",
    "unknown_field",
    /did you mean name/,
  ],
  ["const k = await tools.zoo.get_keeper({ id: 1 }); return k.email ? k.email.length : 0", "missing_field"],
  ["const r = await tools.zoo.list_pens({ limit: 2 }); return r.size ?? 0", "missing_field", /pens, next_cursor/],
  ["const k = await tools.zoo.get_keeper({ id: 1 }); if (k.error || k.fault) return [k.error, k.fault]; return 1"],
  ["return (await tools.zoo.get_pen({ id: 1 })).undeclared"],
  ["const k = await tools.zoo.get_keeper({ id: 1 }); k.score = 1; return k.score"],
  ["const k = await tools.zoo.get_keeper({ id: 1 }); Object.assign(k, { score: 1 }); return k.score"],
  ["const k = await tools.zoo.get_keeper({ id: 1 }); if (k.error) return 0; return k.title ?? k.name"],
  ["const r = await tools.zoo.all_pens(); return Array.isArray(r) ? r.length : r.pens.length"],
  ["let r = await tools.zoo.get_keeper({ id: 1 }); r = await tools.zoo.get_pen({ id: 1 }); return r.area"],
  ["let r = await tools.zoo.all_pens(); r = r.map((p) => ({ ...p, n: 1 })); return r.map((p) => p.n)"],
  [
    "const r = await Promise.allSettled([tools.zoo.get_keeper({ id: 1 })]); return r.map((each) => each.value.name.length)",
  ],

  ["return (await tools.zoo.get_pen({ id: 1 })).keeper_id + 1", "id_misuse", /keeper_id in the result/],
  ["let sum = 0; for (const p of await tools.zoo.all_pens()) sum += p.keeper_id; return sum", "id_misuse"],
  ["return (await tools.zoo.all_pens()).reduce((sum, p) => sum + p.keeper_id, 0)", "id_misuse"],
  [
    "const p = await tools.zoo.get_pen({ id: 1 }); await tools.zoo.ring({ phone: p.keeper_id })",
    "id_misuse",
    /as the text phone/,
  ],
  [
    "const p = await tools.zoo.get_pen({ id: 1 }); return tools.zoo.get_keeper({ id: p.id })",
    "id_misuse",
    /pass its field keeper_id/,
  ],
  ['return (await tools.zoo.all_pens()).sort((a, b) => b.id - a.id).filter((p) => p.id % 2).map((p) => "#" + p.id)'],
  [
    "const p = await tools.zoo.get_pen({ id: 1 }); await tools.zoo.ring({ text: p.keeper_id }); return (await tools.zoo.get_keeper({ id: p.keeper_id })).age + 1",
  ],

  ["return (await tools.zoo.list_pens()).pens.length", "unread_page", /pass next_cursor as cursor/],
  [
    "const a = await tools.zoo.list_pens(); return (await tools.zoo.list_pens({ cursor: a.next_cursor })).pens.length",
    "unread_page",
    /2 pages/,
  ],
  ["return (await tools.zoo.numbered({ page: 1 })).items.length", "unread_page", /totalPages is 3/],
  ["return (await tools.zoo.counted({})).items.length", "unread_page"],
  ["return [await tools.zoo.counted({}), await tools.zoo.counted({ offset: 2 }), await tools.zoo.bill()]"],
  ["return (await tools.zoo.counted({})).total"],
  ["return (await tools.zoo.numbered({ page: 2 })).items"],
  ["return (await tools.zoo.list_pens()).pens[0].area"],
  ['const total = store("total", 0); return 1', "store_as_load"],
  [
    "for (let cursor; ; ) { const r = await tools.zoo.list_pens({ cursor }); if (r.pens.some((p) => p.id === 3)) return 1; cursor = r.next_cursor }",
  ],
];

const star: Case[] = [
  ['[p for p in tools.zoo.all_pens() if p.get("status") == "open"]', "missing_field", /id, area, keeper_id/],
  ['zoo = tools.zoo\nzoo.get_pen(id=1).get("visits", [])', "missing_field"],
  [
    'def keeper(id):\n  return tools.zoo.get_keeper(id=id)\ntools.zoo.ring()\nkeeper(1)["email"]',
    "unknown_field",
    /id, name, age/,
  ],
  ["sorted(parallel(lambda id: tools.zoo.get_keeper(id=id), [1]), key=lambda k: k.years)", "unknown_field"],
  [
    'ks = []\nfor id in [1]:\n  ks.append(tools.zoo.get_keeper(id=id))\n[k["nam"] for _, k in enumerate(ks)]',
    "unknown_field",
  ],
  ['tools.zoo.get_pen(id=1)["undeclared"]'],
  ['k = tools.zoo.get_keeper(id=1)\nk["score"] = 1\nk.update(rank=1)\n[k["score"], k["rank"], k.keys()]'],
  ['k = tools.zoo.get_keeper(id=1)\n[k.get("error"), k.get("title") or k.get("name"), k.get("title", k["name"])]'],
  ['k = tools.zoo.get_keeper(id=1)\nk["title"] if "title" in k else 0'],
  ['k = tools.zoo.get_keeper(id=1)\ndef area(k):\n  return k["area"]\narea({"area": 1})'],
  ['tools.zoo.get_pen(id=1)["keeper_id"] + 1', "id_misuse"],
  ['sum(p["keeper_id"] for p in tools.zoo.all_pens())', "id_misuse"],
  ['n = 0\nfor p in tools.zoo.all_pens():\n  n += p["keeper_id"]\nn', "id_misuse"],
  ['tools.zoo.ring(phone=tools.zoo.get_pen(id=1)["keeper_id"])', "id_misuse"],
  ['sorted(tools.zoo.all_pens(), key=lambda p: -p["id"])'],
  ['len(tools.zoo.list_pens()["pens"])', "unread_page"],
  ['tools.zoo.list_pens()["pens"][0]'],
  [
    'c = None\nfor _ in range(9):\n  r = tools.zoo.list_pens(cursor=c)\n  if r["pens"][1]["id"] == 2:\n    break\n  c = r["next_cursor"]\n1',
  ],
  ['total = store("total", 0)\n1', "store_as_load"],
];

const scm: Case[] = [
  [
    '(count (lambda (p) (equal? (get p "status") "open")) (tools.zoo.all_pens))',
    "missing_field",
    /id, area, keeper_id/,
  ],
  ['(for/list ((p (tools.zoo.all_pens))) (get p "visits" 0))', "missing_field"],
  ['(tools.zoo.ring) (define k (tools.zoo.get_keeper :id 1)) (list (get k "email"))', "unknown_field", /id, name, age/],
  ['(define (years k) (+ 1 (get k "years"))) (years (tools.zoo.get_keeper :id 1))', "unknown_field"],
  ['(get (tools.zoo.get_pen :id 1) "undeclared")'],
  ['(define k (tools.zoo.get_keeper :id 1)) (hash-set! k "score" 1) (get k "score")'],
  ['(define k (tools.zoo.get_keeper :id 1)) (if (get k "error") 0 (or (get k "title") (get k "name")))'],
  ['(define (area p) (get p "area" 0)) (area (tools.zoo.get_keeper :id 1)) (map area (tools.zoo.all_pens))'],
  ['(+ (get (tools.zoo.get_pen :id 1) "keeper_id") 1)', "id_misuse"],
  ['(apply + (map (lambda (p) (get p "keeper_id")) (tools.zoo.all_pens)))', "id_misuse"],
  ['(tools.zoo.ring :phone (get (tools.zoo.get_pen :id 1) "keeper_id"))', "id_misuse"],
  ['(length (get (tools.zoo.list_pens) "pens"))', "unread_page"],
  ['(car (get (tools.zoo.list_pens) "pens"))'],
  ['(define total (store "total" 0)) 1', "store_as_load"],
];

test.each([
  [
    quickjs,
    "const count = 1;\nawait tools.zoo.ring({});\nreturn cuont + 1",
    "await tools.zoo.ring({});\n\nwhile (true);",
  ],
  [
    starlark,
    "count = 1\ntools.zoo.ring()\ncuont + 1",
    "[0 for i in range(9)]\n\n[0 for i in range(10 ** 9) for j in range(10 ** 9) if False]",
  ],
  [scheme, "(define total 1)\n(tools.zoo.ring)\n(+ totla 1)", "(define (f) 1)\n(f)\n(let loop () (loop))"],
])("%# the check finds an unbound name, and a spent limit names its line", async (runtime, unbound, endless) => {
  const sandbox = await open({ zoo }, { runtime: runtime() });
  expect(await sandbox.check(unbound)).toMatchObject([{ code: "runtime", line: 3 }]);
  if (runtime === quickjs) return;
  expect((await sandbox.check(unbound))[0].hint).toMatch(/did you mean (count|total)/);
  expect((await sandbox.scope({ limits: { timeoutMs: 1000 } }).run(endless)).fault).toMatchObject({
    code: "timeout",
    line: 3,
  });
});

describe.each([
  ["JavaScript", quickjs, js],
  ["Starlark", starlark, star],
  ["Scheme", scheme, scm],
])("what %s does with results", (_, runtime, cases) => {
  test.each(cases.map(([source, code, words]) => ({ source, code, words })))(
    "$source",
    async ({ source, code, words }) => {
      const result = await (await open({ zoo }, { runtime: runtime() })).run(source);
      const found = code === "unknown_field" ? result.faults : result.warnings;
      expect(
        found?.map((each) => each.code).filter((each) => each !== "no_store"),
        result.report,
      ).toEqual(code ? [code] : []);
      if (code === undefined) expect(result.status, result.report).toBe("done");
      if (code === "unknown_field") expect(result.calls).toEqual([]);
      if (words) expect(result.report).toMatch(words);
    },
  );
});
