import { type ImagesRequest, type SpeakRequest, TercetError, type TranscribeRequest } from "@tercet/core";
import { bytesOf, imageOf, speechOf } from "../media.js";
import {
  type CallSettings,
  ignoredIn,
  type ImageModel,
  type Model,
  type SpeechModel,
  type TranscriptionModel,
  withOptions,
} from "./ai-sdk-model.js";
import { pixelsOf } from "./image-size.js";

/** The SDK has no common setting for a transcription's `language` and `prompt`. These vendors take both by those names. */
const hintVendors = ["openai", "groq"];

const vendorOf = ({ provider = "" }: Model<unknown>): string => provider.split(".")[0]!;

const refusal = ({ modelId }: Model<unknown>, option: string, hint: string) =>
  new TercetError("invalid_arguments", `${modelId} does not support ${option}`, { hint });

export async function sdkImages(model: ImageModel, request: ImagesRequest, common: CallSettings) {
  const { input, aspectRatio, size } = request;
  const files = input.flatMap((block) =>
    block.type === "text" ? [] : { type: "file", mediaType: block.mimeType, data: bytesOf(block) },
  );
  if (files.length > 0 && model.specificationVersion === "v2")
    throw refusal(model, "an image as input", "upgrade its provider package to AI SDK 6 or later");
  // Gemini takes our own sizes. Any other model takes a ratio or pixels, and says which it ignored.
  const isGemini = vendorOf(model) === "google" && model.modelId.startsWith("gemini");
  const sized = (given: Record<string, unknown>) => ({
    ...given,
    imageConfig: { ...(given["imageConfig"] as object), ...(aspectRatio && { aspectRatio }), imageSize: size },
  });
  const { images, usage, warnings } = await model.doGenerate({
    ...(isGemini && size ? withOptions(common, ["google", "vertex"], sized) : common),
    prompt: input.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n\n"),
    files: files.length > 0 ? files : undefined,
    n: 1,
    aspectRatio,
    size: isGemini ? undefined : pixelsOf(model.modelId, request),
  });
  const ignored = ignoredIn(warnings);
  const lost = {
    aspectRatio: aspectRatio && ignored.includes("aspectRatio") && ignored.includes("size"),
    size: size && ignored.includes("size"),
    "an image as input": files.length > 0 && ignored.includes("files"),
  };
  return {
    output: images.map((image) => imageOf(image)),
    usage: { input: usage?.inputTokens ?? 0, output: usage?.outputTokens ?? 0 },
    unsupported: Object.entries(lost).flatMap(([option, isLost]) => (isLost ? option : [])),
  };
}

export async function sdkSpeech(
  model: SpeechModel,
  { text, voice, format, speed }: SpeakRequest,
  common: CallSettings,
) {
  const { audio, response, warnings } = await model.doGenerate({ ...common, text, voice, speed, outputFormat: format });
  const bytes = typeof audio === "string" ? Buffer.from(audio, "base64") : audio;
  if (bytes.length === 0) throw new Error("the reply holds no audio");
  const ignored = ignoredIn(warnings).map((setting) => (setting === "outputFormat" ? "format" : setting));
  const given = Object.entries({ voice, format, speed }).flatMap(([name, value]) => (value === undefined ? [] : name));
  return {
    audio: speechOf(bytes, response?.headers?.["content-type"], ignored.includes("format") ? undefined : format),
    unsupported: given.filter((name) => ignored.includes(name)),
  };
}

export async function sdkTranscript(model: TranscriptionModel, request: TranscribeRequest, common: CallSettings) {
  const { audio, language, prompt } = request;
  const hinted = language ? "language" : prompt ? "prompt" : undefined;
  // Azure's models are OpenAI's, and read its options.
  if (hinted && ![...hintVendors, "azure"].includes(vendorOf(model)))
    throw refusal(model, hinted, "leave it out, or set the vendor's own option in providerOptions of aiSdk()");
  const languages = model.modelId.startsWith("gpt-transcribe") ? { languages: [language] } : { language };
  const hints = { ...(language && languages), ...(prompt && { prompt }) };
  const reply = await model.doGenerate({
    ...(hinted ? withOptions(common, hintVendors, (given) => ({ ...given, ...hints })) : common),
    audio: bytesOf(audio),
    mediaType: audio.mimeType,
  });
  return { text: reply.text, language: reply.language };
}
