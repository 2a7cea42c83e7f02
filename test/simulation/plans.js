// What a seed stands for. A plan is plain data, which fast-check can shrink.
import fc from "fast-check";
import { editKinds } from "./script.js";
import { schemaKinds } from "./world.js";

const keys = ["a", "b", "c", "d"];
const key = fc.constantFrom(...keys);
const record = (fields) => fc.record(fields, { noNullPrototype: true });
const list = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength });
const weighted = (...pairs) => fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const seldom = (value, oneIn) => weighted([oneIn - 1, fc.constant(undefined)], [1, value]);
const sometimes = (oneIn) => seldom(fc.constant(true), oneIn);

const single = (...kinds) => record({ kind: fc.constantFrom(...kinds), key, bad: sometimes(7), caught: sometimes(4) });

/** Its items have different keys, so their order does not matter. That of everything else does. */
const group = (caught) =>
  record({
    kind: fc.constantFrom("loop", "batch"),
    each: fc.constantFrom("put", "append", "upsert", "pair", "update"),
    keys: fc.shuffledSubarray(keys, { minLength: 1 }),
    bad: seldom(key, 3),
    caught,
  });

const plain = single("put", "append", "upsert", "get", "update", "clear");
const other = record({ kind: fc.constantFrom("remember", "throw", "sleep") });
// Promise.all would reach the unlock while items are still in flight, which is the script's own race.
const guarded = weighted([3, single("migrate")], [2, plain], [1, other], [1, group(fc.constant(true))]);
const locked = record({ kind: fc.constant("locked"), body: list(guarded, 1, 2) });
const step = weighted([5, plain], [3, other], [3, group(sometimes(2))], [2, locked]);

const edit = record({ kind: fc.constantFrom(...editKinds), index: fc.nat(7), step, mends: fc.boolean() });

/** It strikes the tool call or the journal record with the number `at`, before or after that takes effect. */
const mishap = weighted(
  [
    3,
    record({
      kind: fc.constantFrom(
        "refusal",
        "cut connection",
        "tool timeout",
        "cancel",
        "time limit",
        "crash",
        "power loss",
        "resend",
      ),
      on: fc.constant("call"),
      at: fc.nat(11),
      after: fc.boolean(),
    }),
  ],
  [
    1,
    record({
      kind: fc.constantFrom("crash", "power loss", "full disk"),
      on: fc.constant("record"),
      at: fc.nat(20),
      after: fc.boolean(),
    }),
  ],
);

/** What happens between one answer and the next request. */
const interlude = record({
  answerLost: sometimes(8),
  restart: sometimes(8),
  schema: seldom(fc.constantFrom(...schemaKinds), 3),
  otherRunStores: sometimes(6),
  editsWhilePaused: sometimes(8),
});

/** They order the calls in flight and make a person's decisions, in turn. */
const choices = list(fc.nat(11), 1, 8);

export const anyPlan = record({
  steps: list(step, 1, 5),
  edits: list(edit, 0, 3),
  mishaps: list(mishap, 0, 3),
  asks: weighted([2, fc.constant([])], [1, fc.subarray(["put", "append", "upsert", "clear", "unlock"])]),
  interludes: list(interlude, 0, 5),
  choices,
});

const someKey = fc.constantFrom("a", "b", "c");
const items = record({
  kind: fc.constantFrom("loop", "batch"),
  each: fc.constantFrom("put", "upsert", "pair", "update"),
  keys: fc.shuffledSubarray(["a", "b", "c"], { minLength: 2 }),
  bad: seldom(someKey, 2),
  caught: weighted([4, fc.constant(true)], [1, fc.constant(undefined)]),
  unrolled: sometimes(3),
});
const nearby = weighted(
  [2, items],
  [3, record({ kind: fc.constantFrom("put", "get", "update", "clear"), key: someKey })],
);
const retryEdit = record({
  kind: fc.constantFrom(...editKinds, "same", "narrow", "remove", "reword"),
  index: fc.nat(5),
  step: nearby,
  mends: fc.boolean(),
});
const refusal = record({
  kind: fc.constant("refusal"),
  on: fc.constant("call"),
  at: fc.nat(9),
  after: fc.constant(false),
});

/** Failed items of loops, among steps on the same few keys, through many edits. `anyPlan` seldom has all of that at once. */
const retryPlan = record({
  steps: fc.tuple(list(nearby, 0, 1), items, list(nearby, 0, 2)).map((steps) => steps.flat()),
  edits: list(retryEdit, 2, 4),
  mishaps: list(weighted([2, refusal], [1, mishap]), 1, 4),
  asks: weighted([5, fc.constant([])], [1, fc.constant(["put"])]),
  interludes: list(interlude, 0, 5),
  choices,
});

const sound = record({ kind: fc.constantFrom("put", "append", "upsert", "get", "update", "clear", "remember"), key });
const parts = record({
  before: list(sound, 0, 2),
  after: list(sound, 0, 2),
  keys: fc.shuffledSubarray(keys, { minLength: 2 }),
  each: fc.constantFrom("put", "append", "pair", "update"),
  index: fc.nat(3),
  choices,
});

const mend = { kind: "mend" };
const mistake = { kind: "throw" };
const write = { kind: "append", key: "a" };
const itemOf = ({ keys: items, index }) => items[index % items.length];
const groupOf = (kind, given, more) => ({ kind, each: given.each, keys: given.keys, ...more });

/** One item is refused once, for a reason that passes. */
const retry =
  (kind, caught, again, following = []) =>
  (given) => ({
    steps: [...given.before, groupOf(kind, given, { caught }), ...following],
    refuses: { step: given.before.length + 1, key: itemOf(given) },
    edits: [{ kind: again, index: given.index }],
  });
/** The batch is a list of single calls, each on a line of its own. */
const unrolled = (build) => (given) => {
  const plan = build({ ...given, each: "put" });
  return { ...plan, steps: plan.steps.map((each) => ({ ...each, unrolled: true })) };
};
const badItem = (kind, caught) => (given) => ({
  steps: [...given.before, groupOf(kind, given, { caught, bad: itemOf(given) }), ...(caught ? [] : given.after)],
  edits: [mend],
});
const afterMistake = (change) => (given) => ({
  steps: [write, ...given.before, { kind: "put", key: "b" }, mistake, ...given.after],
  edits: [{ ...change, mends: true }],
});

/** What models do after a failure. Those that are `free` must go through with no question. */
export const corrections = Object.entries({
  "a loop stops at a bad item, which is corrected": [badItem("loop"), "free"],
  "a loop stops at a refused item, and is sent again": [retry("loop", false, "same"), "free"],
  "a loop skips a refused item, and is sent again": [retry("loop", true, "same"), "free"],
  "a loop skips a refused item, which is sent alone": [retry("loop", true, "narrow"), "free"],
  "a batch fails at a refused item, and is sent again": [retry("batch", false, "same"), "free"],
  "a batch skips a refused item, and is sent again": [retry("batch", true, "same"), "free"],
  "a batch skips a refused item, which is sent alone": [retry("batch", true, "narrow"), "free"],
  "a list of calls has one refused, which is sent alone": [unrolled(retry("batch", true, "narrow")), "free"],
  "a loop skips a bad item, which is corrected": [badItem("loop", true)],
  "a batch fails at a bad item, which is corrected": [badItem("batch")],
  "a refused item is retried after a later write": [retry("loop", true, "same", [{ kind: "clear" }])],
  "a mistake after the writes is corrected": [afterMistake({ kind: "same" })],
  "a write is added at the end": [afterMistake({ kind: "append", step: write })],
  "a read is added at the top": [afterMistake({ kind: "insert", index: 0, step: { kind: "get", key: "d" } })],
  "a write is added at the top": [afterMistake({ kind: "insert", index: 0, step: { kind: "clear" } })],
  "a write that was made is reworded": [afterMistake({ kind: "reword", index: 0 })],
  "a write that was made is removed": [afterMistake({ kind: "remove", index: 0 })],
  "a write under a lock is corrected": [
    ({ before }) => ({
      steps: [...before, { kind: "locked", body: [{ kind: "migrate", key: "a", bad: true }] }],
      edits: [mend],
    }),
  ],
}).map(([correction, [build, free]]) => ({
  name: correction,
  free: free !== undefined,
  plan: parts.map((given) => ({
    mishaps: [],
    asks: [],
    interludes: [],
    choices: given.choices,
    ...build(given),
    correction,
    free,
  })),
}));

/** One seed in five is an ordinary correction with nothing else going wrong. */
const usualPlans = (seed) => (seed % 5 === 0 ? corrections[(seed / 5) % corrections.length].plan : anyPlan);

/** The seeds from this one on are all about retrying the items of loops. */
export const firstRetrySeed = 1_000_000;

export const plansOf = (seed) => (seed < firstRetrySeed ? usualPlans(seed) : retryPlan);

/** With these, fast-check draws the one plan of `seed`. */
export const settingsOf = (seed) => ({ seed, numRuns: 1, unbiased: true });

export const planOf = (seed) => fc.sample(plansOf(seed), settingsOf(seed))[0];
