// The conformance scenarios in JavaScript. Each script runs by itself, and its lines count from 1.

// --- result
return 6 * 7;

// --- no-result
for (const n of [1, 2]) continue;

// --- input
return input.n + 1;

// --- output
text("first");
text({ a: [1, null] });
console.log("last");

// --- pristine
Math.seen = (Math.seen ?? 0) + 1;
return Math.seen;

// --- sleep
await sleep(5);
return "awake";

// --- clock
const before = Date.now();
await sleep(50);
return [before, Date.now()];

// --- call
return (await tools.crm.get_user({ id: 7 })).name;

// --- call-with-map
const args = { id: 7 };
return (await tools.crm.get_user(args)).name;

// --- call-without-arguments
return await tools.echo();

// --- call-odd-names
return await tools.my_server.list_rows({ from: 1, "x-id": 2 });

// --- call-kept-path
const find = tools.crm.get_user;
return (await find({ id: 7 })).name;

// --- call-chain
const user = await tools.crm.get_user({ id: 1 });
return await tools.crm.get_user({ id: user.manager });

// --- call-in-loop
let sum = 0;
for (const to of [1, 2, 3]) sum += await tools.mail.send({ to });
return sum;

// --- fan-out
return await Promise.all([1, 2, 3].map((n) => tools.meet({ n, of: 3 })));

// --- fan-out-chains
const chain = async (n) => tools.meet({ n: 10 * (await tools.meet({ n, of: 3 })), of: 3 });
return await Promise.all([1, 2, 3].map(chain));

// --- fan-out-nested
const row = (tens) => Promise.all([1, 2].map((n) => tools.meet({ n: tens + n, of: 4 })));
return await Promise.all([10, 20].map(row));

// --- fan-out-queued
const all = await Promise.all(Array.from({ length: 1000 }, (_, n) => tools.echo({ n })));
return all.reduce((sum, { n }) => sum + n, 0);

// --- fan-out-empty
return await Promise.all([].map((n) => tools.echo({ n })));

// --- fan-out-writes-once
async function twice(to) {
  await tools.mail.send({ to });
  await tools.mail.send({ to: to + 2 });
}
await Promise.all([1, 2].map(twice));

// --- fan-out-error
function find(id) {
  return tools.crm.get_user({ id });
}
return await Promise.all([1, 404, 2].map(find));

// --- fan-out-recovery
const name = (id) => tools.crm.get_user({ id }).then((user) => user.name, () => "missing");
return await Promise.all([1, 404, 2].map(name));

// --- error-caught
try {
  await tools.crm.get_user({ id: 404 });
} catch (error) {
  return [error.code, error.message, error.status];
}

// --- error-uncaught
await tools.mail.send({ to: 1 });
await tools.crm.get_user({ id: 404 });
await tools.mail.send({ to: 2 });

// --- error-denied
return await tools.mail.send({ to: 1 }).catch((error) => [error.code, error.reason]);

// --- error-raised
throw new Error("out of stock");

// --- error-line
function first(list) {
  return list[0].size;
}
return first([]);

// --- error-syntax
await tools.mail.send({ to: 1 });
const n = );

// --- check-unknown-tool
await tools.mail.send({ to: 1 });
await tools.crm.promote({ id: 1 });

// --- check-all-at-once
await tools.mail.send({ to: 1 });
await tools.crm.get_user({});
await tools.crm.get_user({ id: "seven" });
await tools.crm.get_user({ id: 1, feilds: 2 });

// --- check-computed
const args = await tools.echo({ id: 1, feilds: 2 });
await tools.crm.get_user(args);

// --- check-own-names
const get_user = (a, b) => a + b;
const search = 1;
return get_user(7, search);

// --- teach-real-keys
const user = await tools.crm.get_user({ id: 1 });
return user.boss.name;

// --- values-in
const flat = (value) => JSON.stringify(value, (_, item) => (typeof item === "bigint" ? `${item}n` : item));
const is = async (name, value) => flat(await tools.sample({ name })) === flat(value);
return [
  await is("scalars", [null, true, false, 0, -1, 4294967296, 1.5, "text"]),
  await is("integers", [9007199254740993n, -9223372036854775807n]),
  await is("strings", ["", "p\0q", "é 漢 😀", "line\nbreak"]),
  await is("containers", { list: [], map: {}, nested: [{ a: [1] }] }),
];

// --- values-out
return [
  [null, true, false, 0, -1, 4294967296, 1.5, "text"],
  [9007199254740993n, -9223372036854775807n],
  ["", "p\0q", "é 漢 😀", "line\nbreak"],
  { list: [], map: {}, nested: [{ a: [1] }] },
];

// --- values-bytes-in
const bytes = await tools.sample({ name: "bytes" });
return [bytes.length, bytes[1]];

// --- values-bytes-through
await tools.echo({ bytes: await tools.sample({ name: "bytes" }) });

// --- values-key-order
return await tools.echo({ z: 1, a: 2 });

// --- values-whole-float
await tools.crm.get_user({ id: 3.5 * 2 });

// --- values-copied
const v = { n: 1 };
const first = tools.echo({ v });
v.n = 2;
await Promise.all([first, tools.echo({ v })]);

// --- values-cycle
const v = {};
v.self = v;
await tools.echo({ v });

// --- blob-passed
const blob = await tools.camera();
return [blob.size, blob.mediaType, await tools.weigh({ blob })];

// --- blob-shown
image(await tools.camera());

// --- blob-unshown
await tools.camera();
return 1;

// --- blob-created
return await blobs.text(await blobs.slice(await blobs.create("hello"), 1, 4));

// --- store-read
return load("k") ?? "none";

// --- store-write
store("k", { a: [1] });
return load("k");

// --- store-before-failure
store("k", 5);
throw new Error("late");

// --- store-delete
store("k", 5);
await sleep(1);
store("k", null);

// --- search
return (await codemode.search("find a customer"))[0].path;

// --- snippet
await codemode.saveSnippet("double", "return input * 2", "Doubles a number.");
return await codemode.run("double", 7);

// --- model
const [model] = await models.getModelsOfType("chat");
return (await models.generate(model, { prompt: "hello" })).text;

// --- pause
return await Promise.all([1, 2].map((to) => tools.mail.send({ to })));

// --- limit-time
for (;;);

// --- limit-time-uncaught
try {
  for (;;);
} catch {}
return "escaped";

// --- limit-stack
const deeper = (n) => deeper(n + 1) + 1;
return deeper(0);

// --- limit-memory
const all = [];
for (;;) all.push(new Array(10000).fill(0));

// --- limit-output
for (;;) text("again");

// --- limit-stack-uncaught
const deeper = (n) => deeper(n + 1) + 1;
try {
  deeper(0);
} catch {}
return "escaped";

// --- limit-memory-uncaught
try {
  for (const all = []; ; ) all.push(new Array(10000).fill(0));
} catch {}
return "escaped";
