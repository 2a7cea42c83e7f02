import { BlobHandle, type Blobs, type MediaBlock, sniffMediaType, TercetError } from "@tercet/core";

/** Providers take media whole and in base64, and none takes more than this in a request. */
const maxMediaBytes = 50 << 20;

export const toBase64 = (bytes: Uint8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString("base64");

export const bytesOf = (block: MediaBlock): Uint8Array<ArrayBuffer> => Buffer.from(block.data, "base64");

const audioTypes: Readonly<Record<string, string>> = { mp3: "audio/mpeg", opus: "audio/ogg" };

/** An image that a model made. Few servers say which format they chose. */
export function imageOf(data: string | Uint8Array, format = "png"): MediaBlock {
  const start = typeof data === "string" ? Buffer.from(data.slice(0, 16), "base64") : data;
  const mimeType = sniffMediaType(start) ?? (format === "svg" ? "image/svg+xml" : `image/${format}`);
  return { type: "image", data: typeof data === "string" ? data : toBase64(data), mimeType };
}

/** Speech that a model made. `declared` is the reply's content type, and `format` the one that was asked for. */
export function speechOf(data: Uint8Array, declared = "", format = "mp3"): MediaBlock<Uint8Array> {
  // Raw samples have no header, and may begin like any format.
  const sniffed = format === "pcm" ? undefined : sniffMediaType(data);
  const mimeType = sniffed ?? /^audio\/[\w.+-]+/.exec(declared)?.[0] ?? audioTypes[format] ?? `audio/${format}`;
  return { type: "audio", data, mimeType };
}

/** Makes base64 blocks of the media of one request, or of one reply. */
export class MediaReader {
  readonly #blobs: Blobs | undefined;
  #bytes = 0;

  constructor(blobs: Blobs | undefined) {
    this.#blobs = blobs;
  }

  /** `where` names the field in messages. `kinds` are what it may hold. */
  async block(media: unknown, where: string, ...kinds: MediaBlock["type"][]): Promise<MediaBlock> {
    const given = (media instanceof BlobHandle ? { data: media } : (media ?? {})) as Partial<MediaBlock<unknown>>;
    const { data } = given;
    const mimeType = data instanceof BlobHandle ? data.mediaType : given.mimeType;
    const hint = `pass the handle that a tool or model gave you, or { type: "${kinds[0]}", data: handle, mimeType }`;
    const isBase64 = typeof data === "string" && data !== "" && !/[^\w+/=\r\n-]/.test(data);
    if (typeof mimeType !== "string" || !(isBase64 || data instanceof BlobHandle || data instanceof Uint8Array)) {
      throw new TercetError("invalid_arguments", `${where} holds no ${kinds.join(" or ")}`, { hint });
    }
    const type = kinds.find((kind) => mimeType.toLowerCase().startsWith(`${kind}/`));
    if (type === undefined) {
      throw new TercetError("wrong_media_type", `${where} must be ${kinds.join(" or ")}, not ${mimeType}`);
    }
    this.#bytes += data instanceof BlobHandle ? data.size : Buffer.byteLength(data, "base64");
    if (this.#bytes > maxMediaBytes) {
      throw new TercetError("invalid_arguments", `${where} takes the media of one model call past 50 MiB`);
    }
    if (typeof data === "string") return { type, data, mimeType };
    if (data instanceof Uint8Array) return { type, data: toBase64(data), mimeType };
    if (!this.#blobs) throw new TercetError("usage", `${where} is a handle, so the call needs the option blobs`);
    return { type, data: toBase64(await this.#blobs.read(data)), mimeType };
  }
}
