// The frameworks need a newer Node than Tercet does, so they have their own manifest, and `npm test` leaves them out.
import { defineConfig } from "vitest/config";
import shared from "../../vitest.config.js";

export default defineConfig({
  test: {
    ...shared.test,
    root: import.meta.dirname,
    include: ["*.spec.ts"],
    env: {
      LANGSMITH_TRACING: "false",
      MASTRA_TELEMETRY_DISABLED: "1",
      OPENAI_AGENTS_DISABLE_TRACING: "1",
    },
  },
});
