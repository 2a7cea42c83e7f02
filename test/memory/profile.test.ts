import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { openMemory } from "@tercet/memory";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/sandbox.js";
import { assistant, concepts, contents, extracting, fresh, scripted, user } from "./support.js";
import { execSql } from "../support/sqlite.js";

describe("with no model", () => {
  test("messages and memories are found after reopening, and a repeat adds nothing", async () => {
    const { memory, profile, path } = await fresh();
    const messages = [user("I am running the Oslo marathon"), assistant("Good luck!")];
    expect(await profile.ingest(messages, { sessionId: "a" })).toEqual({ added: 2, memories: [], rejected: 0 });
    expect((await profile.ingest([...messages, user("Thanks")], { sessionId: "a" })).added).toBe(1);
    const { id } = await profile.remember({ content: "The café opens at 7" });
    expect((await profile.remember("The café opens at 7")).id).toBe(id);
    await memory.close();
    await expect(profile.list()).rejects.toMatchObject({ code: "closed" });

    const again = await fresh({ path });
    expect(await again.profile.recall("who runs marathons?")).toMatchObject({
      candidates: [{ type: "message", role: "user", content: messages[0]!.content, channels: ["messages"] }],
    });
    expect((await again.profile.recall("CAFE")).candidates).toMatchObject([{ id, type: "fact", channels: ["text"] }]);
    expect(await again.memory.profiles()).toEqual([{ name: "ana", memories: 1, messages: 3 }]);
    expect(statSync(path).mode & 0o777).toBe(0o600);
  });

  test.each([
    ["我住在北京，喜欢吃饺子", "北京"],
    ["東京でラーメンを食べた", "ラーメン"],
    ["Я живу в Москве", "москве"],
    ["मैं दिल्ली में रहता हूँ", "दिल्ली"],
    ["The budget is $12,500", "12500"],
    ["To be or not to be", "to be"],
  ])("%s is found by %s", async (content, query) => {
    const { profile, found } = await fresh();
    await profile.ingest([user(content), user("Something else entirely")]);
    expect(await found(query)).toEqual([content]);
  });

  test("newer wins a tie, and a good message beats a poor memory", async () => {
    const { profile, found } = await fresh();
    for (const colour of ["red", "blue", "green"]) await profile.remember(`The door is ${colour}`);
    expect(await found("door", { limit: 2 })).toEqual(["The door is green", "The door is blue"]);
    await profile.ingest([user("The garage door code is 7731")]);
    expect((await found("garage door code"))[0]).toBe("The garage door code is 7731");
  });

  test("a topic supersedes, keeps history, and can go back", async () => {
    const { profile, found } = await fresh();
    const paris = await profile.remember({ content: "I live in Paris", topic: "home city" });
    const rome = await profile.remember({ content: "I live in Rome", topic: "Home_City" });
    expect(await found("where do I live")).toEqual(["I live in Rome"]);
    expect((await profile.recall("home city")).candidates).toMatchObject([{ id: rome.id, channels: ["topic"] }]);
    expect(await profile.get(paris.id)).toMatchObject({ content: "I live in Paris", supersededBy: rome.id });
    expect(contents(await profile.list({ history: true }))).toEqual(["I live in Rome", "I live in Paris"]);
    await profile.remember("I live in Paris");
    expect(contents(await profile.list())).toEqual(["I live in Paris"]);
    await profile.forget(paris.id);
    expect(await found("live")).toEqual([]);
  });

  test("events and tasks on one topic all stay", async () => {
    const { profile } = await fresh();
    for (const content of ["Ran 5 km", "Ran 8 km"]) await profile.remember({ content, type: "event", topic: "run" });
    expect(await profile.list({ type: "event", topic: "running" })).toHaveLength(2);
    expect(contents(await profile.list({ limit: 1, offset: 1 }))).toEqual(["Ran 5 km"]);
  });

  test("an old entry is found among thousands that share its common words", async () => {
    const { profile, found } = await fresh();
    await profile.ingest([user("alpha beta report"), user("alpha zebra"), user("zebra crossing")]);
    for (let batch = 0; batch < 5; batch++) {
      await profile.ingest(
        Array.from({ length: 500 }, (_, at) => user(`${at % 2 ? "alpha" : "beta"} report n${batch}x${at}`)),
      );
    }
    expect((await found("alpha beta"))[0]).toBe("alpha beta report");
    expect((await found("zebra alpha"))[0]).toBe("alpha zebra");
    expect((await found("report n0x7"))[0]).toBe("alpha report n0x7");
  });
});

test("profiles share neither entries, ids nor statistics", async () => {
  const { memory, profile } = await fresh({ models: [concepts([/cat/, /dog/])] });
  const { id } = await profile.remember({ content: "A cat", topic: "pet", sessionId: "s" });
  await profile.remember("A dog");
  const before = await profile.recall("cat dog");
  const other = memory.profile("ana ");
  expect([await other.get(id), await other.forget(id), await other.list()]).toEqual([undefined, false, []]);
  await other.remember({ content: "dog one", topic: "pet" });
  await other.ingest([user("dog two"), user("dog three")], { sessionId: "s" });
  expect(contents((await other.recall("cat")).candidates)).toEqual([]);
  expect(await profile.recall("cat dog")).toEqual(before);
  await other.deleteSession("s");
  expect(await memory.deleteProfile("ana ")).toEqual({ memories: 1, messages: 0 });
  expect(await profile.recall("cat dog")).toEqual(before);
  expect((await other.recall("dog")).candidates).toEqual([]);
});

const table: Parameters<typeof extracting>[0] = {
  zq4411: ["fact", "locker code", "The user's locker code is zq4411."],
  Paris: ["fact", "home city", "The user lives in Paris."],
  Rome: ["fact", "home city", "The user lives in Rome."],
};
const withModels = (path?: string) =>
  fresh({ path, models: [scripted({ memories: extracting(table) }), concepts([/locker|zq4411/, /live/])] });
const bytesBeside = (path: string) =>
  readdirSync(dirname(path))
    .filter((name) => !name.endsWith("-shm"))
    .map((name) => readFileSync(join(dirname(path), name), "latin1"))
    .join("");

describe("forget", () => {
  const talk = [user("My locker code is zq4411. I collect stamps."), assistant("Noted, zq4411 it is. Anything else?")];

  test("clears every index, the source, its echo, repeats elsewhere and the file, for good", async () => {
    const { profile, found, path } = await withModels();
    const { memories } = await profile.ingest(talk, { sessionId: "a" });
    await profile.ingest([user("As I said, zq4411 is the code of my locker")], { sessionId: "b" });
    const backup = await profile.export();
    expect(await profile.forget(memories[0]!.id)).toBe(true);
    expect(await profile.forget(memories[0]!.id)).toBe(false);
    await profile.ingest(talk, { sessionId: "a" });
    await profile.import(backup);
    expect(await found("locker code zq4411")).toEqual([]);
    expect(await found("stamps")).toEqual(["I collect stamps."]);
    expect(JSON.stringify(await profile.export())).not.toContain("zq4411");
    await profile.deleteSession("none");
    expect(bytesBeside(path)).not.toContain("zq4411");
    await profile.remember("The user's locker code is zq4411.");
    expect(await found("locker")).toHaveLength(1);
  });

  test("a message takes its memories with it", async () => {
    const { profile, found } = await withModels();
    const { memories } = await profile.ingest(talk);
    await profile.forget(memories[0]!.sources![0]!);
    expect(await found("locker zq4411 stamps")).toEqual([]);
    expect((await profile.ingest(talk)).added).toBe(0);
  });

  test("with no model, cuts the same words from messages and spares their neighbours", async () => {
    const { profile, found } = await fresh();
    await profile.ingest([user("My PIN is 1234"), user("Hello. My PIN is 1234, remember."), user("Her PIN is 9999")]);
    await profile.forget((await profile.remember("My PIN is 1234")).id);
    expect(await found("PIN 1234")).toEqual(["Her PIN is 9999"]);
  });

  test("holds against an extraction that was under way", async () => {
    const chat = scripted({
      async memories(asked) {
        await profile.forget((await profile.list({ type: "message" }))[0]!.id);
        return extracting(table)(asked);
      },
    });
    const { profile, found } = await fresh({ models: [chat] });
    expect((await profile.ingest([talk[0]!])).memories).toEqual([]);
    expect(await found("locker")).toEqual([]);
  });
});

test("deleting a conversation restores what it superseded, and keeps what was also said elsewhere", async () => {
  const { memory, profile, found, path } = await withModels();
  await profile.ingest([user("I live in Paris"), user("My locker code is zq4411")], { sessionId: "a" });
  await profile.ingest([user("I live in Rome"), user("My locker code is zq4411")], { sessionId: "b" });
  expect(await profile.list({ sessionId: "b" })).toHaveLength(2);
  expect(await profile.deleteSession("b")).toEqual({ memories: 1, messages: 2 });
  expect(contents(await profile.list())).toEqual([table.Paris![2], table.zq4411![2]]);
  expect((await found("live"))[0]).toBe(table.Paris![2]);
  expect(bytesBeside(path)).not.toMatch(/rome/i);
  await memory.deleteProfile("ana");
  expect(bytesBeside(path)).not.toMatch(/zq4411|paris/i);
  expect(await memory.profiles()).toEqual([]);
});

describe("export", () => {
  test("round-trips history, sources and what was forgotten, after any run of operations", async () => {
    const { memory } = await withModels(":memory:");
    const text = fc.constantFrom("I live in Paris", "I live in Rome", "My locker code is zq4411. Hi.", 'x\0"y\ud800');
    const step = fc.tuple(fc.nat(4), text, fc.constantFrom("a", "b", undefined), fc.nat());
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 12 }), async (steps) => {
        const [from, to] = [memory.profile("from"), memory.profile("to")];
        for (const name of ["from", "to"]) await memory.deleteProfile(name);
        for (const [kind, content, sessionId, pick] of steps) {
          const { entries } = await from.export();
          if (kind < 2)
            await from.ingest([user(content, kind ? "2026-03-01T23:00:00-08:00" : undefined)], { sessionId });
          if (kind === 2) await from.remember({ content, sessionId, topic: pick % 2 ? "home city" : undefined });
          if (kind === 3) await from.forget(entries[pick % entries.length]?.id ?? "");
          if (kind === 4) await from.deleteSession(sessionId ?? "a");
        }
        const data = JSON.parse(JSON.stringify(await from.export()));
        await to.import(data);
        expect(await to.import(data)).toEqual({ memories: 0, messages: 0 });
        expect(await to.export()).toEqual(data);
        expect(await to.recall("live locker")).toEqual(await from.recall("live locker"));
      }),
      { seed: 9, numRuns: 60, endOnFailure: true },
    );
  });

  test("a newer version, another file or one bad entry imports nothing", async () => {
    const { memory, profile } = await fresh();
    await profile.ingest([user("one"), user("two")]);
    const data: any = await profile.export();
    const other = memory.profile("other");
    await expect(other.import({ ...data, version: 2 })).rejects.toMatchObject({ code: "memory_version" });
    await expect(other.import([] as any)).rejects.toThrow("not a memory export");
    data.entries[1].createdAt = "01/02/2026";
    await expect(other.import(data)).rejects.toThrow("export.entries[1].createdAt must be a time");
    expect((await other.export()).entries).toEqual([]);
  });
});

describe("bad input", () => {
  test("a query is never syntax", async () => {
    const { profile, found } = await fresh();
    await profile.remember("apples and pears");
    const syntax = [
      '"',
      "'",
      "*",
      "(",
      ")",
      "^",
      "-",
      "+",
      ":",
      "{",
      "\0",
      "\ud800",
      "NOT",
      "NEAR(",
      "OR",
      "terms:",
      "%",
      ";--",
      "\u0301",
      "\u093f",
    ];
    const noise = fc.array(fc.oneof(fc.constantFrom(...syntax), fc.string({ unit: "binary", maxLength: 4 })));
    await fc.assert(
      fc.asyncProperty(noise, noise, async (before, after) => {
        expect(await found([...before, "apples", ...after].join(" "))).toEqual(["apples and pears"]);
      }),
      { seed: 9, numRuns: 300 },
    );
    expect(await found("apples NOT pears")).toHaveLength(1);
    for (const query of ["app*", "'; DROP TABLE entries; --", "", '""']) expect(await found(query)).toEqual([]);
  });

  test("each limit holds at its edge, is named one past it, and nothing of the call is kept", async () => {
    const { profile } = await fresh();
    const many = (length: number) => Array.from({ length }, (_, at) => user(`m${at}`));
    const refusal = (message: string) => ({ code: "too_large", message: expect.stringContaining(message) });
    await expect(profile.ingest([user("ok"), user("é".repeat(16_384) + "x")])).rejects.toMatchObject(
      refusal("messages[1].content is 32769 bytes, and the limit is 32768"),
    );
    await expect(profile.ingest(many(501))).rejects.toMatchObject(refusal("the limit is 500"));
    await expect(profile.remember("x".repeat(32_769))).rejects.toMatchObject(refusal("32768"));
    await expect(profile.recall("x".repeat(1_025))).rejects.toMatchObject(refusal("the limit is 1024"));
    expect((await profile.export()).entries).toEqual([]);
    expect((await profile.ingest([...many(499), user("é".repeat(16_384))])).added).toBe(500);
    expect((await profile.recall("x".repeat(1_024))).candidates).toEqual([]);
  });

  test("a wrong shape is named, and the shapes of chat APIs are taken", async () => {
    const { memory, profile } = await fresh();
    await expect(profile.ingest([{ role: "user" }] as any)).rejects.toThrow("messages[0].content must be a string");
    await expect(profile.ingest("hi" as any)).rejects.toThrow("must be a list");
    await expect(profile.remember(" ")).rejects.toThrow("content is empty");
    await expect(profile.recall("x", { limit: 0 })).rejects.toThrow("options.limit");
    expect(() => memory.profile("")).toThrow("name is empty");
    await expect(openMemory({ path: ":memory:", models: {} as any })).rejects.toThrow("models must be");
    await expect(openMemory({ path: ":memory:", chatModel: "a/b" })).rejects.toThrow("no chat model is named a/b");
    await profile.ingest([
      { role: "assistant", content: null },
      { role: "user", content: [{ type: "text", text: "Look" }, { type: "image" }], timestamp: 1_772_323_200 },
    ]);
    expect(await profile.list({ type: "message" })).toMatchObject([
      { content: "Look", createdAt: "2026-03-01T00:00:00.000Z" },
    ]);
  });

  test("one moment and one text, however they are spelled, are one message", async () => {
    const { profile } = await fresh();
    const times = ["2026-03-01T15:30:00+0530", "2026-03-01 10:00:00", "2026-03-01T05:00:00.000-05:00"];
    await profile.ingest(times.map((time) => user(time, time)));
    const kept = await profile.list({ type: "message" });
    expect(kept.map(({ createdAt }) => createdAt)).toEqual(times.map(() => "2026-03-01T10:00:00.000Z"));
    expect((await profile.ingest([user("caf\u00e9"), user("cafe\u0301")])).added).toBe(1);
  });

  test("a file that is not ours, or is newer, is refused and left alone", async () => {
    const folder = scratch();
    const [text, foreign, newer] = ["text", "foreign", "newer"].map((name) => join(folder, name)) as [
      string,
      string,
      string,
    ];
    writeFileSync(text, "my notes\n".repeat(100));
    execSql(foreign, "CREATE TABLE t (x)");
    await (await openMemory({ path: newer })).close();
    execSql(newer, "PRAGMA user_version = 2");
    for (const [path, code] of [
      [text, "memory_damaged"],
      [foreign, "memory_damaged"],
      [newer, "memory_version"],
    ] as const) {
      const before = readFileSync(path);
      await expect(openMemory({ path })).rejects.toMatchObject({ code });
      expect(readFileSync(path).equals(before)).toBe(true);
    }
    await expect(openMemory({ path: folder })).rejects.toMatchObject({ code: "memory_unavailable" });
  });
});
