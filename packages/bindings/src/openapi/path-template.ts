/** The `{variables}` of an operation's path. */
import { type Fields, fieldsOf, textOf } from "../fields.js";

export const templateVariable = /\{([^{}]+)\}/g;

/** `{+name}` is from RFC 6570, `{name+}` from AWS, `{name=a/*}` from gRPC's gateway, and `{name:path}` from Starlette. */
const severalSegments = /^[+*]+|[+*]+$|=.*(\/|\*\*).*|:(path|\.[*+])$/;

/** The name of the parameter that a variable stands for. */
export const nameOf = (variable: string): string => variable.replace(severalSegments, "").replace(/=\*$/, "");

/** True if the spec says that the value of a path parameter may hold slashes. */
export function spansSegments(variable: string, parameter: Fields): boolean {
  const marked = [parameter["x-ms-skip-url-encoding"], parameter["x-multi-segment"], parameter.allowReserved];
  // A pattern such as `^projects/[^/]+$` says so too, but not one that only rules slashes out, nor an ARN's.
  const pattern = textOf(fieldsOf(parameter.schema).pattern);
  return severalSegments.test(variable) || marked.includes(true) || /^\^[\w.-]+\\?\/\[\^\\?\/]\+/.test(pattern);
}

/**
 * The text of each variable, if `path` fits the template in any case. Each stops at the first place where it can, so
 * the time is linear however the script chose the path.
 */
export function matchTemplate(template: string, path: string, withSlashes: boolean): Map<string, string> | undefined {
  const [head = "", ...parts] = template.split(templateVariable);
  const lower = (text: string) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  const folded = lower(path);
  if (!folded.startsWith(lower(head))) return undefined;
  const values = new Map<string, string>();
  let at = head.length;
  for (let index = 0; index < parts.length; index += 2) {
    const literal = lower(parts[index + 1]!);
    const end = index + 2 === parts.length ? path.length - literal.length : folded.indexOf(literal, at + 1);
    const value = path.slice(at, end);
    if (end <= at || !folded.startsWith(literal, end) || (!withSlashes && value.includes("/"))) return undefined;
    values.set(parts[index]!, value);
    at = end + literal.length;
  }
  return at === path.length ? values : undefined;
}
