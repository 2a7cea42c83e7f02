import { type Command, InvalidArgumentError, Option } from "commander";
import type { EvalFlags } from "../eval/run.js";
import { jsonFlag, nonNegativeNumber, positiveInteger } from "../flags.js";

const list = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(",").map((word) => word.trim()),
];

function shard(text: string): EvalFlags["shard"] {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (index === undefined) throw new InvalidArgumentError("It must be i/n, such as 1/4.");
  return { index: Number(index), count: Number(count) };
}

const suiteFlags = (command: Command): Command =>
  command
    .option("--suite <file>", "everyday, or your own suite in JSON or as a JavaScript module (default: the basic one)")
    .addOption(new Option("--bfcl <dir>", "the single-turn BFCL cases in this data folder").conflicts("suite"));

const outputFlags = (command: Command): Command =>
  command.option("--out <dir>", "write results and reports here").addOption(jsonFlag());

export function register(program: Command): void {
  const command = program.command("eval").description("measure how often models succeed in each script language");
  command
    .optionsGroup("Models:")
    .option(
      "--model <ids>",
      "what the endpoint calls the model, or a GGUF file or hf:OWNER/REPO:QUANT; several with commas",
      list,
    )
    .option("--base-url <url>", "an OpenAI-compatible endpoint, such as http://127.0.0.1:8080/v1")
    .option("--api-key-env <name>", "the environment variable that holds the endpoint's key")
    .option("--models <file>", "models that each have their own settings, in JSON or as a JavaScript module")
    .option("--max-tokens <n>", "for one reply, reasoning included (default: 400)", positiveInteger)
    .option("--context-tokens <n>", "count a longer conversation as an overflow", positiveInteger)
    .option("--threads <n>", "for a model that runs in this process (default: one for each core)", positiveInteger)
    .option("--temperature <t>", "(default: 0)", nonNegativeNumber)
    .addOption(new Option("--tool-style <style>", "how the json arm offers tools").choices(["native", "prompt"]));
  suiteFlags(command.optionsGroup("Tasks:"))
    .option(
      "--arms <names>",
      "json, or languages or arms by name, package or path (default: all that are built in)",
      list,
    )
    .addOption(new Option("--split <split>", "(default: test)").choices(["test", "development", "all"]))
    .option("--tiers <names>", "only these tiers", list)
    .option("--families <names>", "only these families", list)
    .option("--limit <n>", "tasks for each arm, spread over tiers and families", positiveInteger)
    .option("--trials <n>", "tries at each task, for pass^k (default: 1)", positiveInteger)
    .option("--shard <i/n>", "run one part, to merge later", shard)
    .option("--allow-writes", "let models write to the suite's live servers")
    .optionsGroup("Method:")
    .option("--ablation", "also run each script arm without the sandbox's repairs and hints")
    .addOption(
      new Option("--discovery <mode>", "how every arm finds tools (default: retrieved)").choices([
        "retrieved",
        "listed",
        "search",
      ]),
    )
    .option("--examples <n>", "the most worked examples, from 0 to 3 (default: 3)", nonNegativeNumber)
    .addOption(
      new Option("--loop <loop>", "the loop of the script arms (default: rehearse)").choices(["rehearse", "direct"]),
    )
    .option("--candidates <n>", "scripts that vote (default: 1)", positiveInteger)
    .addOption(
      new Option("--scripts <form>", "in a fenced block, or as a call of execute (default: fence)").choices([
        "fence",
        "execute",
      ]),
    )
    .option("--max-turns <n>", "replies for one case (default: 12)", positiveInteger)
    .option(
      "--max-repairs <n>",
      "further tries after a script or call that failed or was doubted (default: 5)",
      nonNegativeNumber,
    );
  outputFlags(command.optionsGroup("Running:"))
    .option("--resume", "go on with the run in --out, or with the latest one")
    .option("--cache <dir>", "share this reply cache between runs (default: cache in --out)")
    .option("--build <label>", "record this, such as a commit, beside Tercet's version")
    .option("--concurrency <n>", "cases at once (default: 1)", positiveInteger)
    .option("--attempts <n>", "for each request that meets an endpoint fault (default: 4)", positiveInteger)
    .option("--fail-under <percent>", "exit with 1 if a model passes less than this in some arm", nonNegativeNumber)
    .option("-q, --quiet", "print no progress")
    .allowExcessArguments(false)
    .action(async (flags: EvalFlags) => (await import("../eval/run.js")).runEvaluation(flags));

  // `eval` takes the options that it shares with these, wherever they stand.
  const saved = () => import("../eval/saved.js");
  outputFlags(command.command("report").alias("merge"))
    .description("merge saved results, print them, and with --out write their reports")
    .argument("<results...>", "folders, or .jsonl or .jsonl.gz files")
    .option("--gzip", "compress the merged results")
    .action(async (paths: string[], _, self: Command) => (await saved()).report(paths, self.optsWithGlobals()));
  outputFlags(suiteFlags(command.command("regrade")))
    .description("grade saved results again, without calling a model")
    .argument("<results>")
    .action(async (path: string, _, self: Command) => (await saved()).gradeAgain(path, self.optsWithGlobals()));
  command
    .command("export")
    .description("write the passing transcripts as chat JSONL, for fine-tuning")
    .argument("<results...>")
    .addOption(new Option("--split <split>", "(default: development)").choices(["test", "development", "all"]))
    .option("--arms <names>", "only these arms", list)
    .option("--first-try", "leave out the cases that needed a repair")
    .option("--out <file>", "a new file (default: standard output)")
    .action(async (paths: string[], _, self: Command) => (await saved()).exportChats(paths, self.optsWithGlobals()));
  command
    .command("compare")
    .description("say whether two runs differ")
    .argument("<before>")
    .argument("<after>")
    .option(
      "--max-drop <points>",
      "exit with 1 after a fall of more than this, or any clear fall (default: 10)",
      nonNegativeNumber,
    )
    .addOption(jsonFlag())
    .action(async (before: string, after: string, _, self: Command) =>
      (await saved()).compare(before, after, self.optsWithGlobals()),
    );
}
