import { type Blobs, type CallRecord, type RunResult, toJson } from "@tercet/core";
import { toBase64 } from "../models/media.js";

export type Image = { data: string; mediaType: "image/png" | "image/jpeg" | "image/gif" | "image/webp" };

/** For the harness, in plain JSON. All are absent if the call was refused, and so has no run. */
export type RunFacts = { runId?: string; status?: RunResult["status"]; awaiting?: CallRecord[] };

/** `text` and `images` are for the model. `approval` names the pause, if the framework is to ask about it. */
export type Outcome = RunFacts & { text: string; images: Image[]; isError: boolean; approval?: string };

/** The least that OpenAI and Anthropic take: 5 MB of base64 in an image, and 20 images of any dimensions. */
const maxImageBytes = 3_750_000;
const maxImages = 20;

export const refusal = (text: string): Outcome => ({ text, images: [], isError: true });

export const factsOf = ({ runId, status, awaiting }: Outcome): RunFacts => (runId ? { runId, status, awaiting } : {});

export const dataUrl = ({ data, mediaType }: Image): string => `data:${mediaType};base64,${data}`;

/** Frameworks save their state and send it to browsers as JSON, which has no big integers or bytes. */
export const asJson = <T>(value: T): T => JSON.parse(toJson(value)) as T;

/** Puts the facts on a message as `run`, which is not enumerable, so that it is not sent to the vendor. */
export const withRun = <Message extends object>(message: Message, outcome: Outcome): Message & { run?: RunFacts } =>
  Object.defineProperty(message, "run", { value: factsOf(outcome) });

export async function outcomeOf(result: RunResult, blobs: Blobs, remarks: readonly string[]): Promise<Outcome> {
  const lines = [result.report];
  const images: Image[] = [];
  for (const block of result.output) {
    if (block.type === "text") continue;
    const { mediaType, size } = block.blob;
    if (/^image\/(png|jpeg|gif|webp)$/.test(mediaType) && size <= maxImageBytes && images.length < maxImages) {
      images.push({ data: toBase64(await blobs.read(block.blob)), mediaType: mediaType as Image["mediaType"] });
    } else if (lines.length === 1) {
      lines.push(
        `Not all media are attached: only ${maxImages} PNG, JPEG, GIF or WebP images of up to 3.75 MB can be.`,
      );
    }
  }
  const { runId, status } = result;
  const awaiting = result.status === "paused" ? asJson(result.awaiting) : [];
  return { text: [...lines, ...remarks].join("\n"), images, isError: status === "failed", runId, status, awaiting };
}
