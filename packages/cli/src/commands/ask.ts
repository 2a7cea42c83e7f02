import type { Binding, Fault, ModelRef, Models } from "@tercet/core";
import { type Command, Option } from "commander";
import type { Config } from "../config/load.js";
import {
  commonFlags,
  deciderOf,
  exitCodes,
  isolationFlag,
  langFlag,
  positiveInteger,
  type ResultFlags,
  resultFlags,
  timeoutFlag,
} from "../flags.js";
import { downloadBar } from "../download-bar.js";
import { onStop } from "../signals.js";
import { note, print } from "../terminal/print.js";

type Flags = ResultFlags & {
  model: string;
  baseUrl?: string;
  apiKeyEnv?: string;
  loop?: "rehearse" | "direct";
  candidates?: number;
  threads?: number;
  maxTurns?: number;
  maxTokens?: number;
};

/** A local model on a small machine can take minutes over one script. */
const replyTimeoutMs = 300_000;

export function register(program: Command): void {
  const command = program
    .command("ask")
    .description("have a model do a task with a script")
    .argument("<task>", "what to do, in words")
    .requiredOption(
      "--model <model>",
      "a GGUF file or hf:OWNER/REPO:QUANT; provider/id from the configuration; or with --base-url, the server's own id",
    )
    .option("--base-url <url>", "an OpenAI-compatible server, such as http://127.0.0.1:8080/v1")
    .option("--api-key-env <name>", "the environment variable with the key for --base-url (default: none is sent)")
    .option("--threads <count>", "for a model that runs in this process (default: one for each core)", positiveInteger)
    .addOption(
      new Option("--loop <loop>", "direct runs each script with no rehearsal (default: rehearse)").choices([
        "rehearse",
        "direct",
      ]),
    )
    .option("--candidates <count>", "scripts that vote on the answer and the writes (default: 1)", positiveInteger)
    .option("--max-turns <count>", "scripts from the model, the first included (default: 6)", positiveInteger)
    .option("--max-tokens <count>", "the longest reply (default: the provider's)", positiveInteger)
    .addOption(langFlag())
    .addOption(timeoutFlag())
    .addOption(isolationFlag());
  commonFlags(resultFlags(command)).action(run);
}

async function writerOf(
  config: Config,
  { model, baseUrl, apiKeyEnv, threads, quiet }: Flags,
): Promise<{ model: ModelRef; models: Binding & Models }> {
  const [{ isLocalModel, llamaCpp, models, openaiCompatible }, { TercetError }] = await Promise.all([
    import("@tercet/bindings"),
    import("@tercet/core"),
  ]);
  if (baseUrl !== undefined) {
    const provider = openaiCompatible({ baseUrl, apiKeyEnv, models: [model] });
    return {
      model: { provider: provider.id, id: model },
      models: models({ providers: [provider], timeoutMs: replyTimeoutMs }),
    };
  }
  if (isLocalModel(model))
    return { model, models: models({ providers: [llamaCpp({ model, threads, progress: !quiet && downloadBar() })] }) };
  const section = (await import("../config/load.js")).sectionOf(config, "models");
  if (section === undefined) {
    throw new TercetError("usage", `there is no provider for the model ${model}`, {
      hint: 'give a GGUF file or --base-url, or add "models" to the configuration',
    });
  }
  const options = await (
    await import("../config/models.js")
  ).modelsOptionsOf(section.value, section.layer.placeholders);
  return { model, models: models({ timeoutMs: replyTimeoutMs, ...options }) };
}

function noteDoubts(doubts: readonly Fault[]): void {
  for (const { message } of doubts) note(`doubt: ${message}`);
}

async function run(task: string, flags: Flags): Promise<void> {
  const { ask } = await import("@tercet/bindings");
  const { withSandbox } = await import("../setup.js");
  const { printResult } = await import("../drive.js");
  const { askDecisions } = await import("../terminal/approval.js");
  const { atTerminal } = await import("../terminal/ask.js");

  await withSandbox(flags, async (sandbox, { config, state }) => {
    const cancel = new AbortController();
    const writer = await writerOf(config, flags);
    const release = onStop(() => cancel.abort());
    try {
      const { answer, doubts, result, turns, usage } = await ask(task, {
        ...writer,
        sandbox,
        loop: flags.loop,
        candidates: flags.candidates,
        maxTurns: flags.maxTurns,
        maxTokens: flags.maxTokens,
        signal: cancel.signal,
        onReply: (reply, turn) => flags.quiet || note(`script ${turn}:\n${reply.trim()}`),
        async onPause({ awaiting }, open) {
          if (atTerminal()) noteDoubts(open);
          const decisions = atTerminal() ? await askDecisions(awaiting) : undefined;
          return decisions && { decisions, by: deciderOf({}) };
        },
      });
      const history = turns.map((turn) => ({
        reply: turn.reply,
        status: turn.result.status,
        report: turn.result.report,
        doubts: turn.doubts,
      }));
      const chosen = turns.findLastIndex((turn) => turn.result.runId === result.runId);
      const script = { name: `script ${chosen + 1}`, source: turns[chosen]!.reply };
      const isInWords = answer !== null && turns.some(({ words }) => words === answer);
      const whole = { ...result, answer, doubts, turns: history, writerUsage: usage };
      if (isInWords && !flags.json) print(String(answer));
      else await printResult(whole, sandbox, state, flags, script);
      noteDoubts(doubts);
      process.exitCode = result.status === "done" && doubts.length > 0 ? exitCodes.failed : exitCodes[result.status];
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== "model_error" && code !== "aborted") throw error;
      note(`error: ${message}`);
      process.exitCode = exitCodes.failed;
    } finally {
      release();
      await writer.models.close?.();
    }
  });
}
