import { existsSync } from "node:fs";
import { type Fault, TercetError } from "@tercet/core";
import {
  type Memory,
  type MemoryCounts,
  type MemoryEntry,
  type MemoryExport,
  type MemoryMessage,
  type MemoryProfile,
  type MemoryType,
  openMemory,
} from "@tercet/memory";
import { sectionOf } from "./config/load.js";
import { memorySettingsOf } from "./config/memory.js";
import { modelsOf } from "./config/models.js";
import { type CommonFlags, exitCodes } from "./flags.js";
import { parseJson } from "./json-text.js";
import { loadSetup, makeStateFolder } from "./setup.js";
import { count, note, print } from "./terminal/print.js";
import { readText } from "./text-file.js";

type Flags = CommonFlags & {
  profile?: string;
  type?: MemoryType;
  topic?: string;
  session?: string;
  limit?: number;
  history?: boolean;
  answer?: boolean;
};

type Call = { memory: Memory; profile: MemoryProfile; argument: string; flags: Flags };

/** `value` is for `--json`. `missing` says what was not there, and fails the command. */
type Outcome = { value: unknown; text?: string; empty?: string; missing?: string; warnings?: Fault[] };

/** The library's limit for one call. */
const batchLength = 500;
/** Far above a profile of 100,000 memories, and within what one string can hold. */
const maxFileBytes = 480 << 20;

/** The forgiving parser takes many times the memory, so it gets only what is not plain JSON. */
function parsed(text: string, path: string, firstLine = 1): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseJson(text, path === "-" ? "standard input" : path, firstLine);
  }
}

/** A list of messages, `{ messages }` as in a chat request, or either or a message on each line. Unchecked. */
async function readMessages(path: string): Promise<MemoryMessage[]> {
  const text = await readText(path, maxFileBytes);
  const isLines = /^[ \t]*\{.*\}[ \t]*[\r\n]\s*\{/m.test(text);
  const values = isLines
    ? text.split(/\r\n?|\n/).flatMap((line, at) => (/^\s*(\/\/.*)?$/.test(line) ? [] : [parsed(line, path, at + 1)]))
    : [parsed(text, path)];
  return values.flatMap((value) => (value as { messages?: unknown } | null)?.messages ?? value) as MemoryMessage[];
}

const countsText = ({ memories, messages }: MemoryCounts): string =>
  `${memories} ${memories === 1 ? "memory" : "memories"} and ${count(messages, "message")}`;

function entryLine({ id, type, content, supersededBy }: MemoryEntry): string {
  return `${id}  ${type.padEnd(11)}  ${supersededBy ? "(superseded) " : ""}${content.replace(/\s+/g, " ").replace(/^(.{300}).+/u, "$1…")}`;
}

const deleted = (value: MemoryCounts, missing: string): Outcome =>
  value.memories + value.messages === 0 ? { value, missing } : { value, text: `deleted ${countsText(value)}` };

const noEntry = ({ profile, argument }: Call): string =>
  `the profile ${profile.name} has nothing with the id ${argument}`;

const actions = {
  async remember({ profile, argument, flags: { type, topic, session } }) {
    const value = await profile.remember({ content: argument, type, topic, sessionId: session });
    return { value, text: entryLine(value), warnings: value.warnings };
  },

  async recall({ profile, argument, flags: { limit, answer } }) {
    const value = await profile.recall(argument, { limit, answer });
    const lines = [...(value.answer ? [value.answer, ""] : []), ...value.candidates.map(entryLine)];
    return {
      value,
      text: lines.join("\n"),
      empty: `nothing in the profile ${profile.name} matches`,
      warnings: value.warnings,
    };
  },

  async ingest({ profile, argument, flags }) {
    const messages = await readMessages(argument);
    const value = { added: 0, memories: [] as MemoryEntry[], rejected: 0, warnings: [] as Fault[] };
    for (let start = 0; start < messages.length; start += batchLength) {
      const result = await profile
        .ingest(messages.slice(start, start + batchLength), { sessionId: flags.session })
        .catch((error) => {
          if (start === 0 || !(error instanceof TercetError)) throw error;
          const message = error.message.replace(/^messages\[(\d+)\]/, (_, at) => `messages[${start + Number(at)}]`);
          throw new TercetError(error.code, message, {
            hint: `the first ${start} messages are kept; ingest the file again to add the rest`,
          });
        });
      value.added += result.added;
      value.rejected += result.rejected;
      value.memories.push(...result.memories);
      value.warnings.push(...(result.warnings ?? []));
    }
    const summary = `added ${countsText({ memories: value.memories.length, messages: value.added })}`;
    return { value, text: [summary, ...value.memories.map(entryLine)].join("\n"), warnings: value.warnings };
  },

  async list({ profile, flags: { type, topic, session, history, limit } }) {
    const value = await profile.list({ type, topic, sessionId: session, history, limit });
    const empty = `nothing to list in the profile ${profile.name}${type ? "" : "; --type message lists raw messages"}`;
    return { value, text: value.map(entryLine).join("\n"), empty };
  },

  async get(call) {
    const value = await call.profile.get(call.argument);
    if (value === undefined) return { value: null, missing: noEntry(call) };
    const { content, ...fields } = value;
    return {
      value,
      text: [...Object.entries(fields).map(([name, field]) => `${name}: ${String(field)}`), "", content].join("\n"),
    };
  },

  async forget(call) {
    const forgotten = await call.profile.forget(call.argument);
    return { value: { forgotten }, ...(forgotten ? { text: `forgot ${call.argument}` } : { missing: noEntry(call) }) };
  },

  async export({ profile }) {
    const value = await profile.export();
    if (value.entries.length === 0) note(`warning: the profile ${profile.name} is empty`);
    return { value, text: JSON.stringify(value, null, 2) };
  },

  async import({ profile, argument }) {
    const value = await profile.import(parsed(await readText(argument, maxFileBytes), argument) as MemoryExport);
    return { value, text: `added ${countsText(value)}` };
  },

  async reindex({ profile }) {
    const indexed = await profile.reindex();
    return { value: { indexed }, text: `indexed ${indexed}` };
  },

  async profiles({ memory }) {
    const value = await memory.profiles();
    return {
      value,
      text: value.map((each) => `${each.name}: ${countsText(each)}`).join("\n"),
      empty: "there are no profiles",
    };
  },

  deleteSession: async ({ profile, argument }) =>
    deleted(
      await profile.deleteSession(argument),
      `the profile ${profile.name} has nothing from the conversation ${argument}`,
    ),

  deleteProfile: async ({ memory, argument }) =>
    deleted(await memory.deleteProfile(argument), `there is nothing in a profile named ${argument}`),
} satisfies Record<string, (call: Call) => Promise<Outcome>>;

export type MemoryAction = keyof typeof actions;

export async function perform(name: MemoryAction, argument: string, flags: Flags): Promise<void> {
  const { config, state } = await loadSetup(flags);
  const settings = memorySettingsOf(sectionOf(config, "memory"), state);
  const section = sectionOf(config, "models");
  const models = section && (await modelsOf(section.value, section.layer.placeholders));
  const isAdding = name === "remember" || name === "ingest" || name === "import";
  if (isAdding && settings.path.startsWith(state)) makeStateFolder(state);
  // Looking into a memory that does not exist leaves no file behind.
  const path = isAdding || existsSync(settings.path) ? settings.path : ":memory:";
  const memory = await openMemory({ ...settings, path, models });
  try {
    const profile = memory.profile(flags.profile ?? settings.profile ?? "default");
    const { value, text, empty, missing, warnings }: Outcome = await actions[name]({
      memory,
      profile,
      argument,
      flags,
    });
    for (const { message } of warnings ?? []) note(`warning: ${message}`);
    if (flags.json) print(JSON.stringify(value, null, 2));
    else if (text) print(text);
    else if (empty) note(empty);
    if (missing === undefined) return;
    note(`tercet: ${missing}`);
    process.exitCode = exitCodes.failed;
  } finally {
    await memory.close();
    await models?.close?.();
  }
}
