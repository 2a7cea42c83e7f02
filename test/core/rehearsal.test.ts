import { store } from "@tercet/bindings";
import { starlark } from "@tercet/runtime-starlark";
import { describe, expect, test } from "vitest";
import { open, readOnly, valueOf } from "../support/sandbox.js";

function counter() {
  let reads = 0;
  return { next: { annotations: readOnly, execute: () => ++reads }, put: { execute() {} } };
}

test("readsFrom answers the nth read with the nth record, until the first write", async () => {
  const sandbox = await open(counter(), { bindings: [store()] });
  const source = `const seen = [await tools.next(), await tools.next()]; await tools.put({}); store("k", 1);
    return [...seen, await tools.next()]`;
  const rehearsal = await sandbox.run(source, { dryRun: true });
  expect([rehearsal.value, rehearsal.stored]).toEqual([[1, 2, 3], ["k"]]);
  expect(valueOf(await sandbox.run(source, { readsFrom: [rehearsal.runId] }))).toEqual([1, 2, 4]);
});

test("a run in a further language pauses, resumes and replays in it", async () => {
  const sandbox = await open(counter(), { runtimes: [starlark()], policy: () => "ask" });
  expect(sandbox.runtimes.map(({ language }) => language)).toEqual(["js", "starlark"]);
  const { runId } = await sandbox.run("[tools.next() for _ in [0]]", { language: "starlark" });
  expect(valueOf(await sandbox.resume(runId, { approve: "all" }))).toEqual([1]);
  expect(valueOf(await sandbox.replay(runId))).toEqual([1]);
  await expect(sandbox.run("1", { language: "cobol" })).rejects.toMatchObject({ code: "usage" });
});

describe("allPages", () => {
  const ids = [1, 2, 3, 4, 5];
  const from = (at) => ({ columns: ["id"], items: ids.slice(at, at + 2) });
  const styles = {
    cursor: ["string", ({ cursor: at = "0" }) => ({ ...from(+at), next_cursor: +at < 3 ? String(+at + 2) : null })],
    page: ["integer", ({ page = 1 }) => ({ ...from(page * 2 - 2), page, total_pages: 3 })],
    offset: ["integer", ({ offset = 0 }) => ({ ...from(offset), meta: { has_more: offset < 3 } })],
  };
  const paged = (name, options) => {
    const [type, execute] = styles[name];
    return open(
      { list: { annotations: readOnly, inputSchema: { type: "object", properties: { [name]: { type } } }, execute } },
      options,
    );
  };

  test.each([
    ["cursor", { next_cursor: null }],
    ["page", { page: 1, total_pages: 1 }],
    ["offset", { meta: { has_more: false } }],
  ])("joins pages by %s, also after a rehearsal that read one", async (name, paging) => {
    const sandbox = await paged(name);
    const first = await sandbox.run("return await tools.list()", { dryRun: true });
    const all = await sandbox.run("return await tools.list()", { allPages: true, readsFrom: [first.runId] });
    expect([all.value, all.warnings, all.repairs]).toEqual([
      { columns: ["id"], items: ids, ...paging },
      [],
      [{ name: "all_pages", line: 1 }],
    ]);
    const again = await sandbox.run("return await tools.list()", {
      allPages: true,
      readsFrom: [first.runId, all.runId],
    });
    expect([again.value, again.calls[0].reused]).toEqual([all.value, true]);
  });

  test.each([{ policy: ({ args }) => (args.page > 2 ? "ask" : "allow") }, { limits: { maxCalls: 2 } }])(
    "gives the first page when %o stops it",
    async (options) => {
      const { value, warnings } = await (
        await paged("page", options)
      ).run("(await tools.list()).items", { allPages: true });
      expect([value, warnings]).toMatchObject([[1, 2], [{ code: "unread_page" }]]);
    },
  );
});
