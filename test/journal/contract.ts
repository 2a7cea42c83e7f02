import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { BlobHandle, type Journal, type RunStatus } from "@tercet/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bytes, codeOf, collect, pieces, run, startFixture, texts } from "./support.js";

/** An empty place for a journal. Each `open` is another journal on it, and `child` names it to `fixtures/owner.js`. */
export type Place = {
  open(options?: { maxBytes?: number }): Journal;
  child?: object;
  /** Changes the stored tables behind the journal's back. */
  sql?(statement: string): Promise<any[]>;
};

export async function store(journal: Journal, runId: string, status: RunStatus, size = 10, scope = "s") {
  const log = await journal.create(run(runId, scope));
  await log.append(new Uint8Array(size), false);
  await log.release(status);
}

const ids = async (journal: Journal, filter?: object) => (await journal.list(filter)).map((summary) => summary.runId);

/** What holds for every journal. */
export function journalContract(place: () => Place) {
  test("records come back whole and in order, across owners", async () => {
    const journal = place().open();
    let count = 0;
    const sittings = fc.array(fc.array(fc.tuple(fc.uint8Array({ maxLength: 300 }), fc.boolean()), { maxLength: 4 }), {
      minLength: 1,
      maxLength: 3,
    });
    const property = fc.asyncProperty(sittings, async (all) => {
      const runId = `r'${count++} é`;
      for (const [index, records] of all.entries()) {
        const log = await (index === 0 ? journal.create(run(runId)) : journal.claim(runId, "s"));
        for (const [record, sync] of records) await log.append(record, sync);
        await log.release("paused");
      }
      expect((await journal.read(runId, "s")).records).toEqual(all.flat().map(([record]) => record));
    });
    await fc.assert(property, { seed: 8, numRuns: 20 });
  });

  test("a record may be empty, large, or a view of a larger buffer", async () => {
    const journal = place().open();
    const large = randomBytes(3 << 20);
    const log = await journal.create(run("r"));
    for (const record of [new Uint8Array(0), large, bytes("<<view>>").subarray(2, 6)]) await log.append(record, false);
    const { records, summary } = await journal.read("r", "s");
    expect([records[0].length, large.equals(records[1]), texts(records)[2]]).toEqual([0, true, "view"]);
    expect(summary).toEqual({
      ...run("r"),
      status: "running",
      createdAt: expect.closeTo(Date.now(), -6),
      updatedAt: expect.closeTo(Date.now(), -6),
      bytes: expect.closeTo(large.length, -4),
    });
  });

  test("an unknown run, and another scope's, are unknown_run", async () => {
    const journal = place().open();
    expect(await codeOf(() => journal.read("r", "s"))).toBe("unknown_run");
    expect(await codeOf(() => journal.claim("r", "s"))).toBe("unknown_run");
    await (await journal.create(run("r"))).append(bytes("a"), false);
    expect(await codeOf(() => journal.read("r", "other"))).toBe("unknown_run");
    expect(await codeOf(() => journal.claim("r", "other"))).toBe("unknown_run");
  });

  test("an id is used once, in any scope, and the first run is unharmed", async () => {
    const journal = place().open();
    const log = await journal.create(run("r"));
    expect(await codeOf(() => journal.create(run("r")))).toBe("usage");
    await log.append(bytes("a"), false);
    await log.release("done");
    expect(await codeOf(() => journal.create(run("r", "other")))).toBe("usage");
    expect(texts((await journal.read("r", "s")).records)).toEqual(["a"]);
  });

  test("a run has one owner, and a past owner can change nothing", async () => {
    const journal = place().open();
    const first = await journal.create(run("r"));
    await first.append(bytes("a"), false);
    expect(await codeOf(() => journal.claim("r", "s"))).toBe("run_busy");
    await first.release("failed");
    const claims = await Promise.all([1, 2, 3].map(() => codeOf(() => journal.claim("r", "s"))));
    expect(claims.toSorted()).toEqual(["run_busy", "run_busy", undefined]);
    expect(await codeOf(() => first.append(bytes("b"), false))).toBe("run_busy");
    expect(await codeOf(() => first.putBlob(new BlobHandle("b", "a/b", 1), pieces(bytes("b"))))).toBe("run_busy");
    expect(await codeOf(() => first.release("done"))).toBe("run_busy");
    expect(await codeOf(() => journal.claim("r", "s"))).toBe("run_busy");
    const { summary, records } = await journal.read("r", "s");
    expect([summary.status, texts(records)]).toEqual(["running", ["a"]]);
  });

  test("list is newest first, and filters", async () => {
    const journal = place().open();
    expect(await journal.list()).toEqual([]);
    await store(journal, "a", "done");
    await store(journal, "b", "paused", 10, "other");
    await store(journal, "c", "paused");
    expect(await ids(journal)).toEqual(["c", "b", "a"]);
    expect(await ids(journal, { scope: "s" })).toEqual(["c", "a"]);
    expect(await ids(journal, { status: "paused" })).toEqual(["c", "b"]);
    expect(await ids(journal, { scope: "s", status: "done", limit: 1 })).toEqual(["a"]);
    expect(await ids(journal, { limit: 0 })).toEqual([]);
  });

  test("prune takes finished runs by age and then by size, and no others", async () => {
    const journal = place().open();
    const statuses = { paused: "paused", dead: "running", a: "done", b: "failed", c: "done", d: "done" } as const;
    for (const [runId, status] of Object.entries(statuses)) {
      await store(journal, runId, status, 10_000);
      await sleep(3);
    }
    await (await journal.claim("a", "s")).release("done");
    const { summary } = await journal.read("c", "s");
    expect(await journal.prune({})).toEqual([]);
    expect(await journal.prune({ before: summary.updatedAt })).toEqual(["b"]);
    expect(await journal.prune({ maxBytes: 5 * summary.bytes })).toEqual([]);
    expect(await journal.prune({ maxBytes: 5 * summary.bytes - 1 })).toEqual(["c"]);
    expect(await journal.prune({ maxBytes: 0 })).toEqual(["d", "a"]);
    expect(await ids(journal)).toEqual(["dead", "paused"]);
    expect(await codeOf(() => journal.read("a", "s"))).toBe("unknown_run");
  });

  test("retention bounds it unasked, even for empty runs, and spares those that may go on", async () => {
    const journal = place().open({ maxBytes: 10_000 });
    await store(journal, "paused", "paused");
    await store(journal, "taken up again", "failed");
    await journal.claim("taken up again", "s");
    for (let i = 0; i < 30; i++) await store(journal, `r${i}`, "done", 0);
    const runs = await journal.list();
    expect(runs.reduce((sum, summary) => sum + summary.bytes, 0)).toBeLessThanOrEqual(10_000);
    const kept = Array.from({ length: runs.length - 2 }, (_, i) => `r${29 - i}`);
    expect(kept.length).toBeGreaterThan(5);
    expect(await ids(journal)).toEqual([...kept, "taken up again", "paused"]);
  });

  test("paused runs that fill it leave room for those that have just ended", async () => {
    const journal = place().open({ maxBytes: 10_000 });
    await store(journal, "paused", "paused", 20_000);
    for (const runId of ["a", "b"]) await store(journal, runId, "failed");
    expect(await ids(journal)).toEqual(["b", "a", "paused"]);
  });

  test("a run that is larger than the bound is there when it has ended, and while the next one runs", async () => {
    const journal = place().open({ maxBytes: 10_000 });
    await store(journal, "large", "failed", 20_000);
    const next = await journal.create(run("next"));
    await next.append(bytes("a"), false);
    expect(await ids(journal)).toEqual(["next", "large"]);
  });

  test("erase takes the finished runs of one scope", async () => {
    const journal = place().open();
    await store(journal, "done", "done");
    await store(journal, "paused", "paused");
    await store(journal, "other", "done", 10, "t");
    await journal.erase("s");
    expect(await ids(journal)).toEqual(["other", "paused"]);
  });

  test("a read can stop after the first record", async () => {
    const journal = place().open();
    const log = await journal.create(run("r"));
    for (const text of ["a", "b"]) await log.append(bytes(text), false);
    expect((await journal.read("r", "s", 1)).records).toEqual([bytes("a")]);
  });

  test.each([-1, Number.NaN, "1 GB"])("maxBytes %s is refused", async (maxBytes: any) => {
    expect(await codeOf(() => place().open({ maxBytes }))).toBe("usage");
  });

  test("a closed journal refuses, and closes again", async () => {
    const journal = place().open();
    const log = await journal.create(run("r"));
    await journal.close();
    await journal.close();
    expect(await codeOf(() => journal.list())).toBe("usage");
    expect(await codeOf(() => log.append(bytes("a"), false))).toBe("run_busy");
  });
}

/** What holds besides for a journal that outlives its process. */
export function durableContract(place: () => Required<Place>) {
  const data = randomBytes(700_000);
  const blob = new BlobHandle("b1", "image/png", data.length);
  const whole = { start: 0, end: data.length };
  const unread: AsyncIterable<Uint8Array> = {
    [Symbol.asyncIterator]: () => expect.unreachable("the scope already has the blob"),
  };

  test("a killed owner's run is claimed at once, with every record", async () => {
    const { open, child } = place();
    const owner = startFixture("owner.js", child);
    await owner.next();
    const journal = open();
    expect(await codeOf(() => journal.claim("r", "s"))).toBe("run_busy");
    await owner.kill();
    await (await journal.claim("r", "s")).append(bytes("three"), true);
    expect(texts((await open().read("r", "s")).records)).toEqual(["one", "two", "three"]);
  });

  test("a zombie owns nothing", async () => {
    const { open, child } = place();
    // The shell becomes `sleep`, which never collects its child.
    const { pid } = await startFixture("owner.js", child, 'exec 3<&0; "$@" <&3 & exec sleep 120').next();
    process.kill(pid, "SIGKILL");
    await expect.poll(() => codeOf(() => open().claim("r", "s")), { timeout: 20_000 }).toBeUndefined();
    expect(process.kill(pid, 0)).toBe(true);
  });

  test("it never keeps the process alive, even while it owns a run", async () => {
    const { open, child } = place();
    expect(await startFixture("owner.js", { ...child, stay: false }).exited).toEqual([0, null]);
    expect(await codeOf(() => open().claim("r", "s"))).toBeUndefined();
  });

  test("of several journals that claim a dead owner's run at once, one gets it", async () => {
    const { open } = place();
    const dead = open();
    await (await dead.create(run("r"))).append(bytes("a"), false);
    await dead.close();
    const claims = await Promise.all([open(), open(), open()].map((journal) => codeOf(() => journal.claim("r", "s"))));
    expect(claims.toSorted()).toEqual(["run_busy", "run_busy", undefined]);
  });

  test("of two journals that create one id at once, the later one cannot append", async () => {
    const { open } = place();
    const [first, second] = [await open().create(run("r")), await open().create(run("r"))];
    await first.append(bytes("first"), false);
    expect(await codeOf(() => second.append(bytes("second"), false))).toBe("usage");
    await second.release("failed");
    const { summary, records } = await open().read("r", "s");
    expect([summary.status, texts(records)]).toEqual(["running", ["first"]]);
  });

  test("processes that start at once on an empty place lose nothing", async () => {
    const { open, child } = place();
    const exits = await Promise.all([1, 2, 3].map(() => startFixture("owner.js", { ...child, runs: 40 }).exited));
    expect(exits.map(([code]) => code)).toEqual([0, 0, 0]);
    const journal = open();
    const all = await ids(journal, { status: "done" });
    expect(all).toHaveLength(120);
    for (const runId of all) expect(texts((await journal.read(runId, "s")).records)).toEqual([runId]);
  });

  test("any range of a blob comes back, in its scope alone", async () => {
    const { open } = place();
    const log = await open().create(run("r"));
    await log.putBlob(blob, pieces(data));
    await log.putBlob(new BlobHandle("empty", "text/plain", 0), pieces(new Uint8Array(0)));
    const journal = open();
    expect(await journal.findBlob("b1", "s")).toEqual(blob);
    expect(await collect(journal.readBlob("empty", "s", { start: 0, end: 0 }))).toHaveLength(0);
    const edge = fc.oneof(fc.nat(data.length + 9), fc.constantFrom(0, 262_143, 262_144, 262_145, 524_288, data.length));
    const property = fc.asyncProperty(edge, edge, async (start, end) =>
      (await collect(journal.readBlob("b1", "s", { start, end }))).equals(data.subarray(start, end)),
    );
    await fc.assert(property, { seed: 8, numRuns: 30, examples: [[0, data.length]] });
    expect(await journal.findBlob("b1", "other")).toBeUndefined();
    expect(await codeOf(() => collect(journal.readBlob("b1", "other", whole)))).toBe("unknown_blob");
  });

  test("a blob is stored as it streams, and is not found before its end", async () => {
    const { open, sql } = place();
    const journal = open();
    const seen: unknown[] = [];
    async function* watched() {
      yield data.subarray(0, 600_000);
      seen.push((await sql("SELECT seq FROM chunks")).length, await journal.findBlob("b1", "s"));
      yield data.subarray(600_000);
    }
    await (await journal.create(run("r"))).putBlob(blob, watched());
    expect(seen).toEqual([2, undefined]);
  });

  test("runs of a scope share a blob, which goes with the last of them", async () => {
    const { open, sql } = place();
    const journal = open();
    const [a, b] = [await journal.create(run("a")), await journal.create(run("b"))];
    await a.putBlob(blob, pieces(data));
    for (const log of [a, b, b]) await log.putBlob(blob, unread);
    expect((await journal.list()).map((summary) => Math.floor(summary.bytes / data.length))).toEqual([1, 1]);
    await a.release("done");
    expect(await journal.prune({ maxBytes: 0 })).toEqual(["a"]);
    expect(data.equals(await collect(journal.readBlob("b1", "s", whole)))).toBe(true);
    await b.release("done");
    await journal.prune({ maxBytes: 0 });
    expect([await journal.findBlob("b1", "s"), await sql("SELECT seq FROM chunks")]).toEqual([undefined, []]);
  });

  test("a stream that breaks or has the wrong length leaves no blob, and can be put again", async () => {
    const { open, sql } = place();
    const journal = open();
    const log = await journal.create(run("r"));
    async function* broken() {
      yield data.subarray(0, 600_000);
      throw Object.assign(new Error("cut"), { code: "cut" });
    }
    expect(await codeOf(() => log.putBlob(blob, broken()))).toBe("cut");
    expect(await codeOf(() => log.putBlob(blob, pieces(data.subarray(1))))).toBe("usage");
    expect(await codeOf(() => log.putBlob(blob, pieces(Buffer.concat([data, data]))))).toBe("usage");
    expect(await journal.findBlob("b1", "s")).toBeUndefined();
    await log.putBlob(blob, pieces(data));
    await log.release("paused");
    expect(data.equals(await collect(journal.readBlob("b1", "s", whole)))).toBe(true);
    expect(await sql("SELECT seq FROM chunks")).toHaveLength(3);
  });

  test.each([
    ["changed bytes", "UPDATE records SET data = (SELECT data FROM records WHERE seq = 0) WHERE seq = 1"],
    ["a gap", "DELETE FROM records WHERE seq = 1"],
    ["a lost last record", "DELETE FROM records WHERE seq = 2"],
    ["a record out of place", "UPDATE records SET seq = -1 WHERE seq = 1"],
    ["a missing table", "DROP TABLE records"],
  ])("%s is journal_damaged", async (_, damage) => {
    const { open, sql } = place();
    const log = await open().create(run("r"));
    for (const text of ["a", "b", "c"]) await log.append(bytes(text), false);
    await sql(damage);
    expect(await codeOf(() => open().read("r", "s"))).toBe("journal_damaged");
  });

  test.each(["UPDATE chunks SET data = substr(data, 2) WHERE seq = 1", "DELETE FROM chunks WHERE seq = 2"])(
    "a damaged blob is journal_damaged: %s",
    async (damage) => {
      const { open, sql } = place();
      await (await open().create(run("r"))).putBlob(blob, pieces(data));
      await sql(damage);
      expect(await codeOf(() => collect(open().readBlob("b1", "s", whole)))).toBe("journal_damaged");
    },
  );
}
