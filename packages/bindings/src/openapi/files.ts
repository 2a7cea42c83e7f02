import { lazyModule } from "@tercet/core/runtime";
import { parseJson } from "./json.js";

const jsonParser = lazyModule(() => import("jsonc-parser"));
const yamlParser = lazyModule(() => import("js-yaml"));

const reasons: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EACCES: "permission is denied",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text (it may be UTF-16 or Latin-1); save it as UTF-8",
};

export function reasonOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return reasons[code] ?? (message || code);
}

/** Reads JSON if the name says so, or if a file with no such name starts as JSON does; otherwise YAML. */
export async function parseData(bytes: Uint8Array, name: string, warn: (problem: string) => void): Promise<unknown> {
  const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  if (text.trim() === "") throw new Error("it is empty");
  if (text.trimStart().startsWith("```")) throw new Error("it starts with a Markdown fence; remove that");
  if (/^\s*<(!doctype )?html/i.test(text))
    throw new Error("it is a web page; give the JSON or YAML that the page shows");
  const isJson = /\.json$/i.test(name) || (!/\.ya?ml$/i.test(name) && /^\s*\{\s*"/.test(text));
  return isJson ? fromJson(text) : fromYaml(text, warn);
}

async function fromJson(text: string): Promise<unknown> {
  try {
    return parseJson(text);
  } catch (error) {
    // The engine's own message gives no line, and quotes a file that scripts may not be meant to see.
    const { printParseErrorCode, visit } = await jsonParser();
    let problem: string | undefined;
    const onError = (code: number, _offset: number, _length: number, line: number): void => {
      problem ??= ` on line ${line + 1}: ${printParseErrorCode(code)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase()}`;
    };
    visit(text, { onError }, { disallowComments: true });
    throw new Error(`it is not valid JSON${problem ?? ""}`, { cause: error });
  }
}

async function fromYaml(text: string, warn: (problem: string) => void): Promise<unknown> {
  const { CORE_SCHEMA, intCoreTag, load, mergeTag, YAMLException } = await yamlParser();
  const exactIntegers: typeof intCoreTag = {
    ...intCoreTag,
    resolve(source, ...rest) {
      const value = intCoreTag.resolve(source, ...rest);
      const rounded = typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source);
      return rounded ? (BigInt(source) as unknown as number) : value;
    },
  };
  const options = { schema: CORE_SCHEMA.withTags(mergeTag, exactIntegers), maxDepth: 500, maxTotalMergeKeys: 1e6 };
  const parse = (lastKeyWins: boolean): unknown => {
    try {
      return load(text, { ...options, json: lastKeyWins });
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const line = error.mark ? ` on line ${error.mark.line + 1}` : "";
      if (lastKeyWins || !error.reason.startsWith("duplicated mapping key")) {
        throw new Error(`it is not valid YAML${line}: ${error.reason}`, { cause: error });
      }
      warn(`a key is given twice${line}, and the last one counts`);
      return parse(true);
    }
  };
  return parse(false);
}
