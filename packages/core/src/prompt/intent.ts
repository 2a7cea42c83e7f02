// What a task and a tool are for, judged by English words alone. Whatever is unclear counts as neither.
import type { PromptParts, ToolInfo } from "../api.js";
import { runsOf, wordsOf } from "../search/words.js";

export type Intent = PromptParts["intent"];

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const changingVerbs =
  setOf(`accept add append approve archive assign attach block book buy cancel change charge clear close
  comment complete copy create deactivate decline delete deploy disable drop edit email enable erase extend forward give
  grant insert invite issue label lock lower mail make mark merge message modify move notify order patch pause pay place
  post publish push put raise reassign record refund register reject remind remove rename renew reopen replace reply
  reschedule reserve reset restart restore resume revoke save schedule send set share ship start stop store submit
  subscribe switch tag text transfer turn unlock unsubscribe update upload write`);

const readingVerbs = setOf(`calculate check compare compute count describe explain fetch find get list look lookup query
  read search show sum summarize summarise tell total view`);

const questionWords = setOf(`how what whats when where which who whom whose why is are was were does did has have`);

const statementWords =
  setOf(`a an the that this these those it its they their there i we my our he she his her nobody someone somebody some each only if by in on
  of for`);

/** What may stand before the verb of a request. */
const politeness =
  /^(?:(?:please|pls|now|also|just|so|ok|okay|hey|hi|first|next|finally|kindly|go ahead|let's|(?:can|could|would|will) (?:you|we)|i(?:'d| would) like (?:you )?to|i (?:need|want) (?:you )?to)\b[\s,]*)+/;

function openingWords(task: string): string[] {
  const unquoted = task
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/"[^"]*"|“[^”]*”|`[^`]*`/g, " ");
  return unquoted.split(/[.?!;:,](?:\s|$)|\n|\s[-–—]\s|\b(?:and|then|but|otherwise)\b/).map((clause) => {
    const text = clause.trim().replace(politeness, "");
    // These ask for an answer, though their verbs can change things.
    if (/^(?:give (?:me|the|its|their|just)|add up|work out|let me know|reply with)\b/.test(text)) return "tell";
    // And these ask for a change, though their verbs only read.
    if (/^tell (?!me\b|us\b|wh|how\b|if\b)/.test(text)) return "notify";
    if (/^(?:get rid\b|check (?:in|out|off) (?!the\b|which\b|what\b|how\b))/.test(text)) return "change";
    if (/^get (?!(?:me|us|the|an?|all|my|our|its|their|every|each)\b|\w+ #?[\w-]*\d|\w+'s\b)/.test(text))
      return "unclear";
    if (/^(?:leave (?:\w+ )?out|skip|ignore|exclude|include|omit|round|sort|answer|name)\b/.test(text)) return "only";
    // "Order 12 is late" begins with a noun.
    if (/^\w+ #?[\w-]*\d[\w-]* (?:is|was|has|had)\b/.test(text)) return "";
    return /^[a-z]*/.exec(text)![0];
  });
}

/** The verbs by which a task asks for changes, one for each clause. */
export const actionsOf = (task: string): string[] => openingWords(task).filter((word) => changingVerbs.has(word));

export function intentOf(task: string): Intent {
  if (actionsOf(task).length > 0) return "change";
  const openings = openingWords(task);
  if (openings.includes("unclear")) return "unclear";
  const [, requested = "tell"] =
    /\b(?:please|(?:can|could|would) you(?: please)?) (?!give|let|help)([a-z]+)/i.exec(task) ?? [];
  if (!readingVerbs.has(requested.toLowerCase()) && !/^(?:work|figure|say|report|name)$/.test(requested))
    return "change";
  const asks = (word: string): boolean => questionWords.has(word) || readingVerbs.has(word);
  // A sentence in other words may still ask for a change, as in "Which are late? Escalate them."
  const sentences = task.split(/(?<=[.?!])\s+|\n+|\b(?:then|if so|and)\b,?(?= \w+ (?:it|them|him|her|each|all)\b)/i);
  const isQuestion = (sentence: string): boolean =>
    sentence.trimEnd().endsWith("?") && !/\b(?:can|could|would|will) (?:you|we)\b/i.test(sentence);
  const orders = sentences.some((sentence) => {
    const [word] = openingWords(sentence) as [string];
    // "I need to call her. What is her number?" tells why the question is asked.
    if (/^\s*i (?:need|want|have) to\b/i.test(sentence) && isQuestion(task)) return false;
    if (/^\s*\p{Lu}\S+(?: \p{Lu}\S+)? (?:is|was|has|had|wants|needs|called|rang|asked)\b/u.test(sentence)) return false;
    return word !== "" && !asks(word) && !statementWords.has(word) && !isQuestion(sentence);
  });
  const wishes = /\b(?:should|must|needs? to) be\b|\b(?:want|need|like) (?:it|them|this|that|these|those)\b/i.test(
    task,
  );
  return (openings.some(asks) || sentences.some(isQuestion)) && !orders && !wishes ? "question" : "unclear";
}

export const leftOut = /\b(?:leaving out|not counting|not including|excluding|ignoring) \p{L}+(?=[.?!,]|$)/giu;

/** The task as a search query, less the words that only say how to answer. */
export function subjectOf(task: string): string {
  return task
    .replaceAll(leftOut, " ")
    .replaceAll(
      /(?<=^|[.?!,:]\s+)(?:list|show|tell|find|get)\b|\b(?:all|any|every|each) pages?\b|\b(?:total|sum) of\b/gi,
      " ",
    );
}

/**
 * Whether a tool is there to change something. Many that only read are not trusted to, or do not say so. This guides
 * prompts and doubts, and never what is safe to call.
 */
export function isChange({ name, annotations }: Pick<ToolInfo, "name" | "annotations">): boolean {
  if (annotations.readOnlyHint !== undefined) return !annotations.readOnlyHint;
  return annotations.destructiveHint === true || changingVerbs.has(verbOf(name));
}

/** Some tools are neither this nor a change, such as `bash`. */
export function isRead({ name, annotations }: Pick<ToolInfo, "name" | "annotations">): boolean {
  return annotations.readOnlyHint ?? /^(?:get|list|search|find|read|fetch|lookup|count)$/.test(verbOf(name));
}

function verbOf(name: string): string {
  return (
    runsOf(name)
      .flatMap(wordsOf)
      .find((word) => changingVerbs.has(word) || readingVerbs.has(word)) ?? ""
  );
}
