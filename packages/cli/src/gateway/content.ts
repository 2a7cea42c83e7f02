import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/server";
import { type BlobHandle, type Blobs, type RunResult, TercetError } from "@tercet/core";
import type { Caller } from "./callers.js";
import { runData, runMeta } from "./run-data.js";

export const textBlock = (text: string): ContentBlock => ({ type: "text", text });

export const textResult = (text: string, isError = false): CallToolResult => ({
  content: [textBlock(text)],
  ...(isError && { isError }),
});

/** The bytes that one result may carry. */
export class MediaBudget {
  readonly #blobs: Blobs;
  readonly #maxBytes: number;
  #spent = 0;

  constructor({ scope, settings }: Caller) {
    this.#blobs = scope.blobs;
    this.#maxBytes = settings.maxMediaBytes ?? 6 << 20;
  }

  /** Throws if the blob does not fit, or is gone. */
  async base64(blob: BlobHandle): Promise<string> {
    if (this.#spent + blob.size > this.#maxBytes) {
      throw new TercetError(
        "limit",
        `one result carries at most ${this.#maxBytes} bytes of media (gateway.maxMediaBytes)`,
      );
    }
    this.#spent += blob.size;
    const bytes = await this.#blobs.read(blob);
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");
  }

  /** The block that `make` gives, or a text that says why the blob was left out. */
  block(blob: BlobHandle, make: (base64: string) => ContentBlock): Promise<ContentBlock> {
    return this.base64(blob).then(make, (error: Error) => textBlock(`${blob} is not attached: ${error.message}`));
  }
}

/** The report, then whatever the script showed. With `structured`, also the run as data. */
export async function scriptResult(
  result: RunResult,
  caller: Caller,
  { remark, structured }: { remark?: string; structured?: boolean },
): Promise<CallToolResult> {
  const media = new MediaBudget(caller);
  const report = remark ? `${result.report}\n${remark}` : result.report;
  const shown = result.output.flatMap((block) =>
    block.type === "text"
      ? []
      : media.block(block.blob, (data) => ({ type: block.type, data, mimeType: block.blob.mediaType })),
  );
  return {
    content: [textBlock(report), ...(await Promise.all(shown))],
    ...(result.status === "failed" && { isError: true }),
    ...(structured && { structuredContent: runData(result, report, caller.settings) }),
    _meta: runMeta(result.runId, result.status),
  };
}
