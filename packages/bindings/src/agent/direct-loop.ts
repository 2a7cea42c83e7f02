import type { AskMessage, AskResult, Job } from "./job.js";
import { blockOf, onlyLookedUp } from "./reply.js";

/** Runs each script as it comes, and has the model repair one that fails. */
export async function directLoop(job: Job): Promise<AskResult> {
  const { sandbox, input, signal, onEvent } = job.options;
  const block = blockOf(sandbox.runtime);
  const rules = `Do the user's task with one script. Reply with ${block} and nothing else. The script's result is the answer.`;
  const messages: AskMessage[] = [
    { role: "system", content: `${await sandbox.prompt()}\n\n${rules}` },
    { role: "user", content: job.task },
  ];
  /** The failed run that has made calls. Repairs go through it, so that none of its writes is made again. */
  let runId: string | undefined;

  for (let drawn = await job.draw(messages); drawn && !drawn.cut; drawn = await job.draw(messages)) {
    const reply = drawn.text;
    const result = await job.decide(
      runId === undefined
        ? sandbox.run(reply, { input, signal, onEvent })
        : sandbox.resume(runId, { source: reply, signal, onEvent }),
    );
    job.turns.push({ reply, result });
    if (result.status === "paused" || (result.status === "done" && !(await onlyLookedUp(result, sandbox)))) break;
    if (result.status === "failed" && result.calls.length > 0) runId ??= result.runId;
    const request =
      result.status === "done"
        ? `Now do the task, in ${block}.`
        : `Reply with the whole script, corrected, in ${block}.${runId ? " Keep the calls that succeeded: they are not made again." : ""}`;
    messages.push({ role: "assistant", content: reply }, { role: "user", content: `${result.report}\n\n${request}` });
  }
  return job.end(job.turns.at(-1));
}
