// The AI SDK's specification of a model, in versions 2 to 4 (AI SDK 5 to 7), as far as it is used here. The `ai` package is
// not needed, so a model works whichever version of it is installed.

export type ProviderOptions = Readonly<Record<string, Record<string, unknown>>>;

/** What goes with every call. */
export type CallSettings = {
  abortSignal: AbortSignal;
  headers: Record<string, string> | undefined;
  providerOptions: ProviderOptions;
};

/** Version 2 says `setting`, and later ones `feature`. */
export type Warning = { type: string; feature?: string; setting?: string };

export type Model<Result> = {
  readonly specificationVersion?: string;
  /** Such as `openai.chat`. */
  readonly provider?: string;
  readonly modelId: string;
  doGenerate(options: object): PromiseLike<Result & { warnings?: Warning[] }>;
};

export type ImageModel = Model<{
  images: (string | Uint8Array)[];
  usage?: { inputTokens?: number; outputTokens?: number };
}>;
export type SpeechModel = Model<{ audio: string | Uint8Array; response?: { headers?: Record<string, string> } }>;
export type TranscriptionModel = Model<{ text: string; language?: string }>;
export type EmbeddingModel = {
  readonly maxEmbeddingsPerCall?: number | PromiseLike<number | undefined>;
  doEmbed(options: object): PromiseLike<{ embeddings: number[][]; usage?: { tokens?: number } }>;
};

/** The settings that a model says it ignored. */
export const ignoredIn = (warnings: readonly Warning[] = []): string[] =>
  warnings.flatMap(({ type, feature, setting }) => (type.startsWith("unsupported") ? (feature ?? setting ?? []) : []));

/** Adds options for these vendors. A model reads only those of its own. */
export function withOptions(
  settings: CallSettings,
  vendors: readonly string[],
  options: (given: Record<string, unknown>) => Record<string, unknown>,
): CallSettings {
  const added = vendors.map((vendor) => [vendor, options(settings.providerOptions[vendor] ?? {})]);
  return { ...settings, providerOptions: { ...settings.providerOptions, ...Object.fromEntries(added) } };
}
