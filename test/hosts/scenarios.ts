import { expect, test } from "vitest";

/** `restart` ends the host's process, if one outlives a request. */
export type Host = { send(request: object): Promise<any>; restart?(): Promise<void> };

const inPython = 'tools.desk.book(ticket=tools.desk.draw(queue="a"))';
const scripts = {
  js: 'const ticket: string = await tools.desk.draw({ queue: "a" }); return tools.desk.book({ ticket })',
  python: inPython,
  starlark: inPython,
  scheme: '(tools.desk.book :ticket (tools.desk.draw :queue "a"))',
};

export async function expectResume(host: Host, settings: Record<string, string | undefined>) {
  const paused = await host.send({ ...settings, source: scripts[settings.language ?? "js"] });
  expect(paused).toMatchObject({ status: "paused", made: ["draw"], awaiting: [{ path: "desk.book" }] });
  await host.restart?.();
  const value = `booked ${paused.awaiting[0].args.ticket}`;
  const resumed = await host.send({ ...settings, runId: paused.runId });
  expect(resumed).toMatchObject({ status: "done", value, made: ["book"], warnings: [] });
}

/** What every host must do. */
export function scenarios(host: Host, isolations: string[]) {
  const cases = [
    ...Object.keys(scripts).map((language) => [language, undefined]),
    ...isolations.map((each) => ["js", each]),
  ];

  test.each(cases)(
    "%s, isolation %s: a call, an approval, and a resume in a new process",
    async (language, isolation) => {
      await expectResume(host, { language, isolation });
    },
  );

  test("arguments are checked in full", async () => {
    const source = `const attempts = [["draw", { queue: "A" }], ["book", { ticket: "z" }], ["book", { twice: 1 }]];
      return Promise.all(attempts.map(([name, args]) => tools.desk[name](args).catch((error) => error.code)))`;
    expect(await host.send({ source })).toMatchObject({ value: Array(3).fill("invalid_arguments"), made: [] });
  });

  test("an endless script is stopped", async () => {
    expect(await host.send({ source: "for (;;);", timeoutMs: 300 })).toMatchObject({ fault: { code: "timeout" } });
  });
}
