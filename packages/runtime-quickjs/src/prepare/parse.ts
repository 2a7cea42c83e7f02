import type { Fault } from "@tercet/core/runtime";
import { type Node, type Options, Parser, type Program, type TokenType, tokenizer, tokTypes } from "acorn";
import { lazyModule } from "@tercet/core/runtime";
import { isOn } from "./draft.js";
import { type AnyNode, lineStarts, Tree } from "./tree.js";
import { templateHint } from "./unbound.js";

const typeStripper = lazyModule(() => import("./typescript.js"));

export type Parsed = { tree: Tree; typescript: boolean } | { fault: Fault };

type ParseError = SyntaxError & { pos: number };

const options: Options = {
  ecmaVersion: 2026,
  allowAwaitOutsideFunction: true,
  allowReturnOutsideFunction: true,
  allowImportExportEverywhere: true,
  allowHashBang: true,
};

/** Acorn compares each new name with all the others in its scope, and nothing can interrupt it. */
const maxDeclarations = 20_000;
const tooManyNames: Fault = {
  code: "limit",
  message: `the script declares more than ${maxDeclarations} names`,
  hint: "Keep data in an array, or pass it through input.",
};

/** The part of acorn's parser that its plugins build on, and that its types leave out. */
interface Extensible {
  input: string;
  start: number;
  type: TokenType;
  value: unknown;
  startNode(): Node;
  parseExpression(): Node;
  parseExpressionStatement(node: Node, expression: Node): Node;
  parseStatement(context: unknown, topLevel: boolean, exports: unknown): Node;
  declareName(name: string, kind: number, at: number): void;
  raise(at: number, message: string): never;
  parse(): Program;
}

/** Whether the text is one object literal or nameless function, which no statement may begin with. */
function isFinalValue(source: string): boolean {
  try {
    const value = Parser.parseExpressionAt(source, 0, options);
    const isValue = value.type === "ObjectExpression" || (value.type === "FunctionExpression" && !value.id);
    if (!isValue) return false;
    for (const token of tokenizer(source.slice(value.end), options)) if (token.type !== tokTypes.semi) return false;
    return true;
  } catch {
    return false;
  }
}

/** Reads a final `{ a, b }` as an object and not a block, and a final `function () {}` as a value. */
class ScriptParser extends (Parser as unknown as new (options: Options, source: string) => Extensible) {
  #declared = 0;

  /** `repairAwaits` mends or refuses an `await` in a function that is not async. */
  get canAwait(): boolean {
    return true;
  }

  override declareName(name: string, kind: number, at: number): void {
    if (++this.#declared > maxDeclarations) this.raise(at, tooManyNames.message);
    super.declareName(name, kind, at);
  }

  override parseStatement(context: unknown, topLevel: boolean, exports: unknown): Node {
    const mayBeValue = this.type === tokTypes.braceL || this.#opensNamelessFunction();
    if (topLevel && mayBeValue && isFinalValue(this.input.slice(this.start))) {
      return this.parseExpressionStatement(this.startNode(), this.parseExpression());
    }
    return super.parseStatement(context, topLevel, exports);
  }

  #opensNamelessFunction(): boolean {
    if (this.value !== "async" && this.type !== tokTypes._function) return false;
    const tokens = tokenizer(this.input.slice(this.start), options);
    if (this.value === "async" && tokens.getToken().type !== tokTypes.name) return false;
    return tokens.getToken().type === tokTypes._function && tokens.getToken().type === tokTypes.parenL;
  }
}

function read(source: string): Tree | ParseError {
  try {
    return new Tree(source, new ScriptParser(options, source).parse());
  } catch (error) {
    if (error instanceof SyntaxError && "pos" in error) return error as ParseError;
    throw error;
  }
}

/** `f<T>(x)` is also valid JavaScript: two comparisons. */
function mayBeGenericCall(node: AnyNode, source: string): boolean {
  if (node.type !== "BinaryExpression" || !node.operator.endsWith(">")) return false;
  const between = source.slice(node.left.end, node.right.start);
  return between.includes(">(") && source.slice(node.start, node.right.start).includes("<");
}

export const tooDeep: Fault = {
  code: "stack_overflow",
  message: "the script nests too deeply to be read",
  hint: "Pass large data through input.",
};

function syntaxFault(source: string, { message, pos }: ParseError): Fault {
  if (message.startsWith("Not enough stack space")) return tooDeep;
  if (message.startsWith(tooManyNames.message)) return tooManyNames;
  const atEnd = source.slice(pos).trim() === "";
  const before = source.slice(0, pos).trimEnd();
  const fault: Fault = { code: "syntax", message: message.replace(/ \(\d+:\d+\)$/, "") };
  fault.line = lineStarts(atEnd ? before : source.slice(0, pos)).length;
  if (atEnd) return { ...fault, message: "the script ends too early", hint: "Close every bracket, brace and quote." };
  if (fault.message.startsWith("Unexpected token")) {
    fault.message = `unexpected ${JSON.stringify(
      source
        .slice(pos, pos + 24)
        .split("\n")[0]!
        .toWellFormed(),
    )}`;
  }
  if (before.endsWith("def") || source[pos] === "#" || before.endsWith("#"))
    fault.hint = "Write JavaScript, not Python.";
  if (/\$\{[^}`]*$|`$/.test(source.slice(Math.max(0, pos - 80), pos))) fault.hint = templateHint;
  return fault;
}

async function readTypeScript(source: string, asJavaScript: Tree | ParseError): Promise<Parsed> {
  const { stripTypes } = await typeStripper();
  let code: string;
  try {
    code = stripTypes(source);
  } catch (error) {
    if (asJavaScript instanceof Tree) return { tree: asJavaScript, typescript: false };
    if (error instanceof RangeError) return { fault: tooDeep };
    // The reading that got further is the likelier one.
    const further = error instanceof SyntaxError && "pos" in error && Number(error.pos) > asJavaScript.pos;
    return { fault: syntaxFault(source, further ? (error as ParseError) : asJavaScript) };
  }
  const stripped = read(code);
  return stripped instanceof Tree
    ? { tree: stripped, typescript: code !== source }
    : { fault: syntaxFault(code, stripped) };
}

/** Reads a script as JavaScript, or else as TypeScript, whose stripper is loaded only then. Lines stay in place. */
export function parse(source: string, off: readonly string[]): Parsed | Promise<Parsed> {
  const tree = read(source);
  if (tree instanceof Tree) {
    const doubtful =
      source.includes(">(") && tree.all("BinaryExpression").some((node) => mayBeGenericCall(node, source));
    return doubtful && isOn("typescript", off) ? readTypeScript(source, tree) : { tree, typescript: false };
  }
  const fault = syntaxFault(source, tree);
  return fault.code !== "syntax" || !isOn("typescript", off) ? { fault } : readTypeScript(source, tree);
}
