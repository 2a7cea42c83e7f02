import { lazyModule } from "@tercet/core/runtime";
import type { MemoryType } from "../api.js";

const chrono = lazyModule(() => import("chrono-node/en"));

/** When something was said, and the speaker's offset from UTC in minutes. */
export type Moment = { time: number; offset: number };

const dayMs = 86_400_000;
const weekday = /\b(mon|tues|wednes|thurs|fri|satur|sun)day\b/i;
const relative =
  /\b(yesterday|today|tomorrow|tonight|ago|last|next|this|from now)\b|^in \S+( \S+)? (day|week|month|year)s?$/i;
/** Habits and spans, such as "every Monday" and "the last week of term", name no one date. */
const noOneDate = /\b(every|each|every other|the|my|our|his|her|their|its|for|per)\s+$/i;
const preposition = /\b(on|in|by|until|till|since|before|after|from|to|of|for|due|is|was)\s+$/i;
const clock =
  /\b(at )?(\d{1,2}(:\d\d)? ?[ap]\.?m\b\.?|\d{1,2}:\d\d|noon|midnight)|\bat \d{1,2}\b|\b(morning|afternoon|evening|night)\b/i;

/**
 * Writes each relative date in English `text` as an absolute one, no more exact than the words were. `date` is the
 * first date in the text. Models are poor at this arithmetic, so they are told to leave the words alone.
 */
export async function resolveDates(
  text: string,
  type: MemoryType,
  said: Moment,
): Promise<{ content: string; date?: string }> {
  // "Always plan tomorrow's work" holds on every day.
  if (type === "instruction") return { content: text };
  const { casual } = await chrono();
  const isDated = type === "event" || type === "task";
  const isAhead = type === "task" || /\b(will|going to|plans?|due|upcoming|has a|have a)\b/i.test(text);
  // The parser reads its reference in the machine's zone, so it is given the speaker's wall clock there.
  const wall = new Date(said.time + said.offset * 60_000);
  const reference = new Date(wall.getUTCFullYear(), wall.getUTCMonth(), wall.getUTCDate(), 12);
  const today = Date.UTC(wall.getUTCFullYear(), wall.getUTCMonth(), wall.getUTCDate());
  let [content, position] = ["", 0];
  let first: string | undefined;
  for (const { index, text: words, start, end } of casual.parse(text, reference)) {
    const before = text.slice(0, index);
    const isWeekday = weekday.test(words) && !start.isCertain("day") && !/week|last|next/i.test(words);
    const isRelative = relative.test(words) || (isWeekday && isDated);
    let time = Date.UTC(start.get("year")!, start.get("month")! - 1, start.get("day")!);
    if (isWeekday) {
      const ahead = (start.get("weekday")! - new Date(today).getUTCDay() + 7) % 7;
      time = today + dayMs * (ahead === 0 || isAhead || /this/i.test(words) ? ahead : ahead - 7);
    }
    const day = new Date(time).toISOString().slice(0, 10);
    if (!isRelative && /\d{4}/.test(words) && start.isCertain("day")) first ??= day;
    const isSpan = /^(for|within|the|past)\b/i.test(words) && !/^the day (before|after)/i.test(words);
    const isHabit = noOneDate.test(before) && !(/for\s+$/i.test(before) && !/^(last|this)/i.test(words));
    if (!isRelative || end || isSpan || isHabit || /^['’]s/.test(text.slice(index + words.length))) continue;
    const unit = weekday.test(words) ? "day" : (/week(?!end)|month|year/i.exec(words)?.[0].toLowerCase() ?? "day");
    const date = day.slice(0, unit === "year" ? 4 : unit === "month" ? 7 : 10);
    const lead = preposition.test(before) ? "" : unit === "day" ? "on " : "in ";
    const hour = clock.exec(words)?.[0];
    const tail =
      hour === undefined
        ? ""
        : /^at /i.test(hour)
          ? ` ${hour}`
          : /^(morn|after|even)/i.test(hour)
            ? ` in the ${hour}`
            : ` at ${hour}`;
    const phrase = `${lead}${unit === "week" ? "the week of " : ""}${date}${tail}`;
    content += text.slice(position, index) + (index === 0 ? phrase[0]!.toUpperCase() + phrase.slice(1) : phrase);
    position = index + words.length;
    first ??= date;
  }
  return { content: content + text.slice(position), ...(isDated && first !== undefined && { date: first }) };
}
