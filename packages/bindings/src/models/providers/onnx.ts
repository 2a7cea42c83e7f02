import { homedir } from "node:os";
import { join } from "node:path";
import type * as Transformers from "@huggingface/transformers";
import { type MediaBlock, type ModelSpec, checkOptions, type Provider, TercetError } from "@tercet/core";
import { bytesOf } from "../media.js";
import { messageOf } from "../scrub.js";
import { nativePeer } from "./optional-peer.js";
import { answerOf, optionsOf } from "./questions.js";

export interface OnnxOptions {
  /** Default: `"onnx"`. */
  id?: string;
  /**
   * Each id is a model on the Hugging Face hub, or a folder. Each embedding model is a classifier too.
   * Default: Xenova/all-MiniLM-L6-v2.
   */
  models?: readonly {
    type: "embedding" | "transcription";
    id: string;
    /** Which weights, such as `q8`. Default: `fp32`, with which a vector does not depend on the rest of its batch. */
    dtype?: string;
    /** Default: `mean`. */
    pooling?: "mean" | "cls";
  }[];
  /** Where downloads are kept. Default: `tercet/models` in the user's cache folder. */
  cacheDirectory?: string;
  /** Default: one for each core. */
  threads?: number;
}

const tasks = { embedding: "feature-extraction", transcription: "automatic-speech-recognition" } as const;

/** A batch holds the thread while it runs, and is padded to its longest text. */
const batchSize = 16;
/** Cosines lie close together. Sentence encoders are trained to tell them apart at this scale. */
const similarityScale = 20;
const whisperRate = 16_000;

/** An encoder reads prose. The keys and punctuation of JSON would drown a short text. */
function wordsOf(state: unknown): string {
  return typeof state === "object" && state !== null
    ? Object.values(state).map(wordsOf).join("\n")
    : String(state ?? "");
}

async function samplesOf(audio: MediaBlock): Promise<Float32Array> {
  const { WaveFile } = (await import("wavefile")).default;
  const wave = new WaveFile();
  try {
    wave.fromBuffer(bytesOf(audio));
    wave.toBitDepth("32f");
  } catch (error) {
    throw new TercetError(
      "wrong_media_type",
      `a local model takes WAV, and this ${audio.mimeType} is not: ${messageOf(error)}`,
    );
  }
  wave.toSampleRate(whisperRate);
  const channels = [wave.getSamples(false) as Float64Array | Float64Array[]].flat();
  const mixed = (_: number, at: number) => channels.reduce((sum, channel) => sum + channel[at]!, 0) / channels.length;
  return Float32Array.from(channels[0]!, mixed);
}

/** Models that run in this process, by `@huggingface/transformers`. Each is downloaded and loaded at its first call. */
export function onnx(options: OnnxOptions = {}): Provider {
  checkOptions(
    "onnx()",
    options,
    { id: "string", models: "list", cacheDirectory: "string", threads: "positive" },
    "warn",
  );
  const {
    models = [{ type: "embedding", id: "Xenova/all-MiniLM-L6-v2" }],
    cacheDirectory = join(process.env["XDG_CACHE_HOME"] || join(homedir(), ".cache"), "tercet", "models"),
    threads,
  } = options;
  const other = models.find(({ type }) => !Object.hasOwn(tasks, type));
  if (other)
    throw new TercetError("usage", `onnx() runs embedding and transcription models, and ${other.id} is neither`);

  const loaded = new Map<string, Promise<{ dispose(): Promise<void> }>>();
  /** A script asks the same questions of many states. */
  let lastCriteria: { key: string; vectors: Float32Array[] } | undefined;
  const settingsOf = (id: string) => models.find((model) => model.id === id)!;

  function load<Pipeline>(id: string): Promise<Pipeline> {
    const { type, dtype = "fp32" } = settingsOf(id);
    if (!loaded.has(id)) {
      const loading = nativePeer<typeof import("@huggingface/transformers")>("@huggingface/transformers", "@4").then(
        ({ pipeline }) =>
          pipeline(tasks[type], id, {
            dtype: dtype as Transformers.DataType,
            cache_dir: cacheDirectory,
            session_options: threads ? { intraOpNumThreads: threads } : {},
          }),
      );
      loaded.set(id, loading);
      loading.catch(() => loaded.delete(id));
    }
    return loaded.get(id) as Promise<Pipeline>;
  }

  async function embed(id: string, texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]> {
    const extract = await load<Transformers.FeatureExtractionPipeline>(id);
    const { pooling = "mean" } = settingsOf(id);
    const byLength = [...texts.keys()].sort((a, b) => texts[a]!.length - texts[b]!.length);
    const vectors: Float32Array[] = [];
    for (let start = 0; start < texts.length; start += batchSize) {
      signal.throwIfAborted();
      const batch = byLength.slice(start, start + batchSize);
      const { data } = await extract(
        batch.map((index) => texts[index]!),
        { pooling, normalize: true },
      );
      const width = data.length / batch.length;
      for (const [row, index] of batch.entries())
        vectors[index] = (data as Float32Array).slice(row * width, (row + 1) * width);
    }
    return vectors;
  }

  return {
    id: options.id ?? "onnx",
    api: "onnx",
    models: models.flatMap(({ type, id }): ModelSpec[] =>
      type === "embedding"
        ? [
            { type, id },
            { type: "classifier", id },
          ]
        : [{ type, id }],
    ),
    concurrency: 1,

    embed: async ({ id }, { texts }, { signal }) => ({ embeddings: await embed(id, texts, signal) }),

    /** Picks the criteria nearest in meaning to the state. An encoder cannot follow instructions. */
    async classify({ id }, { state, images, questions }, { signal }) {
      const asked = Object.entries(questions);
      if (images?.length || asked.some(([, { criteria }]) => criteria == null)) {
        throw new TercetError(
          "invalid_arguments",
          `${id} compares text with criteria: it needs them, and takes no images`,
        );
      }
      const meanings = asked.flatMap(([, question]) => optionsOf(question).map(([label, meaning]) => meaning || label));
      const key = JSON.stringify([id, meanings]);
      if (lastCriteria?.key !== key) lastCriteria = { key, vectors: await embed(id, meanings, signal) };
      const { vectors } = lastCriteria;
      const [subject] = await embed(id, [wordsOf(state)], signal);
      const weights = vectors.map((vector) =>
        Math.exp(similarityScale * vector.reduce((sum, value, index) => sum + value * subject![index]!, 0)),
      );
      const answers = asked.map(([name, question]) => [
        name,
        answerOf(question, weights.splice(0, optionsOf(question).length)),
      ]);
      return { answers: Object.fromEntries(answers) };
    },

    async transcribe({ id }, { audio, language, prompt }) {
      if (prompt) throw new TercetError("invalid_arguments", `${id} does not support prompt`);
      const samples = await samplesOf(audio);
      const recognize = await load<Transformers.AutomaticSpeechRecognitionPipeline>(id);
      const { is_multilingual: multilingual } = (recognize.model.generation_config ?? {}) as {
        is_multilingual?: boolean;
      };
      if (!multilingual && language && !/^(en\b|english$)/i.test(language))
        throw new TercetError("invalid_arguments", `${id} knows only English, so it does not support this language`);
      const { text } = await recognize(samples, {
        chunk_length_s: 30,
        ...(multilingual && { language: language ?? "en" }),
      });
      return { text: text.trim() };
    },

    async close() {
      const loading = [...loaded.values()];
      loaded.clear();
      await Promise.allSettled(loading.map(async (pipeline) => (await pipeline).dispose()));
    },
  };
}
