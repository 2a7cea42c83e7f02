import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";

export type Input = { code: string; runId?: string; approval?: string };

export const inputSchema = (withApproval?: boolean) => ({
  type: "object" as const,
  properties: {
    code: { type: "string", description: "The script" },
    runId: {
      type: "string",
      description:
        "Only to fix a failed run: its id. Calls that it finished are not made again. With empty code, gets a run's result",
    },
    ...(withApproval && { approval: { type: "string", description: "Only as a paused run's report gives it" } }),
  },
  required: ["code"],
  additionalProperties: false,
});

/** Models send null or the empty string for what they mean to leave out. */
export function checkInput(input: unknown): StandardSchemaV1.Result<Input> {
  const { code, runId, approval } = (input ?? {}) as Record<string, unknown>;
  const script = code ?? (runId ? "" : undefined);
  if (typeof script !== "string" || (runId != null && typeof runId !== "string")) {
    const message = "the input must be a JSON object: { code: string, runId?: string }";
    return { issues: [{ message, path: [typeof script === "string" ? "runId" : "code"] }] };
  }
  if (!runId) return { value: { code: script } };
  return { value: { code: script, runId, ...(typeof approval === "string" && approval !== "" && { approval }) } };
}

export function standardInput(withApproval?: boolean): StandardSchemaV1<Input> & StandardJSONSchemaV1<Input> {
  const json = () => inputSchema(withApproval);
  return {
    "~standard": { version: 1, vendor: "tercet", validate: checkInput, jsonSchema: { input: json, output: json } },
  };
}

/** Undefined for text that is not JSON, which `checkInput` then refuses. */
export function parsedArguments(json: string | undefined): unknown {
  try {
    return JSON.parse(json ?? "");
  } catch {
    return undefined;
  }
}
