import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Sqlite } from "@tercet/core/sqlite";
import { expect, test } from "vitest";
import { start } from "../cli/support.js";
import { scratch } from "../support/sandbox.js";
import { fresh } from "./support.js";

const writer = (...args: string[]) =>
  start(process.execPath, [fileURLToPath(new URL("writer.js", import.meta.url)), ...args]);

async function resultOf({ done }: ReturnType<typeof writer>) {
  const { stdout, stderr } = await done;
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

function expectWhole(path: string, entries: number) {
  const database = new Sqlite(path);
  expect(database.get("PRAGMA integrity_check")).toEqual({ integrity_check: "ok" });
  for (const table of ["entries", "words", "passages", "signs"]) {
    expect(database.get(`SELECT count(*) AS entries FROM ${table}`)).toEqual({ entries });
  }
  database.close();
}

test.each([
  ["message", { memories: 0, messages: 0 }],
  ["fact", { memories: 96, messages: 200 }],
])("after a kill while storing a %s, the file opens and ingesting again completes it", async (type, kept) => {
  const path = join(scratch(), "memory.db");
  const { child, done } = writer(path, "a", type);
  await once(child.stdout, "data");
  child.kill("SIGKILL");
  await done;
  const { memory, found } = await fresh({ path });
  expect((await memory.profiles())[0] ?? { memories: 0, messages: 0 }).toMatchObject(kept);
  expect(await resultOf(writer(path, "a"))).toEqual({ added: 200 - kept.messages, memories: 200 - kept.memories });
  expect(await found("a199")).toEqual(["Parcel a199 is heavy"]);
  expectWhole(path, 400);
});

test("four processes make the file and fill one profile at once, two of them with the same conversation", async () => {
  const path = join(scratch(), "memory.db");
  const results = await Promise.all(["a", "a", "b", "c"].map((session) => resultOf(writer(path, session))));
  expect(results.reduce((sum, { added }) => sum + added, 0)).toBe(600);
  expect(results.flatMap(({ warnings }) => warnings ?? [])).toEqual([]);
  expectWhole(path, 1_200);
});
