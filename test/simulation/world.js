// What scripts act on: cells of text and a lock. Writes to one cell, `clear` and the lock all depend on their order.

export const emptyState = () => ({ cells: {}, locked: false });

/** Changes `state`, and gives what the caller finds. */
export function perform(state, { tool, args: { key, value } }) {
  const found = state.cells[key] ?? "";
  const text = state.locked ? `${value}!` : value;
  if (tool === "clear") state.cells = {};
  else if (tool === "lock" || tool === "unlock") state.locked = tool === "lock";
  else if (tool === "append" || tool === "migrate") state.cells[key] = found + text;
  else if (tool !== "get") state.cells[key] = text;
  return found;
}

export const stateText = ({ cells, locked }) => JSON.stringify([Object.entries(cells).sort(), locked]);

/** The same for two calls that mean the same, whatever a changed schema has added or converted. */
export const callText = ({ tool, args: { step, key, value } }) =>
  `${tool}(${[step, key, value].filter((part) => part !== undefined)})`;

/** The same for two writes that one step makes to one key, even in other words. */
export const writeIdentity = ({ tool, args: { step, key } }) => `${tool},${step},${key}`;

export class World {
  state = emptyState();
  /** Every call that took effect, in order. Its place here is the `receipt` in its result. */
  log = [];

  get writes() {
    return this.log.filter(({ tool }) => tool !== "get");
  }

  /** `upsert` is the idempotent tool: a key that it has seen gets the first answer again. */
  earlier({ tool, idempotencyKey }) {
    return tool === "upsert" ? this.log.find((entry) => entry.idempotencyKey === idempotencyKey) : undefined;
  }

  apply(call) {
    const result = { receipt: this.log.length, found: perform(this.state, call) };
    this.log.push({ ...call, result });
    return result;
  }
}

const text = { type: "string" };

/** How the schema of the writes can differ after a restart. */
const changes = {
  original: {},
  "new default": { mode: { ...text, default: "fast" } },
  retyped: { step: text },
  stricter: { key: { enum: ["a", "b", "c"] } },
};

export const schemaKinds = Object.keys(changes);

function schemasOf(change) {
  const cell = {
    type: "object",
    properties: { step: { type: "integer" }, key: text, value: text, ...change },
    required: ["step", "key", "value"],
  };
  const none = { type: "object" };
  return {
    get: { inputSchema: { type: "object", properties: { key: text } }, annotations: { readOnlyHint: true } },
    put: { inputSchema: cell },
    append: { inputSchema: cell },
    migrate: { inputSchema: cell },
    upsert: { inputSchema: cell, annotations: { idempotentHint: true } },
    clear: { inputSchema: none },
    lock: { inputSchema: none },
    unlock: { inputSchema: none },
  };
}

const schemas = Object.fromEntries(schemaKinds.map((kind) => [kind, Object.entries(schemasOf(changes[kind]))]));

/** The argument of `tools()`. */
export function toolsOf(schemaKind, execute) {
  const entries = schemas[schemaKind].map(([tool, parts]) => [
    tool,
    { ...parts, execute: (args, { idempotencyKey }) => execute({ tool, args, idempotencyKey }) },
  ]);
  return { db: Object.fromEntries(entries) };
}
