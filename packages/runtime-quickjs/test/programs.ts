// Generates programs that always end, and whose results the language fully defines.
import fc from "fast-check";

const one = fc.constantFrom;

/** Fills each `$` of a template with an arbitrary's text. */
const form = (template: string, ...parts: fc.Arbitrary<string>[]) =>
  fc.tuple(...parts).map((texts) => template.replace(/\$(?!\{)/g, () => texts.shift()!));
const nested = (leaf, ...forms) => fc.oneof({ maxDepth: 4, depthIdentifier: "program" }, leaf, ...forms);

export const { program } = fc.letrec<Record<string, string>>((tie) => {
  const [number, text, list, map, any, test, statement] = "number text list map any test statement".split(" ").map(tie);
  const big = form("$n", fc.bigInt(0n, 2n ** 70n).map(String));
  return {
    number: nested(
      one("n", "0", "1", "2", "(-1)", "7", "0.1", "255", "2147483647", "1e21", "(2 ** 53)", "NaN"),
      form("($ $ $)", number, one("+", "-", "*", "/", "%", "|", "&", "^", "<<", ">>", ">>>"), number),
      form("Math.$($, $)", one("min", "max", "imul", "round", "trunc", "sign", "fround", "abs"), number, number),
      form("$.length", fc.oneof(text, list)),
      form("$($)", one("Number", "parseInt", "parseFloat"), text),
      form("$.$($)", text, one("indexOf", "lastIndexOf", "charCodeAt"), fc.oneof(text, number)),
      form("$.reduce((sum, x) => sum + (+x || 0), $)", list, number),
      form("Date.UTC(2020, $ % 99, $ % 999)", number, number),
    ),
    text: nested(
      one("s", '""', '"a,b"', '" 12.50 "', '"Straße"', '"é世😀"', '"\\ud800"', '"k1"', '"0x1F"'),
      form("($ + $)", text, fc.oneof(text, number)),
      form("`${$}:${$}`", number, list),
      form("$.$()", text, one("toUpperCase", "toLowerCase", "trim", "normalize", "toWellFormed")),
      form("$.$($, $)", text, one("slice", "substring"), number, number),
      form('$.padStart(9, $).replace($, "[\\x24&]")', text, text, one("/\\d+/g", "/\\p{L}/u", '","', "/(?<=a)./")),
      form("($).$", number, one("toFixed(2)", "toPrecision(3)", "toString()", "toExponential(1)")),
      form("String($ $ ($ + 1n))", big, one("+", "-", "*", "/", "%", "^"), big),
      form("(JSON.stringify($) ?? typeof $)", any, any),
      form("new Date($ % 1e13 || 0).toISOString()", number),
    ),
    list: nested(
      one("xs", "[]", "[3, 1, 2, 1]", '["b", "a", 10]'),
      form("[$, ...$]", fc.oneof(number, text), fc.oneof(list, text)),
      form("$.$((x, n) => $)", list, one("filter", "flatMap"), fc.oneof(number, text)),
      form("$.$()", list, one("toSorted", "toReversed", "slice")),
      form("$.split($)", text, one('","', '""', "/[.:]/")),
      form("[...new Set($)]", list),
      form("Object.keys($)", map),
    ),
    map: nested(
      one("o", "({})", "({ b: 1, 2: [], a: { c: null } })"),
      form("({ ...$, [$]: $ })", map, fc.oneof(text, number), any),
      form("Object.fromEntries(new Map($.map((x, n) => [x, $])))", list, any),
    ),
    test: nested(
      one("true", "false"),
      form("($ $ $)", fc.oneof(number, text), one("<", ">=", "==", "===", "!="), fc.oneof(number, text)),
      form("$.includes($)", fc.oneof(list, text), text),
    ),
    any: nested(
      fc.oneof(number, text, list, map, test, one("null", "undefined")),
      form("($ ? $ : $)", test, any, any),
      form("($ $ $)", any, one("??", "||", "&&"), any),
      form("$.$", map, one("a", "a.c", "a?.c", "k1.length")),
      form("(({ a = $, ...rest }) => [a, rest])($)", any, map),
      form("new (class { #v = $; get v() { return this.#v } })().v", any),
      form("[...(function* () { yield $; yield* $ })()]", any, list),
    ),
    statement: nested(
      form("log.push($);", any),
      form("n = $; s = $.slice(0, 40);", number, text),
      form("xs = $.slice(0, 6); o = { k1: $, b: o.b };", list, text),
      form("log.push(await tools.echo({ text: $, list: $.map(String) }));", text, list),
      form("await Promise.all([1, 2].map(async (n) => { log.push(n); await null; log.push($) }));", any),
      form("if ($) { $ } else { $ }", test, statement, statement),
      form("for (const x of $.slice(0, 3)) { if ($) continue; log.push(x); $ }", list, test, statement),
      form("switch ($) { case 0: $ case 1: $ break; default: $ }", number, statement, statement, statement),
      form(
        "try { $ if ($) throw $; } catch (e) { log.push(e?.name ?? e) } finally { $ }",
        statement,
        test,
        text,
        statement,
      ),
    ),
    program: form(
      `let n = 3, s = "ab", xs = [1, "2"], o = { a: {} };
      const log = [];
      $
      return JSON.stringify(log, (_, v) => typeof v === "number" ? (Object.is(v, -0) ? "-0" : \`#\${v}\`) : v);`,
      fc
        .array(form("try { $ } catch (e) { log.push(e?.name ?? e) }", statement), { minLength: 4, maxLength: 8 })
        .map((all) => all.join("\n")),
    ),
  };
});
