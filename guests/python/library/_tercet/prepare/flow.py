"""What the script does with results, in the terms of docs/abi.md, for the host to check against output schemas."""

import ast
from typing import Any

from .script import Script
from .sites import Sites, key_of

type Term = list[Any] | None

OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
MEMBERS = {*dir(dict), *dir(list), *dir(str), *dir(float)}
SAME_ITEMS = ("list", "sorted", "reversed", "tuple")
REPEATING = ast.For | ast.AsyncFor | ast.While | ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
MAX_DEPTH = 24


def wrapped(kind: str, term: Term, *more: object) -> Term:
    return None if term is None else [kind, term, *more]


class Flow:
    def __init__(self, script: Script, sites: Sites) -> None:
        self.script = script
        self.calls = {node: site["path"] for node, site in sites.items() if isinstance(node, ast.Call)}

    def call_term(self, call: ast.Call, depth: int) -> Term:
        if call in self.calls:
            return ["call", self.calls[call]]
        callee, args = call.func, call.args
        if isinstance(callee, ast.Attribute) and callee.attr == "get" and args and isinstance(args[0], ast.Constant):
            key = args[0].value
            field = wrapped("field", self.term(callee.value, depth), key) if isinstance(key, str) else None
            return field and ["any", [field, *(self.term(default, depth) for default in args[1:2])]]
        if isinstance(callee, ast.Name) and callee.id not in self.script.bindings and args:
            if callee.id in SAME_ITEMS:
                return wrapped("list", wrapped("item", self.term(args[0], depth)))
            if callee.id == "parallel" and isinstance(args[0], ast.Lambda):
                return wrapped("list", self.term(args[0].body, depth))
            if callee.id in ("len", "int", "float", "round"):
                return ["number"]
        return None

    def term(self, node: ast.AST | None, depth: int = 0) -> Term:
        depth += 1
        match node if depth < MAX_DEPTH else None:
            case ast.Name(id=name) if name in self.script.bindings:
                return ["var", name]
            case ast.Call() as call:
                return self.call_term(call, depth)
            case ast.Subscript(value=value, slice=ast.Slice()) | ast.Await(value=value):
                return self.term(value, depth)
            case ast.Subscript(value=value, slice=ast.Constant(value=int())):
                return wrapped("item", self.term(value, depth))
            case (ast.Subscript(value=value) | ast.Attribute(value=value)) as field if key_of(field) is not None:
                return wrapped("field", self.term(value, depth), key_of(field))
            case ast.Constant(value=None) | ast.List(elts=[]):
                return ["any", []]
            case ast.Constant(value=int() | float()):
                return ["number"]
            case ast.ListComp(elt=item) | ast.GeneratorExp(elt=item):
                return wrapped("list", self.term(item, depth))
            case ast.IfExp(body=first, orelse=second) | ast.BoolOp(values=[first, second]):
                return ["any", [self.term(first, depth), self.term(second, depth)]]
        return None

    def bound_term(self, target: ast.AST) -> Term:
        parent = self.script.parents[target]
        if isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr):
            return self.term(parent.value)
        if isinstance(parent, ast.For | ast.comprehension):
            return wrapped("item", self.term(parent.iter))
        if isinstance(parent, ast.AugAssign) and isinstance(parent.op, ast.Add):
            return self.term(parent.value)
        return None

    def is_tested(self, read: ast.AST, key: object) -> bool:
        return key in self.tested or (self.has_guards and self.script.guard_of(read) is not None)

    def access_facts(self, node: ast.Subscript | ast.Attribute) -> list[list[Any]]:
        term = self.term(node.value)
        if term is None:
            return []
        key: object = key_of(node)
        if not isinstance(node.ctx, ast.Load):
            return [["write", term, key]]
        parent = self.script.parents[node]
        if isinstance(node, ast.Attribute) and isinstance(parent, ast.Call) and parent.func is node:
            return self.method_facts(parent, node, term)
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant) and type(node.slice.value) is int:
            key = min(node.slice.value, 2**31)
        if key is None:
            return []
        how = "member" if isinstance(node, ast.Attribute) and key in MEMBERS else "use"
        return [["read", term, key, "test" if self.is_tested(node, key) else how, node.lineno]]

    def method_facts(self, call: ast.Call, method: ast.Attribute, term: Term) -> list[list[Any]]:
        first = call.args[0] if call.args else None
        key = first.value if isinstance(first, ast.Constant) and isinstance(first.value, str) else None
        if method.attr == "get" and key is not None:
            return [["read", term, key, "test", method.lineno]]
        if method.attr in ("update", "setdefault"):
            return [["write", term, key if method.attr == "setdefault" else None]]
        if method.attr in ("append", "extend", "insert") and isinstance(method.value, ast.Name) and call.args:
            added = self.term(call.args[-1])
            return [["set", method.value.id, added if method.attr == "extend" else ["list", added]]]
        return []

    def facts(self) -> list[list[Any]]:
        script = self.script
        self.has_guards = bool(script.all(ast.ExceptHandler) or script.all(ast.With))
        # The keys of `"key" in x`, and of `hasattr(x, "key")`.
        asked = [node.left for node in script.all(ast.Compare) if isinstance(node.ops[0], ast.In | ast.NotIn)]
        asked += [
            argument for use in script.builtin_uses("hasattr") for argument in getattr(script.parents[use], "args", [])
        ]
        self.tested = {node.value for node in asked if isinstance(node, ast.Constant)}

        facts = [["set", name, self.bound_term(each)] for name, all in script.bindings.items() if name for each in all]
        for access in (*script.all(ast.Subscript), *script.all(ast.Attribute)):
            facts += self.access_facts(access)
        for node in script.all(ast.BinOp):
            if type(node.op) in OPERATORS:
                facts.append(
                    ["math", OPERATORS[type(node.op)], self.term(node.left), self.term(node.right), node.lineno]
                )
        for call, path in self.calls.items():
            for each in call.keywords:
                if each.arg is not None and (term := self.term(each.value)) is not None:
                    facts.append(["pass", path, each.arg, term, call.lineno])
            if any(isinstance(above, REPEATING | COMPREHENSIONS) for above, _ in script.ancestors(call)):
                facts.append(["repeat", path])
        return facts


def facts_of(script: Script, sites: Sites) -> list[list[Any]]:
    return Flow(script, sites).facts() if sites else []
