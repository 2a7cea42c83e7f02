/**
 * `models.*`, for scripts and for the host.
 *
 * - `binding`: `models()`. `tools` describes its methods to scripts, and `registry` finds a model by name.
 * - `methods`: for each method, what goes to the provider and what may come back. `media` and `structured` serve it.
 * - `lane`: one provider's queue, retries and time limit. `scrub` keeps keys out of messages.
 * - `providers/`: an OpenAI-compatible endpoint, the AI SDK, and llama.cpp and ONNX in process.
 *   The first two share `fallbacks`, `chat-classifier`, `embedding-batches` and `image-size`.
 */
export { models, type ModelsOptions } from "./binding.js";
export { aiSdk, type AiSdkOptions } from "./providers/ai-sdk.js";
export { isLocalModel } from "./local-model.js";
export { llamaCpp, type LlamaCppOptions } from "./providers/llama-cpp.js";
export { onnx, type OnnxOptions } from "./providers/onnx.js";
export { openaiCompatible, type OpenaiCompatibleOptions } from "./providers/openai.js";
