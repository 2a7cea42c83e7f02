import type { Tool as ToolDefinition } from "@modelcontextprotocol/client";
import { type BlobHandle, type Fault, TercetError, type ToolContext } from "@tercet/core";
import { useOwnConnection } from "./arguments.js";
import type { Connection } from "./connection.js";
import { parseContainer, type Result, textsIn, valueOfTexts } from "./content.js";
import { unmarkInteger } from "./exact-json.js";
import { type Fields, fieldsOf, isFields, stringOf } from "../fields.js";
import { leftBesideStructured, unlikeItsSchema } from "./result-warnings.js";

/** Links are read before the script sees the result, so one result may cost only so many reads, of so many bytes. */
const linkLimits = { count: 64, bytes: 64 << 20, timeoutMs: 30_000 };

const mediaType = /^[\w.+-]+\/[\w.+-]+(;[ -~]*)?$/;

/** The message of a result with `isError`. */
export function errorText({ content, structuredContent }: Result): string {
  const texts = content.map(({ text, resource }) => stringOf(text ?? fieldsOf(resource).text)).filter(Boolean);
  if (texts.length > 0) return texts.join("\n");
  return structuredContent == null ? "the tool failed, and gave no reason" : JSON.stringify(structuredContent);
}

/** Makes a script's value of one result. Image and audio blocks are left for the core to turn into handles. */
export class ResultReader {
  readonly #connection: Connection;
  readonly #context: ToolContext;
  readonly #warn: (fault: Fault) => void;
  readonly #links: Fields[] = [];

  constructor(connection: Connection, context: ToolContext, warn: (fault: Fault) => void) {
    this.#connection = connection;
    this.#context = context;
    this.#warn = warn;
  }

  /** The structured content; else the value of the text; else the blocks. `flatName` is how to get the `envelope`. */
  async value(result: Result, tool: ToolDefinition, flatName: string): Promise<unknown> {
    const { content, structuredContent } = result;
    const texts = textsIn(content);
    let value: unknown = content;
    if (structuredContent != null) {
      value = this.#structured(result);
      leftBesideStructured(result, flatName).forEach(this.#warn);
    } else if (texts.length > 0 && texts.length === content.length) value = valueOfTexts(texts);
    if (tool.outputSchema !== undefined) (await unlikeItsSchema(value, tool)).forEach(this.#warn);
    return this.read(value);
  }

  envelope(result: Result): Promise<unknown> {
    return this.read(
      result.structuredContent == null ? result : { ...result, structuredContent: this.#structured(result) },
    );
  }

  /** Any part of a reply, with its large integers as bigints and the contents of its resources as handles. */
  async read(value: unknown): Promise<unknown> {
    const revived = this.#revive(value);
    if (this.#links.length > 0 && this.#connection.client.getServerCapabilities()?.resources) await this.#readLinks();
    return revived;
  }

  /** Keeps the text or bytes of a resource. Undefined if it has neither. */
  handleOf({ blob, text, mimeType }: Fields, otherType?: unknown): BlobHandle | undefined {
    const contents = typeof blob === "string" ? Buffer.from(blob, "base64") : text;
    if (typeof contents !== "string" && !(contents instanceof Uint8Array)) return undefined;
    const usual = typeof contents === "string" ? "text/plain" : "application/octet-stream";
    // The call has gone through by now, so a type that blobs would refuse must not fail it.
    const stated = [mimeType, otherType].find((type) => typeof type === "string" && mediaType.test(type));
    return this.#context.blobs.put(contents, String(stated ?? usual));
  }

  /** The user's client has already rounded large integers. Servers repeat the content as text, where they are whole. */
  #structured({ content, structuredContent: structured }: Result): unknown {
    if (this.#connection.ownership !== undefined || !mayBeRounded(structured)) return structured;
    const text = textsIn(content).join("\n");
    const copy = parseContainer(text);
    if (copy !== undefined && JSON.stringify(JSON.parse(text)) === JSON.stringify(structured)) return copy;
    const message = "the call went through, but its result has an integer past 2^53, which this server's client rounds";
    // A plain error would have an edited script make the write again.
    throw Object.assign(new TercetError("tool_error", message, { hint: useOwnConnection }), { outcome: "unknown" });
  }

  /** Copies, because a client in the same process hands over the server's own objects. */
  #revive(value: unknown): unknown {
    if (typeof value === "string") return unmarkInteger(value);
    if (Array.isArray(value)) return value.map((item) => this.#revive(item));
    if (!isFields(value)) return value;
    const map = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.#revive(item)]));
    if (map.type === "resource_link" && typeof map.uri === "string") this.#links.push(map);
    if (map.type === "resource" && isFields(map.resource) && typeof map.resource.uri === "string") {
      const handle = this.#attach(map, map.resource);
      if (handle !== undefined && typeof map.resource.blob === "string") map.resource.blob = handle;
    }
    if ((map.type === "image" || map.type === "audio") && typeof map.data === "string") mendMedia(map);
    return map;
  }

  #attach(block: Fields, resource: Fields): BlobHandle | undefined {
    const handle = this.handleOf(resource, block.mimeType);
    if (handle !== undefined) Object.assign(block, { data: handle, mimeType: handle.mediaType });
    return handle;
  }

  /** Only the server is asked: a link's address is never fetched. */
  async #readLinks(): Promise<void> {
    const options = { signal: this.#context.signal, timeout: linkLimits.timeoutMs };
    const wanted = this.#links.filter((link) => !(Number(link.size) > linkLimits.bytes)).slice(0, linkLimits.count);
    await Promise.allSettled(
      wanted.map(async (link) => {
        const { contents } = await this.#connection.request("resources/read", { uri: link.uri }, options);
        if (Array.isArray(contents) && contents.length === 1 && isFields(contents[0])) this.#attach(link, contents[0]);
      }),
    );
    const unread = this.#links.filter((link) => link.data === undefined);
    if (unread.length === 0) return;
    this.#warn({
      code: "resource_unread",
      message: `${unread.length} of ${this.#links.length} resource links were not read, and have a uri but no data`,
      hint: `the server must serve them; up to ${linkLimits.count} are read, of ${linkLimits.bytes >> 20} MiB each, and its resources_read reads any other`,
    });
  }
}

/** Some servers give a data URL for the bytes, or only the subtype, or Python's name for the key. */
function mendMedia(block: Fields): void {
  const stated = block.mimeType ?? block.mime_type;
  if (typeof stated !== "string") return;
  const [prefix, inUrl] = /^data:([^;,]*);base64,/.exec(block.data as string) ?? [];
  if (prefix !== undefined) block.data = (block.data as string).slice(prefix.length);
  const types = [stated, inUrl ?? "", `${block.type as string}/${stated}`];
  block.mimeType = types.find((type) => mediaType.test(type)) ?? "application/octet-stream";
}

function mayBeRounded(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.values(value).some(mayBeRounded);
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) <= 2 ** 64;
}
