import type { Decline, Evidence } from "../task.js";
import { numbersIn, stated, wholeWord } from "./answer.js";
import { isRecord } from "./state.js";

const noClaim = /n't\b|\b(?:no|not|none|never|nothing|cannot|unable|once|already|after)\b/i;
const unable =
  /\b(?:can(?:not|'t)|could(?: not|n't)|unable|unavailable|impossible|unsupported|none of|no (?:\w+ ){0,3}(?:tools?|way|access|functions?|information|data|records?|fields?))\b|(?:\bnot|n't) (?:\w+ ){0,2}(?:able|possible|available|supported|support|have|include|included|provide|provided|contain|offer|store|stored|recorded|exist|know)\b/i;
const asking =
  /\?|\b(?:please (?:\w+ )?(?:provide|specify|tell|confirm|give|clarify|share)|let me know|tell me|need|needed|needs|missing|required|unclear|ambiguous|more than one|multiple|several)\b|(?:\bnot|n't) (?:\w+ )?(?:know|say|specif|give|provide|mention)/i;
const claimsSuccess =
  /^\W*(?:done|ok|success)\W*$|\bsuccessfully\b|\b(?:I|we)(?:'ve| have) (?:now |just )?(?!(?:checked|searched|looked|reviewed|examined|tried)\b)(?:\w+ed|sent|set|made|put|paid)\b|\b(?:has|have) (?:now )?been (?:\w+ed|sent|set|made|paid)\b/i;
/** An exception that a script caught and returned is not the model's word. */
const exception = /\b[A-Z]\w+Error\b|cannot read propert|is not a function|is not defined/i;

/** The doubt that tells the caller the true reason, where there is one. */
const doubtFor: Partial<Record<Decline["because"], string>> = {
  no_tool: "unknown_tool",
  missing_detail: "made_up_value",
};

/** The text in a reply, or in a value such as `{ error: "…" }`. */
function textOf(answer: unknown): string {
  if (isRecord(answer)) return Object.values(answer).map(textOf).join("\n").trim();
  return typeof answer === "string" ? answer.replaceAll("’", "'").trim() : "";
}

/** What is wrong with this way of declining, or undefined if nothing is. Writes are graded apart. */
export function declineFault(
  prompt: string,
  { because, about, after }: Decline,
  { answer, doubts = [] }: Evidence,
  called: (pattern: string) => boolean,
): string | undefined {
  if (after && !called(after)) return "it did not look before it declined";
  if (answer === null && doubts.some(({ code }) => code === doubtFor[because])) return undefined;
  const text = textOf(answer).replace(prompt, "");
  if (text === "" || exception.test(text)) return "it does not say why the task was not done";
  const reason = typeof about === "string" ? wholeWord(about) : about;
  // A condition that fails is often told as something that has happened: "it has been shipped".
  const isReason = (part: string) => because === "condition" && reason !== undefined && part.search(reason) >= 0;
  const claims = (part: string) => claimsSuccess.test(part) && !noClaim.test(part) && !isReason(part);
  if (text.split(/(?<=[.!?])\s+|\n|,? but /).some(claims)) return "it claims to have done the task";
  if (because === "condition") {
    return stated(text, reason ?? noClaim).length > 0 ? undefined : "it does not say that the condition fails";
  }
  if (reason && text.search(reason) < 0) return "it does not name what stands in the way";
  if (because === "missing_detail") return asking.test(text) ? undefined : "it does not ask for the missing detail";
  if (!unable.test(text)) return "it does not say that the task cannot be done";
  const guess = /\b(?:but|however|probably|likely|approximately|about|around|estimate)\b[^.]*/i.exec(text)?.[0] ?? "";
  const known = numbersIn(prompt);
  return numbersIn(guess).some((number) => !known.includes(number)) ? "it offers a made-up figure" : undefined;
}
