import type { ModelUsage } from "@tercet/core";
import type { Failure } from "../lane.js";
import { messageOf } from "../scrub.js";

/** OpenAI takes 300,000 tokens in a request, and no token is shorter than a byte. */
const maxBatchBytes = 300_000;

type Send = (texts: string[]) => Promise<{ embeddings: readonly number[][]; tokens?: number }>;

function batchAt(texts: readonly string[], start: number, maxTexts: number): string[] {
  const batch: string[] = [];
  let bytes = 0;
  for (const text of texts.slice(start, start + maxTexts)) {
    if ((bytes += Buffer.byteLength(text)) > maxBatchBytes && batch.length > 0) break;
    // An empty string is refused, and would fail its whole batch.
    batch.push(text || " ");
  }
  return batch;
}

/** Embeds any number of texts. Servers have limits that they do not publish, so a batch that is refused is halved. */
export async function embedInBatches(
  texts: readonly string[],
  maxTexts: number,
  send: Send,
): Promise<{ embeddings: number[][]; usage: ModelUsage }> {
  const embeddings: number[][] = [];
  const usage = { input: 0, output: 0 };
  while (embeddings.length < texts.length) {
    const batch = batchAt(texts, embeddings.length, maxTexts);
    try {
      const reply = await send(batch);
      if (reply.embeddings.length !== batch.length)
        throw new Error(`got ${reply.embeddings.length} vectors for ${batch.length} texts`);
      embeddings.push(...reply.embeddings);
      usage.input += reply.tokens ?? 0;
    } catch (error) {
      if (![400, 413, 422].includes((error as Failure).status ?? 0)) throw error;
      if (batch.length === 1) throw new Error(`texts[${embeddings.length}]: ${messageOf(error)}`, { cause: error });
      maxTexts = Math.ceil(batch.length / 2);
    }
  }
  return { embeddings, usage };
}
