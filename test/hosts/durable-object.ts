import { randomBytes, randomUUID } from "node:crypto";
import { BlobHandle } from "@tercet/core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { journalContract, store } from "../journal/contract.js";
import { bytes, codeOf, collect, pieces, run, texts } from "../journal/support.js";
import { parse, stringify } from "./project/worker/wire.js";
import { buildWorker } from "./support.js";

/** The tests of `durableObjectJournal`, which runs in workerd and keeps its storage in `folder`. */
export function durableObjectTests(folder: string) {
  let worker: Awaited<ReturnType<typeof buildWorker>>;
  let server: Awaited<ReturnType<typeof worker.start>>;
  beforeAll(async () => void (server = await (worker = await buildWorker("journal.js", folder)).start()));
  afterAll(() => server?.kill());

  function place() {
    const name = randomUUID();
    async function call(target: number | Promise<number>, method: string, ...args: unknown[]) {
      const body = stringify({ target: await target, method, args: args.filter((each) => each !== undefined) });
      const { value, error } = parse(await (await fetch(`${server.url}/${name}`, { method: "POST", body })).text());
      if (error) throw Object.assign(new Error(), error);
      return value;
    }
    const remote = (target: number | Promise<number>, methods: string[]) =>
      Object.fromEntries(methods.map((method) => [method, (...args: unknown[]) => call(target, method, ...args)]));
    const log = (target: number) => ({
      ...remote(target, ["append", "release"]),
      async putBlob({ id, mediaType, size }: BlobHandle, chunks: AsyncIterable<unknown>) {
        await call(target, "putBlob", [id, mediaType, size], await Array.fromAsync(chunks));
      },
    });
    // It is a promise too, so that a refusal of its options can be seen.
    function open(options?: object): any {
      const target = call(0, "open", options);
      return Object.assign(target, {
        ...remote(target, ["read", "list", "prune", "erase", "close"]),
        create: async (given: object) => log(await call(target, "create", given)),
        claim: async (...args: string[]) => log(await call(target, "claim", ...args)),
        findBlob: (...args: string[]) =>
          call(target, "findBlob", ...args).then((it) => it && new BlobHandle(...(it as [string, string, number]))),
        async *readBlob(...args: unknown[]) {
          yield* await call(target, "readBlob", ...args);
        },
      });
    }
    return { open, sql: (text: string) => call(0, "sql", text), deleteAll: () => call(0, "deleteAll") };
  }

  test("a Worker uploads no engine but JavaScript's unless it imports another", () => {
    expect(worker.wasm).toEqual([expect.stringMatching(/quickjs\.wasm$/)]);
  });

  journalContract(place);

  const data = randomBytes(3_000_000);
  const blob = new BlobHandle("b1", "image/png", data.length);
  const whole = { start: 0, end: data.length };

  test("a killed object's run is claimed at once, with its records and blobs", async () => {
    const { open } = place();
    const log = await open().create(run("r"));
    await log.append(bytes("one"), false);
    await log.putBlob(blob, pieces(data));
    expect(await codeOf(() => open().claim("r", "s"))).toBe("run_busy");
    await server.kill();
    server = await worker.start();
    const journal = open();
    await (await journal.claim("r", "s")).append(bytes("two"), true);
    expect(texts((await journal.read("r", "s")).records)).toEqual(["one", "two"]);
    expect(await journal.findBlob("b1", "s")).toEqual(blob);
    const range = { start: 262_143, end: 2_500_000 };
    expect(data.subarray(range.start, range.end).equals(await collect(journal.readBlob("b1", "s", range)))).toBe(true);
    expect(await codeOf(() => collect(journal.readBlob("b1", "other", whole)))).toBe("unknown_blob");
  });

  test("runs of a scope share a blob, which goes with the last of them", async () => {
    const { open, sql } = place();
    const journal = open();
    const [a, b] = [await journal.create(run("a")), await journal.create(run("b"))];
    await a.putBlob(blob, pieces(data));
    for (const log of [a, b, b]) await log.putBlob(blob, pieces(bytes("not read")));
    expect((await journal.list()).map((summary) => Math.floor(summary.bytes / data.length))).toEqual([1, 1]);
    await a.release("done");
    expect(await journal.prune({ maxBytes: 0 })).toEqual(["a"]);
    expect(data.equals(await collect(journal.readBlob("b1", "s", whole)))).toBe(true);
    await b.release("done");
    await journal.erase("s");
    expect(await sql("SELECT seq FROM tercet_chunks")).toEqual([]);
    expect(await sql("SELECT finished_bytes FROM tercet_journal")).toEqual([{ finished_bytes: 0 }]);
  });

  test("a stream that breaks leaves no blob", async () => {
    const { open, sql } = place();
    const journal = open();
    const log = await journal.create(run("r"));
    expect(await codeOf(() => log.putBlob(blob, [data.subarray(0, 600_000), { code: "cut" }]))).toBe("cut");
    expect(await journal.findBlob("b1", "s")).toBeUndefined();
    await log.release("failed");
    expect(await sql("SELECT seq FROM tercet_chunks")).toEqual([]);
  });

  test.each([
    ["UPDATE tercet_records SET data = x'00' WHERE seq = 0", "journal_damaged"],
    ["DELETE FROM tercet_records WHERE piece = 2", "journal_damaged"],
    ["DELETE FROM tercet_records WHERE seq = 1", "journal_damaged"],
    ["DROP TABLE tercet_records", "journal_damaged"],
    ["UPDATE tercet_journal SET version = 2", "journal_version"],
  ])("%s gives %s", async (damage, code) => {
    const { open, sql } = place();
    const log = await open().create(run("r"));
    for (const record of [bytes("a"), data]) await log.append(record, false);
    await sql(damage);
    expect(await codeOf(() => open().read("r", "s"))).toBe(code);
  });

  test("after the object's deleteAll, it starts afresh and a live run can write no more", async () => {
    const { open, deleteAll } = place();
    const journal = open();
    const live = await journal.create(run("live"));
    await deleteAll();
    await store(journal, "new", "done");
    expect(await codeOf(() => live.append(bytes("a"), false))).toBe("run_busy");
    expect(await journal.list()).toMatchObject([{ runId: "new" }]);
  });
}
