import { platform } from "#platform";
import type { Replacer } from "../abi/codec.js";
import type { Blobs } from "../binding.js";
import { TercetError } from "../fault.js";
import { BlobHandle, isMap, type Value, type ValueMap } from "../value.js";

const signatures: readonly [mediaType: string, start: RegExp][] = [
  ["image/png", /^\x89PNG/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8/],
  ["image/webp", /^RIFF[^]{4}WEBP/],
  ["audio/wav", /^RIFF[^]{4}WAVE/],
  ["audio/aac", /^\xff[\xf0\xf1\xf8\xf9]/],
  ["audio/mpeg", /^(ID3|\xff[\xe2-\xfb])/],
  ["audio/ogg", /^OggS/],
  ["audio/flac", /^fLaC/],
];

/** The media type of a common image or audio format, by its first bytes. */
export function sniffMediaType(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return signatures.find(([, pattern]) => pattern.test(start))?.[0];
}

function looksLikeBase64(text: string): boolean {
  return /^[\w+/=\r\n-]*$/.test(text.slice(0, 256));
}

export function mediaKind(blob: BlobHandle): "image" | "audio" | undefined {
  const kind = blob.mediaType.slice(0, 6).toLowerCase();
  return kind === "image/" ? "image" : kind === "audio/" ? "audio" : undefined;
}

/** An MCP image or audio block, with its bytes swapped for a handle. Any other map is given back. */
function withHandle(block: ValueMap, blobs: Blobs): ValueMap {
  if (block["type"] !== "image" && block["type"] !== "audio") return block;
  const { data, mimeType } = block;
  if (typeof mimeType !== "string") return block;
  const bytes = typeof data === "string" && looksLikeBase64(data) ? platform.fromBase64(data) : data;
  return bytes instanceof Uint8Array ? { ...block, data: blobs.put(bytes, mimeType) } : block;
}

/** Keeps the media of a tool's result on the host, and notes every handle that goes to the script. */
export class MediaCatcher implements Replacer {
  readonly found: BlobHandle[] = [];
  private readonly blobs: Blobs;

  constructor(blobs: Blobs) {
    this.blobs = blobs;
  }

  map(map: ValueMap): ValueMap {
    return withHandle(map, this.blobs);
  }

  blob(blob: BlobHandle): void {
    this.found.push(blob);
  }
}

function handlesIn(value: Value | undefined, blobs: Blobs): BlobHandle[] {
  if (value instanceof BlobHandle) return [value];
  if (value instanceof Uint8Array) {
    const mediaType = sniffMediaType(value);
    return mediaType === undefined ? [] : [blobs.put(value, mediaType)];
  }
  if (typeof value === "string") {
    const url = /^data:([\w.+-]+\/[\w.+-]+)[^,]{0,100};base64,/.exec(value);
    return url ? [blobs.put(platform.fromBase64(value.slice(url[0].length)), url[1]!)] : [];
  }
  if (Array.isArray(value)) return value.flatMap((item) => handlesIn(item, blobs));
  if (!isMap(value)) return [];
  return Object.values(withHandle(value, blobs)).flatMap((item) => handlesIn(item, blobs));
}

/** What `image(value)` or `audio(value)` means: a handle, a block, a data URL, bytes, or a result that holds some. */
export function shownMedia(kind: "image" | "audio", value: Value, blobs: Blobs): BlobHandle[] {
  const all = handlesIn(value, blobs);
  const fitting = all.filter((blob) => mediaKind(blob) === kind);
  if (fitting.length > 0) return fitting;
  const other = all[0] && mediaKind(all[0]);
  if (all[0] !== undefined) {
    const hint = other ? `show it with ${other}()` : "read it with blobs.text, or pass it to a tool";
    throw new TercetError("wrong_media_type", `${kind}() was given a blob of type ${all[0].mediaType}`, { hint });
  }
  throw new TercetError("invalid_arguments", `${kind}() was given no ${kind}`, {
    hint: `pass the handle or the ${kind} block that a tool or model returned; a path or web address cannot be shown`,
  });
}
