import { type CallToolResult, type ContentBlock, isSpecType } from "@modelcontextprotocol/server";
import { BlobHandle, toJson } from "@tercet/core";
import { type MediaBudget, textBlock } from "./content.js";

type Fields = Record<string, unknown>;

const envelopeKeys: ReadonlySet<string> = new Set(["content", "structuredContent", "isError", "_meta", "resultType"]);

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function leavesOf(value: unknown): unknown[] {
  return Array.isArray(value) || isFields(value) ? Object.values(value).flatMap(leavesOf) : [value];
}

/** The protocol's JSON has rounded such a number by the time that it gets here. */
export function roundedInteger(args: Fields): number | undefined {
  const isRounded = (leaf: unknown) =>
    typeof leaf === "number" && Math.abs(leaf) >= 2 ** 53 && Math.abs(leaf) <= 2 ** 64;
  return leavesOf(args).find(isRounded) as number | undefined;
}

/** What a tool gave a script, as MCP: a server's own result goes back as it came, and any other value as JSON. */
export async function plainResult(value: unknown, media: MediaBudget): Promise<CallToolResult> {
  if (isFields(value) && Array.isArray(value.content) && Object.keys(value).every((key) => envelopeKeys.has(key))) {
    const content = await Promise.all(value.content.map((block) => restoredBlock(block, media)));
    // The SDK would round a large integer or refuse it, and the text has its digits.
    const structuredContent = await withBase64(value.structuredContent, media).catch(() => undefined);
    if (value.structuredContent != null && (structuredContent === undefined || content.length === 0)) {
      content.push(textBlock(toJson(value.structuredContent)));
    }
    return {
      content,
      ...(structuredContent != null && { structuredContent }),
      ...(value.isError === true && { isError: true }),
    };
  }
  const leaves = leavesOf(value);
  const blobs = [...new Map(leaves.flatMap((leaf) => (leaf instanceof BlobHandle ? [[leaf.id, leaf]] : []))).values()];
  const text = typeof value === "string" ? value : toJson(value);
  const structured = isFields(value) && !leaves.some((leaf) => typeof leaf === "bigint");
  return {
    content: [textBlock(text), ...(await Promise.all(blobs.map((blob) => blobBlock(blob, media))))],
    ...(structured && { structuredContent: JSON.parse(text) }),
  };
}

function blobBlock(blob: BlobHandle, media: MediaBudget): Promise<ContentBlock> {
  const mimeType = blob.mediaType;
  const type = (["image", "audio"] as const).find((kind) => mimeType.startsWith(`${kind}/`));
  return media.block(blob, (data) =>
    type ? { type, data, mimeType } : { type: "resource", resource: { uri: `blob:${blob.id}`, mimeType, blob: data } },
  );
}

export async function restoredBlock(block: unknown, media: MediaBudget): Promise<ContentBlock> {
  // A link that the binding has read goes out with its contents, as many clients follow none.
  if (isFields(block) && block.type === "resource_link" && block.data instanceof BlobHandle) {
    const [uri, mimeType] = [String(block.uri), block.data.mediaType];
    return media.block(block.data, (blob) => ({
      type: "resource",
      resource: {
        uri,
        mimeType,
        ...(mimeType.startsWith("text/") ? { text: Buffer.from(blob, "base64").toString() } : { blob }),
      },
    }));
  }
  const bare = isFields(block) && block.type === "resource" ? { type: "resource", resource: block.resource } : block;
  try {
    const restored = await withBase64(bare, media);
    return isSpecType.ContentBlock(restored) ? (restored as ContentBlock) : textBlock(toJson(block));
  } catch (error) {
    return textBlock(`A block is not attached: ${(error as Error).message}`);
  }
}

export async function withBase64(value: unknown, media: MediaBudget): Promise<unknown> {
  if (value instanceof BlobHandle) return media.base64(value);
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (typeof value === "bigint") throw new Error(`${value} is past 2^53`);
  if (!Array.isArray(value) && !isFields(value)) return value;
  const items = await Promise.all(Object.values(value).map((item) => withBase64(item, media)));
  return Array.isArray(value) ? items : Object.fromEntries(Object.keys(value).map((key, index) => [key, items[index]]));
}
