"""Where a value comes from, in the terms of docs/abi.md. Variables are told apart by name alone."""

import ast
from typing import Any

from .script import Script
from .sites import Sites, key_of, string_of

type Term = list[Any] | None

NUMBER: Term = ["number"]
# Builtins that give some of the items of their last argument, or one of them.
KEEP_ITEMS = ("list", "tuple", "sorted", "reversed", "filter")
PICK_ITEM = ("min", "max", "next")
MAX_DEPTH = 24


def wrapped(kind: str, term: Term, *more: object) -> Term:
    return None if term is None else [kind, term, *more]


def method_of(node: ast.AST) -> str | None:
    return node.func.attr if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) else None


class Terms:
    def __init__(self, script: Script, sites: Sites) -> None:
        self.script, self.sites = script, sites
        self.depth = 0

    def builtin_of(self, node: ast.AST) -> str | None:
        is_named = isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
        return node.func.id if is_named and node.func.id not in self.script.bindings else None  # type: ignore

    def item(self, node: ast.AST) -> Term:
        return wrapped("item", self.of(node))

    def returned(self, function: ast.expr) -> Term:
        if isinstance(function, ast.Lambda):
            return self.of(function.body)
        if isinstance(function, ast.Name) and self.is_plain_function(self.script.only_binding(function.id)):
            return ["var", f"{function.id}()"]
        return ["call", self.sites[function]["path"]] if function in self.sites else None

    def is_plain_function(self, node: object) -> bool:
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) or node.decorator_list:
            return False
        yields = (*self.script.all(ast.Yield), *self.script.all(ast.YieldFrom))
        return all(self.script.function_of(each) is not node for each in yields)

    def of_call(self, call: ast.Call) -> Term:
        if call in self.sites:
            return ["call", self.sites[call]["path"]]
        name, args = self.builtin_of(call), call.args
        if name in ("len", "sum"):
            return NUMBER
        if name in ("parallel", "map") and len(args) == 2:
            return wrapped("list", self.returned(args[0]))
        if name in KEEP_ITEMS and args:
            return wrapped("list", self.item(args[-1]))
        if name in PICK_ITEM and len(args) == 1 and not any(each.arg == "default" for each in call.keywords):
            return self.item(args[0])
        if isinstance(call.func, ast.Attribute) and call.func.attr == "get" and args:
            key = string_of(args[0])
            field = None if key is None else wrapped("field", self.of(call.func.value), key)
            return field and ["any", [field, *map(self.of, args[1:2])]]
        return self.returned(call.func)

    def of_node(self, node: ast.AST | None) -> Term:
        match node:
            case ast.Name(id=name) if name in self.script.bindings:
                return ["var", name]
            case ast.Call():
                return self.of_call(node)
            case ast.Subscript(value=value, slice=ast.Slice()) | ast.Await(value=value):
                return self.of(value)
            case ast.Subscript(value=value, slice=ast.Constant(value=int()) | ast.UnaryOp()):
                return self.item(value)
            case ast.Subscript(value=value) | ast.Attribute(value=value) if key_of(node) is not None:
                return wrapped("field", self.of(value), key_of(node))
            case ast.Constant(value=None) | ast.List(elts=[]):
                return ["any", []]
            case ast.Constant(value=int() | float()):
                return NUMBER
            case ast.ListComp(elt=item) | ast.GeneratorExp(elt=item):
                return wrapped("list", self.of(item))
            case ast.IfExp(body=first, orelse=second) | ast.BoolOp(values=[first, second]):
                return ["any", [self.of(first), self.of(second)]]
        return None

    def of(self, node: ast.AST | None) -> Term:
        self.depth += 1
        term = self.of_node(node) if self.depth < MAX_DEPTH else None
        self.depth -= 1
        return term

    def of_parameter(self, parameter: ast.arg) -> Term:
        """Known only for the lambda of `parallel`, `map`, `filter` or a `key=`."""
        signature = self.script.parents[parameter]
        function = self.script.parents[signature]
        holder = self.script.parents[function]
        if not isinstance(function, ast.Lambda) or signature.args != [parameter]:
            return None
        if self.builtin_of(holder) in ("parallel", "map", "filter") and len(holder.args) == 2:
            return self.item(holder.args[1])
        if isinstance(holder, ast.keyword) and holder.arg == "key":
            call = self.script.parents[holder]
            if method_of(call) == "sort":
                return self.item(call.func.value)
            if self.builtin_of(call) in ("sorted", "min", "max") and len(call.args) == 1:
                return self.item(call.args[0])
        return None

    def of_binding(self, target: ast.AST) -> Term:
        if isinstance(target, ast.arg):
            return self.of_parameter(target)
        parent = self.script.parents[target]
        if not isinstance(target, ast.Name):
            return None
        if isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr):
            return self.of(parent.value)
        if isinstance(parent, ast.For | ast.comprehension):
            return self.item(parent.iter)
        if isinstance(parent, ast.AugAssign) and isinstance(parent.op, ast.Add):
            return wrapped("list", self.item(parent.value))
        if isinstance(parent, ast.Tuple) and parent.elts[1:] == [target]:
            items: Any = getattr(self.script.parents[parent], "iter", None)
            return self.item(items.args[0]) if self.builtin_of(items) == "enumerate" and items.args else None
        return None
