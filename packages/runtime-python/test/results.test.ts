import { python } from "@tercet/runtime-python";
import { expect, test } from "vitest";
import { open, readOnly } from "../../../test/support/sandbox.js";

const [integer, string] = [{ type: "integer" }, { type: "string" }];
const user = {
  type: "object",
  properties: { id: integer, name: string, team_id: integer },
  additionalProperties: false,
};
const ada = { id: 1, name: "Ada", team_id: 2 };
const definitions = {
  user: { annotations: readOnly, outputSchema: user, execute: () => ada },
  users: { annotations: readOnly, outputSchema: { type: "array", items: user }, execute: () => [ada] },
};

test.each([
  ['tools.user()["email"]', "unknown_field"],
  ["(await tools.user()).email", "unknown_field"],
  ['async def get():\n  return await tools.user()\n(await get())["email"]', "unknown_field"],
  ["sorted(parallel(lambda n: tools.user(), [1]), key=lambda u: u.age)", "unknown_field"],
  ['us = []\nus.append(tools.user())\n[u["nam"] for _, u in enumerate(us)]', "unknown_field"],
  ['[u for u in tools.users() if u.get("status") == "open"]', "missing_field"],
  ['sum(u["team_id"] for u in tools.users())', "id_misuse"],
  ['n = 0\nfor u in tools.users():\n  n += u["team_id"]\nn', "id_misuse"],
  ['u = tools.user()\nu["score"] = 1\nu.update(rank=1)\n[u["score"], u["rank"], u.keys()]'],
  ['u = tools.user()\nu |= {"score": 1}\nu["score"]'],
  ['u = tools.user()\ndef mark(it): it["score"] = 1\nmark(u)\nu["score"]'],
  ['u = tools.user()\n[u.get("title") or u.get("name"), u.get("title", u["name"])]'],
  ['u = tools.user()\nu["title"] if "title" in u else 0'],
  ['r = tools.users()\nr["users"] if isinstance(r, dict) else r'],
  ['def each():\n  yield {"a": 1}\n  return tools.user()\n[x["a"] for x in each()]'],
])("the check of %j", async (source, code = "") => {
  const result = await (await open(definitions, { runtime: python() })).run(source);
  const found = result.status === "failed" ? result.faults : result.warnings;
  expect([found.map((each) => each.code).join(), result.calls.length === 0], result.report).toEqual([
    code,
    code === "unknown_field",
  ]);
});
