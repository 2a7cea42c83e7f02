import { defaultLimits, type Limits } from "@tercet/core";
import { z } from "zod";
import { gatewaySchema, oauthSchema } from "./gateway.js";
import { memorySchema } from "./memory.js";
import { modelsSchema, toolsSchema } from "./models.js";
import { openapiSchema } from "./openapi.js";

const strings = z.array(z.string());
/** People write ports and switches without quotes. */
const word = z.union([z.string(), z.number(), z.boolean()], "expected a string");
const words = z.record(z.string(), word);

/** One entry in the spellings of every common client. Keys that only those clients know are let through. */
export const serverSchema = z
  .looseObject({
    type: z.string().describe("stdio, http or sse. Default: by the other keys"),
    transport: z.string().describe("The same as type"),
    command: z.union([z.string(), strings], "expected a string").describe("A program, or it and its arguments"),
    args: z.array(word),
    env: words.describe("Variables for the program, beside PATH, HOME and a few more"),
    environment: words.describe("The same as env"),
    envFile: z.string().describe("A file of NAME=value lines, which env overrides"),
    cwd: z.string().describe("The program's working directory, relative to this file"),
    url: z.string().describe("With no type, Streamable HTTP and legacy SSE are both tried"),
    serverUrl: z.string().describe("The same as url"),
    httpUrl: z.string().describe("The same as url, with the type http"),
    headers: words,
    oauth: oauthSchema,
    elicitation: z.boolean().describe("Let the server ask the user questions"),
    protocol: z
      .enum(["2025", "2026"])
      .describe("Which to speak with a server that knows both. Default: 2025 over stdio, 2026 over HTTP"),
    disabled: z.boolean(),
    enabled: z.boolean(),
    trust: z.boolean().describe("Believe the server's annotations, so that its read-only tools run without asking"),
    autoApprove: strings.describe("Tools that run without asking"),
    alwaysAllow: strings.describe("The same as autoApprove"),
    includeTools: strings.describe("Only these tools"),
    excludeTools: strings.describe("Never these tools"),
    disabledTools: strings.describe("The same as excludeTools"),
    timeout: z.number().positive().describe("Milliseconds that a call may go without a result or progress"),
    startTimeout: z.number().positive().describe("Milliseconds for connecting. Default: 30000"),
  })
  .partial()
  .meta({ id: "server" });

const servers = z.record(z.string(), serverSchema);
const verdict = z.enum(["allow", "ask", "deny"]);
const globs = z.union([z.string(), strings], "expected a pattern or a list of patterns");
const hint = z.boolean().optional();

const rule = z.strictObject({
  verdict,
  path: globs.optional().describe("Patterns over server.tool, in the original names"),
  write: z.boolean().optional().describe("False matches only tools that are trusted as read-only"),
  annotations: z
    .strictObject({ readOnlyHint: hint, destructiveHint: hint, idempotentHint: hint, openWorldHint: hint })
    .optional(),
  args: z.record(z.string(), z.unknown()).optional().describe('Each a value, or { "glob": pattern }'),
  reason: z.string().optional().describe("Shown to the person who is asked, or to the script that is denied"),
});

const policy = z
  .strictObject({
    default: verdict.describe("For calls that nothing matches. Without it, trusted reads are allowed and the rest ask"),
    rules: z.array(rule).describe("Among the rules that match, deny wins over ask, and ask over allow"),
    deny: globs.describe("Short for a deny rule on these paths"),
    ask: globs.describe("Short for an ask rule on these paths"),
    allow: globs.describe("Short for an allow rule on these paths"),
  })
  .partial();

const limitShape = Object.fromEntries(
  Object.entries(defaultLimits).map(([name, value]) => [name, z.number().nonnegative().describe(`Default: ${value}`)]),
) as Record<keyof Limits, z.ZodNumber>;

/** One configuration file. `assets/codemode.schema.json` is made from this. */
export const fileSchema = z
  .looseObject({
    $schema: z.string(),
    mcpServers: servers.describe("MCP servers by name. A script calls tools.<name>.<tool>"),
    servers: servers.describe("The same as mcpServers"),
    inputs: z
      .array(z.looseObject({ id: z.string(), default: z.string().optional() }))
      .describe("Defaults for ${input:id}"),
    language: z.string().describe("A built-in language or one of languages, when neither --lang nor an extension says"),
    languages: z
      .record(z.string(), z.string().min(1))
      .describe("More languages by name. Each is a package, or a path from this file, that exports a runtime"),
    limits: z.strictObject(limitShape).partial().describe("What one run may use"),
    policy: policy.describe("Which calls run, ask first, or are denied"),
    openapi: openapiSchema,
    models: modelsSchema,
    tools: toolsSchema,
    memory: memorySchema,
    gateway: gatewaySchema,
  })
  .partial()
  .meta({ title: "Tercet configuration" });

export type FileSettings = z.output<typeof fileSchema>;
export type ServerEntry = z.output<typeof serverSchema>;
