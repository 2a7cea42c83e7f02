// From this folder, these names resolve to version 6 of the AI SDK. From `test/frameworks` they resolve to the newest.
export { createOpenAICompatible } from "@ai-sdk/openai-compatible";
export * from "ai";
