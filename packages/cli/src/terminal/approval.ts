import { type CallRecord, type Decision, toJson, type Value, type ValueMap } from "@tercet/core";
import { selectIds } from "../call-ids.js";
import { parseJson } from "../json-text.js";
import { type Ask, ask as askAtTerminal } from "./ask.js";
import { askForm, type Form } from "./form.js";
import { count, harmless, note } from "./print.js";
import { canReuse, isWholeScript, waitingText } from "./waiting.js";

const choices = "[y]es to all, [n]o to all, [s]ome, [e]dit one, [v]iew in full, or decide [l]ater?";

/** Gives a decision for every call, or `undefined` to leave the run paused. */
export async function askDecisions(calls: readonly CallRecord[], ask: Ask = askAtTerminal) {
  const questions = calls.filter(({ question }) => question !== undefined);
  const conflicts = calls.filter(({ question, earlier }) => question === undefined && earlier !== undefined);
  const others = calls.filter(({ question, earlier }) => question === undefined && earlier === undefined);
  const decisions: Decision[] = [];
  for (const [group, askAbout] of [
    [conflicts, askConflicts],
    [others, askApproval],
    [questions, askQuestions],
  ] as const) {
    const decided = group.length === 0 ? [] : await askAbout(group, ask);
    if (decided === undefined) return undefined;
    decisions.push(...decided);
  }
  return decisions;
}

/** Asks until the answer is one of `words`, or its first letter. Ctrl-C is `later`. */
async function askWord(question: string, words: readonly string[], ask: Ask): Promise<string> {
  for (;;) {
    const answer = (await ask(question))?.toLowerCase() ?? "later";
    const word = words.find((each) => answer === each || answer === each[0]);
    if (word !== undefined) return word;
  }
}

/** Each call by itself, since the right answer depends on what the earlier write did. */
async function askConflicts(calls: readonly CallRecord[], ask: Ask): Promise<Decision[] | undefined> {
  note(`${count(calls.length, "call")} would conflict with what an earlier version of the script wrote.`);
  note("To run the whole script again instead, decide later, and resume with --restart.");
  const decisions: Decision[] = [];
  let word = "";
  for (const [index, call] of calls.entries()) {
    const { id } = call;
    const words = [...(canReuse(call) ? ["reuse"] : []), "make", "deny"];
    // Only once one has been decided, and only if that answer suits all the rest.
    const same = index > 0 && (word !== "reuse" || calls.slice(index).every(canReuse)) ? word : undefined;
    const offers = [
      canReuse(call) && "[r]euse the earlier result",
      "[m]ake the new call too",
      "[d]eny it",
      same && `[s]ame for the rest (${same})`,
    ];
    const question = `${offers.filter(Boolean).join(", ")}, [v]iew in full, or decide [l]ater?`;
    note(waitingText([call]));
    while ((word = await askWord(question, [...words, ...(same ? ["same"] : []), "view", "later"], ask)) === "view") {
      note(waitingText([call], Infinity));
    }
    if (word === "later") return undefined;
    const decide = (each: number, choice: string): Decision =>
      choice === "reuse" ? { id: each, reuse: true } : { id: each, approve: choice === "make" };
    if (word === "same") return [...decisions, ...calls.slice(index).map((each) => decide(each.id, same!))];
    decisions.push(decide(id, word));
  }
  return decisions;
}

async function askQuestions(calls: readonly CallRecord[], ask: Ask): Promise<Decision[] | undefined> {
  const decisions: Decision[] = [];
  for (const call of calls) {
    const { schema, ...question } = call.question!;
    note(waitingText([{ ...call, question }]));
    const word = await askWord("[a]ccept, [d]ecline, or decide [l]ater?", ["accept", "decline", "later"], ask);
    const answer = word === "accept" ? await askForm((schema ?? {}) as Form, ask) : undefined;
    if (answer === undefined && word !== "decline") return undefined;
    decisions.push(answer === undefined ? { id: call.id, approve: false } : { id: call.id, answer });
  }
  return decisions;
}

/** One question for the whole batch. */
async function askApproval(calls: readonly CallRecord[], ask: Ask): Promise<Decision[] | undefined> {
  const edits = new Map<number, ValueMap>();
  const show = (width?: number) =>
    note(
      waitingText(
        calls.map((call) => ({ ...call, args: edits.get(call.id) ?? call.args })),
        width,
      ),
    );
  const ids = calls.map((call) => call.id);
  const decide = async (approved: readonly number[]): Promise<Decision[] | undefined> => {
    const reason = approved.length === ids.length ? "" : await ask("Reason for denying, for the script (optional):");
    if (reason === undefined) return undefined;
    return ids.map((id) => {
      if (!approved.includes(id)) return { id, approve: false, ...(reason !== "" && { reason }) };
      return { id, approve: true, ...(edits.has(id) && { args: edits.get(id) }) };
    });
  };
  note(`${count(calls.length, "call")} ${calls.length === 1 ? "needs" : "need"} your approval:`);
  show();
  for (;;) {
    const answer = (await ask(choices))?.toLowerCase() ?? "later";
    const is = (word: string) => answer === word || answer === word[0];
    if (is("later")) return undefined;
    if (is("yes") || is("all")) return decide(ids);
    if (is("no")) return decide([]);
    if (is("view")) show(Infinity);
    if (is("some")) {
      const chosen = await askIds("Approve which (such as 1,3-5)? The others are denied:", ids, ask);
      if (chosen !== undefined) return decide(chosen);
    }
    if (is("edit") && calls.some(isWholeScript)) note("to change the script, edit its file and run it again");
    else if (is("edit")) {
      const chosen = ids.length === 1 ? ids : await askIds("Edit which call?", ids, ask);
      for (const call of calls.filter(({ id }) => chosen?.includes(id))) {
        const args = await askArguments(call.id, edits.get(call.id) ?? call.args, ask);
        if (args === undefined) break;
        edits.set(call.id, args);
      }
      show();
    }
  }
}

async function askIds(question: string, ids: readonly number[], ask: Ask): Promise<number[] | undefined> {
  const answer = await ask(question);
  if (!answer) return undefined;
  const chosen = selectIds(answer, ids);
  if (Array.isArray(chosen)) return chosen;
  note(chosen.problem);
  return undefined;
}

async function askArguments(id: number, args: ValueMap, ask: Ask): Promise<ValueMap | undefined> {
  for (let draft = harmless(toJson(args)); ;) {
    const answer = await ask(`Arguments of #${id}:`, draft);
    if (!answer) return undefined;
    draft = answer;
    try {
      const edited = parseJson(answer, "arguments");
      if (typeof edited !== "object" || edited === null || Array.isArray(edited)) throw new Error("give a JSON object");
      return keepUnchanged(edited, args) as ValueMap;
    } catch (error) {
      note((error as Error).message);
    }
  }
}

/** JSON has no handles or bytes, so each part that was left alone keeps its original value. */
function keepUnchanged(edited: Value, original: Value | undefined): Value {
  if (original !== undefined && toJson(edited) === toJson(original)) return original;
  if (typeof edited !== "object" || edited === null || typeof original !== "object" || original === null) return edited;
  const before = new Map<string, Value>(Object.entries(original));
  const parts = Object.entries(edited).map(([key, item]) => [key, keepUnchanged(item, before.get(key))] as const);
  return Array.isArray(edited) ? parts.map(([, item]) => item) : Object.fromEntries(parts);
}
