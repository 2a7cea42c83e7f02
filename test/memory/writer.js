// node writer.js PATH SESSION [TYPE]: ingests 200 messages with a chat model that proposes each one as a fact.
// With TYPE, it stops inside the transaction that stores the hundredth such entry, says so, and waits to be killed.
import { writeSync } from "node:fs";
import { openMemory } from "@tercet/memory";
import { Sqlite } from "@tercet/core/sqlite";

const [path, sessionId, stall] = process.argv.slice(2);

if (stall) {
  const { run } = Sqlite.prototype;
  let stored = 0;
  Sqlite.prototype.run = function (...values) {
    const result = run.apply(this, values);
    if (values.at(-1)?.type === stall && ++stored === 100) {
      writeSync(1, "stalled\n");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    }
    return result;
  };
}

const provider = {
  id: "echo",
  models: [
    { type: "chat", id: "chat" },
    { type: "embedding", id: "length" },
  ],
  generate(_, { messages }) {
    const said = messages
      .at(-1)
      .content.split("Conversation:")[1]
      .match(/Parcel .*/g);
    return { text: JSON.stringify({ memories: said.map((content) => ({ type: "fact", content })) }) };
  },
  embed: (_, { texts }) => ({ embeddings: texts.map(({ length }) => [1, length]) }),
};

const memory = await openMemory({ path, models: [provider] });
const messages = Array.from({ length: 200 }, (_, at) => ({
  role: "user",
  content: `Parcel ${sessionId}${at} is heavy`,
}));
const { added, memories, warnings } = await memory.profile("ana").ingest(messages, { sessionId });
console.log(JSON.stringify({ added, memories: memories.length, warnings }));
await memory.close();
