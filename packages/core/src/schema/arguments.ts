import type { StandardSchemaV1 } from "@standard-schema/spec";
import { platform } from "#platform";
import type { Blobs, Tool } from "../tool.js";
import { type Fault, TercetError } from "../fault.js";
import { type Awaitable, andThen, type ValueMap } from "../value.js";
import { type Binary, binariesForText, withTexts } from "./binaries.js";
import { type Input, inputOf, pathOf } from "./input.js";
import { judge } from "./judge.js";
import { anything } from "./node.js";
import { fitsPlain } from "./plain.js";
import { maxProblems, type Problem, samePath, sentences, shorten, spell, startsWith } from "./problem.js";
import { type Fields, reshape, type Review } from "./reshape.js";
import { validatorFor } from "./value-check.js";

export type Checked = { args: ValueMap; warnings?: Fault[] } | { fault: Fault };

/** The base64 of a larger blob comes near the longest string that an engine can hold. */
const maxTextBytes = 256 << 20;

const always = (): boolean => true;

/**
 * Repairs and validates normalized arguments. `args` is never changed. `repair` is asked about a repair, and
 * records it, only once the call is known to pass with it.
 */
export function checkArguments(tool: Tool, args: ValueMap, repair: (name: string) => boolean): Awaitable<Checked> {
  const input = inputOf(tool.inputSchema);
  if (input.validator !== undefined || input.standard) return check(input, args, always, repair);
  if (input.root === anything) return { args };
  return andThen(validatorFor(input.root), (validator) => {
    input.validator = validator;
    return check(input, args, always, repair);
  });
}

function check(input: Input, given: ValueMap, allows: Review["allows"], repair: Review["allows"]): Awaitable<Checked> {
  const review: Review = { allows, repairs: [], problems: [], doubts: [] };
  const shaped = reshape(input.outline, given, review) as Fields;
  const reviewed = input.standard ? reviewStandard(input, shaped, review) : reviewJson(input, shaped, review);
  return andThen(reviewed, (args) => {
    if (review.problems.length > 0) return { fault: invalid(review.problems) };
    const refused = [...new Set(review.repairs)].find((name) => !repair(name));
    if (refused !== undefined) return check(input, given, (name) => name !== refused && allows(name), repair);
    const skipped = input.validator?.skipped;
    if (!skipped?.size && review.doubts!.length === 0) return { args: args as ValueMap };
    const warnings = [
      ...Array.from(skipped ?? [], (message) => ({ code: "weak_validation", message })),
      ...sentences(review.doubts!).map((message) => ({ code: "unknown_argument", message })),
    ];
    return { args: args as ValueMap, warnings };
  });
}

function invalid(problems: readonly Problem[]): Fault {
  return { code: "invalid_arguments", message: sentences(problems).join("; ") };
}

function reviewJson({ root, validator }: Input, shaped: Fields, review: Review): Fields {
  if (validator ? validator.accepts(shaped) : fitsPlain(root, shaped)) return shaped;
  const args = judge(root, shaped, review, validator?.matches) as Fields;
  if (review.problems.length === 0 && validator?.accepts(args) === false) review.problems.push(validator.problem(args));
  return args;
}

function reviewStandard(input: Input, shaped: Fields, review: Review) {
  const problemsOf = (args: Fields): Awaitable<Problem[]> => {
    // Base64 is made only when the call goes out. Until then a blob is some short text, whose faults do not count.
    const binaries = binariesForText(input.outline, args);
    const plain =
      binaries.length === 0
        ? args
        : withTexts(
            args,
            binaries,
            binaries.map(() => "AAAA"),
          );
    return andThen(input.standard!(plain), (result) => {
      const problems = (result.issues ?? []).slice(0, maxProblems).map(problemOfIssue);
      return problems.filter(({ path }) => !binaries.some((binary) => samePath(binary.path, path)));
    });
  };
  return andThen(problemsOf(shaped), (first): Awaitable<Fields> => {
    if (first.length === 0) return shaped;
    const judged: Review = { ...review, problems: [] };
    const args = judge(input.root, shaped, judged) as Fields;
    return andThen(args === shaped ? first : problemsOf(args), (problems) => {
      for (const problem of problems) {
        const plainer = judged.problems.filter(({ path }) => startsWith(path, problem.path));
        review.problems.push(...(plainer.length > 0 ? plainer : [problem]));
      }
      return args;
    });
  });
}

function problemOfIssue(issue: StandardSchemaV1.Issue): Problem {
  const path = pathOf(issue);
  return { kind: "other", path, text: `${path.length === 0 ? "are" : "is"} refused: ${shorten(issue.message, 200)}` };
}

/**
 * What `execute` gets, from arguments that `checkArguments` passed. Throws `unknown_blob` for a handle that cannot be
 * read, and `invalid_arguments` for a blob that is too large for base64 or whose base64 a Standard Schema refuses.
 */
export function finalArguments(tool: Tool, args: ValueMap, blobs: Blobs): Awaitable<ValueMap> {
  const { outline, standard } = inputOf(tool.inputSchema);
  const binaries = binariesForText(outline, args);
  const plain =
    binaries.length === 0
      ? args
      : Promise.all(binaries.map((binary) => textOf(binary, blobs))).then((texts) => withTexts(args, binaries, texts));
  if (!standard) return plain as Awaitable<ValueMap>;
  return andThen(andThen(plain, standard), (result) => {
    if (!result.issues) return result.value as ValueMap;
    throw new TercetError(
      "invalid_arguments",
      invalid(result.issues.slice(0, maxProblems).map(problemOfIssue)).message,
    );
  });
}

async function textOf({ path, value }: Binary, blobs: Blobs): Promise<string> {
  const size = value instanceof Uint8Array ? value.length : value.size;
  if (size > maxTextBytes) {
    const message = `${spell(path)} goes to the tool as base64, which holds at most ${maxTextBytes} bytes, not ${size}`;
    throw new TercetError("invalid_arguments", message, { hint: "pass a slice of the blob" });
  }
  return platform.toBase64(value instanceof Uint8Array ? value : await blobs.read(value));
}
