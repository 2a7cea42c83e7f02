// Seeded Python programs. `ask(x)` gives `x`: here by way of a tool call, so that the guest stops wherever it stands.

type Kind = "int" | "float" | "str" | "list" | "dict" | "bool";

/** `$kind` is an expression of that kind. Results stay small, and never depend on addresses or the order of a set. */
const expressions: Record<Kind, string[]> = {
  int: [
    "($int + $int)",
    "($int * $int % 10**30)",
    "($int // $int)",
    "($int ^ $int)",
    "(-$int >> 2)",
    "len($str)",
    "pow($int, 5, 2**61 - 1)",
    "sum($list)",
    "round($float)",
    "$list[$int % 3]",
    "$dict[$str]",
    "$int.bit_count()",
    "max($list, key=lambda n: $int, default=0)",
    "sum($int for n in $list)",
    "math.gcd($int, $int)",
    "Box($int).twice",
    "functools.reduce(lambda a, n: a + $int, $list, 0)",
    "($int if $bool else $int)",
    "$str.find($str)",
    "(Box($int) + $int)",
    "bisect.bisect(sorted($list), $int)",
    "next(($int for n in $list if $bool), 0)",
    "int($str, 36)",
    "ask($int % 2**40)",
  ],
  float: [
    "($int / $int)",
    "($float * $float)",
    "($float - $int)",
    "math.sqrt($float)",
    "round($float, 2)",
    "($float % 7)",
    "float(statistics.median($list))",
    "statistics.pstdev($list)",
    "float(Fraction($int, $int))",
    "math.fsum($list)",
  ],
  str: [
    "($str + $str)",
    "$str[::-1]",
    "$str.title()",
    "$str.casefold()",
    "format($float, '>12,.3f')",
    "repr($float)",
    "ask($str)",
    "'%x|%5s' % ($int, $str)",
    "'-'.join($str for n in $list)[:40]",
    "json.dumps($dict, sort_keys=True)",
    "str(Box($int))",
    "re.sub(r'\\w', lambda m: $str, $str[:4])",
    "str(Decimal($int) / $int)",
    "hashlib.md5($str.encode()).hexdigest()",
    "base64.b64encode($str.encode()).decode()",
    "(date(2024, 1, 31) + timedelta($int % 9999)).strftime('%G %V %a')",
    "textwrap.shorten($str, 12)",
    "urllib.parse.quote($str)",
    "html.escape($str)",
    "$str.replace($str, 'é')[:40]",
  ],
  list: [
    "[$int for n in $list]",
    "[n for n in $list if $bool]",
    "sorted($list, key=lambda n: $int)",
    "($list + $list)[:8]",
    "list(map(lambda n: $int, $list))",
    "sorted(set($list) - set($list))",
    "list($dict.values())",
    "[*$list[1:], $int]",
    "list(itertools.accumulate($list, lambda a, n: $int))",
    "heapq.nsmallest(2, $list, key=lambda n: $int)",
    "list(steps($list))",
    "[k for k, _ in itertools.groupby($list, lambda n: $int % 2)]",
    "list(filter(lambda n: $bool, $list))",
  ],
  dict: [
    "{$str: $int for n in $list}",
    "($dict | $dict)",
    "dict(Counter($str).most_common(3))",
    "dict(zip($str, $list))",
  ],
  bool: [
    "($int < $int <= $int)",
    "($str in $str)",
    "(not $bool)",
    "any($bool for n in $list)",
    "($list == $list)",
    "ask($bool)",
  ],
};

const leaves: Record<Kind, string[]> = {
  int: ["n", "ask(n % 99)", "i", "(0)", "(3)", "(-7)", "(2**31)", "(10**20 + 1)"],
  float: ["x", "(0.1)", "(-2.5)", "(1e18)", "(1 / 3)"],
  str: ["s", "''", "'a'", "'Straße <b>'", "'漢 😀 z'", "ask('k')"],
  list: ["xs", "[]", "[3, 1, 2]", "list(range(4))", "ask([5, -5, 5])"],
  dict: ["d", "{'a': 1, 'k': 2}", "ask({'k': 0})"],
  bool: ["True", "False", "(n > 1)"],
};

const statements = [
  "i = $int",
  "x = $float",
  "s = $str[:60]",
  "xs = $list",
  "d = $dict",
  "d[$str] = $int",
  "i, *xs = $list",
  "for n in $list:\n  if $bool: break\n  i += $int\nelse:\n  s = $str[:60]",
  "with Box($int) as i:\n  x = $float",
  "match $list:\n  case [n, *xs] if $bool: i = $int\n  case _: s = $str[:60]",
  "print($str, $list, $float, $dict)",
  "try:\n  i = $int\nexcept* ZeroDivisionError:\n  i = $int\nfinally:\n  print($bool)",
];

export const prelude = `import base64, bisect, dataclasses, functools, hashlib, heapq, html, itertools, json, math, re
import statistics, textwrap, urllib.parse
from collections import Counter
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction
@dataclasses.dataclass
class Box:
  n: int
  twice = property(lambda self: self.n * ask(2))
  def __add__(self, other): return self.n + other + ask(0)
  def __str__(self): return ask(repr(self))
  def __enter__(self): return ask(1) * self.n
  def __exit__(self, kind, *rest): return ask(kind is KeyError)
def steps(items):
  try: yield from (item + ask(1) for item in items)
  finally: ask(0)
`;

export function program(seed: number): string {
  let state = seed * 2654435761 + 1;
  const below = (count: number): number => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % count;
  const pick = (choices: string[]): string => choices[below(choices.length)]!;
  const fill = (template: string, depth: number): string =>
    template.replace(/\$(\w+)/g, (_, kind: Kind) =>
      depth === 0 || below(5) === 0 ? pick(leaves[kind]) : fill(pick(expressions[kind]), depth - 1),
    );
  const guarded = (text: string): string =>
    `try:\n${text.replace(/^/gm, "  ")}\nexcept Exception as error:\n  print(type(error).__name__)`;
  const body = Array.from({ length: 10 }, () => guarded(fill(pick(statements), 3)));
  return ["n, i, x, s, xs, d = 2, 5, 1.5, 'ab c', [4, 0], {'a': 3}", ...body, "print(i, x, s, xs, d)"].join("\n");
}
