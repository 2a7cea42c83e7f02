"""What the script does with results, for the host to check against output schemas."""

import ast
from collections.abc import Iterator
from typing import Any

from .script import Function, Script
from .sites import Sites, key_of, string_of
from .terms import NUMBER, Terms, method_of

type Facts = Iterator[list[Any]]

OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
MEMBERS = {*dir(dict), *dir(list), *dir(str), *dir(float)}
REPEATING = Function | ast.For | ast.AsyncFor | ast.While | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def is_default(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant | ast.List | ast.Dict)


class Flow:
    def __init__(self, script: Script, sites: Sites) -> None:
        self.script, self.sites = script, sites
        self.terms = Terms(script, sites)

    def forget(self, node: ast.expr) -> Facts:
        """A script that asks what a value is, or gives it keys that are not written out, may be ready for anything."""
        if isinstance(node, ast.Name):
            yield ["set", node.id, None]

    def is_alternative(self, node: ast.AST) -> bool:
        """True for each field of `reply.get("items") or reply.get("rows")`, and of one `get` inside another."""
        parent = self.script.parents[node]
        if isinstance(parent, ast.BoolOp):
            return isinstance(parent.op, ast.Or) and not is_default(parent.values[-1])
        return method_of(parent) == "get" and node in parent.args[1:]

    def variables(self) -> Facts:
        for name, bindings in self.script.bindings.items():
            yield from (["set", name, self.terms.of_binding(each)] for each in bindings if name)
        for leaving in self.script.all(ast.Return):
            if name := getattr(self.script.function_of(leaving), "name", None):
                yield ["set", f"{name}()", self.terms.of(leaving.value) if leaving.value else ["any", []]]
        for test in self.script.all(ast.Compare):
            if isinstance(test.ops[0], ast.In | ast.NotIn):
                yield from self.forget(test.comparators[0])
        for choice in self.script.all(ast.Match):
            yield from self.forget(choice.subject)

    def access(self, node: ast.Subscript | ast.Attribute, asked: set[str | None]) -> Facts:
        parent = self.script.parents[node]
        term = None if isinstance(parent, ast.Call) and parent.func is node else self.terms.of(node.value)
        key: str | int | None = key_of(node)
        if term is None:
            return
        if not isinstance(node.ctx, ast.Load):
            yield from self.forget(node.value) if key is None else ()
            yield ["write", term, key]
            return
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant) and node.slice.value == 0:
            key = 0
        if key is None or key in asked or self.is_alternative(node):
            return
        how = "member" if isinstance(node, ast.Attribute) and key in MEMBERS else "use"
        is_guarded = bool(self.script.all(ast.ExceptHandler) or self.script.all(ast.With)) and self.script.guard_of(
            node
        )
        yield ["read", term, key, "test" if is_guarded else how, node.lineno]

    def other_call(self, call: ast.Call) -> Facts:
        name, method, args, terms = self.terms.builtin_of(call), method_of(call), call.args, self.terms
        owner: Any = getattr(call.func, "value", None)
        if name in ("isinstance", "type", "hasattr", "getattr") and args:
            yield from self.forget(args[0])
        elif name == "sum" and args:
            yield ["math", "+", terms.item(args[0]), NUMBER, call.lineno]
        elif name == "store" and isinstance(self.script.parents[call], ast.Assign):
            yield ["store_result", call.lineno]
        elif method == "get" and args and (key := string_of(args[0])) is not None:
            if all(map(is_default, args[1:])) and not self.is_alternative(call):
                yield ["read", terms.of(owner), key, "test", call.lineno]
        elif method in ("update", "setdefault"):
            yield ["write", terms.of(owner), None]
        elif method in ("append", "extend", "insert") and isinstance(owner, ast.Name) and args:
            yield ["set", owner.id, terms.of(args[-1]) if method == "extend" else ["list", terms.of(args[-1])]]

    def site(self, node: ast.expr, path: list[str]) -> Facts:
        for each in getattr(node, "keywords", ()):
            if each.arg is not None and (term := self.terms.of(each.value)) is not None:
                yield ["pass", path, each.arg, term, node.lineno]
        is_kept = not isinstance(node, ast.Call)
        if is_kept or any(isinstance(above, REPEATING) for above, _ in self.script.ancestors(node)):
            yield ["repeat", path]

    def facts(self) -> Facts:
        script, terms = self.script, self.terms
        yield from self.variables()
        # The keys of `"key" in x`.
        asked = {
            string_of(test.left) for test in script.all(ast.Compare) if isinstance(test.ops[0], ast.In | ast.NotIn)
        }
        for access in (*script.all(ast.Subscript), *script.all(ast.Attribute)):
            yield from self.access(access, asked)
        for call in script.all(ast.Call):
            yield from () if call in self.sites else self.other_call(call)
        for node, site in self.sites.items():
            yield from self.site(node, site["path"])
        for binary in script.all(ast.BinOp):
            if type(binary.op) in OPERATORS:
                yield ["math", OPERATORS[type(binary.op)], terms.of(binary.left), terms.of(binary.right), binary.lineno]
        for total in script.all(ast.AugAssign):
            if isinstance(total.op, ast.Add):
                yield ["math", "+", NUMBER, terms.of(total.value), total.lineno]


def facts_of(script: Script, sites: Sites) -> list[list[Any]]:
    return list(Flow(script, sites).facts()) if sites or "store" in script.uses else []
