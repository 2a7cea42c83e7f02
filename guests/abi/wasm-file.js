// The two changes that the build makes to a guest after linking. Both rest on the ABI, and on no guest's layout.

const Section = { memory: 5, export: 7, data: 11, dataCount: 12 };
const [i32Const, end] = [0x41, 0x0b];
const headerBytes = 8;
const pageBytes = 1 << 16;

class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** A LEB128 number that is not negative. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their own length, as a view of the module. */
  sized() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /** @template T @param {(reader: Reader) => T} item */
  list(item) {
    return Array.from({ length: this.number() }, () => item(this));
  }
}

/** In the five-byte form, which reads the same as a signed and as an unsigned number. @param {number} value */
const number = (value) =>
  Buffer.from([0, 7, 14, 21, 28].map((shift) => ((value >>> shift) & 127) | (shift < 28 ? 128 : 0)));
/** @param {Uint8Array} bytes */
const sized = (bytes) => Buffer.concat([number(bytes.length), bytes]);
/** @param {Uint8Array[]} items */
const list = (items) => Buffer.concat([number(items.length), ...items]);

/** @param {Buffer} module */
function sectionsOf(module) {
  const reader = new Reader(module.subarray(headerBytes));
  const sections = [];
  while (reader.at < reader.bytes.length) sections.push({ id: reader.number(), content: reader.sized() });
  return sections;
}

/** @param {Buffer} module */
function segmentsOf(module) {
  return new Reader(sectionsOf(module).find(({ id }) => id === Section.data).content).list((reader) => {
    if (reader.number() !== 0 || reader.number() !== i32Const) throw new Error("a data segment has no fixed address");
    const address = reader.number();
    reader.at++;
    return { address, bytes: reader.sized() };
  });
}

/** Tells a guest where its writable data starts, in place. `src/heap.rs` has the other half. @param {Buffer} module */
export function markWritableData(module) {
  const mark = "tercet:writable:";
  const segment = segmentsOf(module).find(({ bytes }) => bytes.includes(mark));
  if (segment === undefined) throw new Error("the module has no mark of its writable data: does it use export_guest!?");
  segment.bytes.writeUInt32LE(segment.address, segment.bytes.indexOf(mark) + mark.length);
}

/**
 * Runs `tercet_boot` now, and gives a module that starts with the memory that it left and lacks that export.
 *
 * @param {Buffer} module
 */
export function preboot(module) {
  const compiled = new WebAssembly.Module(module);
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(compiled)) (imports[from] ??= {})[name] = () => {};
  const guest = new WebAssembly.Instance(compiled, imports).exports;
  guest.tercet_boot();
  const layout = new Uint32Array(guest.memory.buffer, guest.tercet_layout());
  const used = Array.from({ length: layout[2] }, (_, i) => layout.subarray(3 + 2 * i, 5 + 2 * i));

  const isReplaced = ({ address, bytes }) => used.some(([from, to]) => from <= address && address + bytes.length <= to);
  const segments = [
    ...segmentsOf(module).filter((segment) => !isReplaced(segment)),
    ...used.map(([from, to]) => ({ address: from, bytes: Buffer.from(guest.memory.buffer, from, to - from) })),
  ];
  const changes = {
    [Section.memory](reader) {
      const [count, flags, pages] = [reader.number(), reader.number(), reader.number()];
      const needed = Math.max(pages, Math.ceil(used.at(-1)[1] / pageBytes));
      return Buffer.concat([Buffer.of(count, flags), number(needed), reader.bytes.subarray(reader.at)]);
    },
    [Section.export]: (reader) =>
      list(
        reader
          .list(() => [reader.sized(), reader.number(), reader.number()])
          .filter(([name]) => String(name) !== "tercet_boot")
          .map(([name, kind, index]) => Buffer.concat([sized(name), Buffer.of(kind), number(index)])),
      ),
    [Section.dataCount]: () => number(segments.length),
    [Section.data]: () =>
      list(
        segments.map(({ address, bytes }) =>
          Buffer.concat([Buffer.of(0, i32Const), number(address), Buffer.of(end), sized(bytes)]),
        ),
      ),
  };
  return Buffer.concat([
    module.subarray(0, headerBytes),
    ...sectionsOf(module).flatMap(({ id, content }) => [
      Buffer.of(id),
      sized(changes[id]?.(new Reader(content)) ?? content),
    ]),
  ]);
}
