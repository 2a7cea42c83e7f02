"""`await` anywhere, and calls that are to be made later.

`tools.a()` makes its call at once and gives the result. In `asyncio.gather(tools.a(), tools.b())` it has to give
something to await instead, or nothing would overlap and `return_exceptions` would come too late. So the values that
are awaited are followed back, through variables, lists and parameters, to the calls that make them. A call that this
misses is made at once, and awaiting its result gives that result.
"""

import ast
from collections.abc import Iterator
from typing import Any

from .script import Function, Script, at
from .sites import Sites

# The functions whose first argument is to be awaited, and those where it holds many such.
TAKE_ONE = {"create_task", "ensure_future", "wait_for", "shield", "run_until_complete"}
TAKE_MANY = {"wait", "as_completed"}
SAME_ITEMS = {"list", "tuple", "set", "iter", "reversed", "chain", "islice"}

# An expression, and whether it is a collection of things to await rather than one.
type Target = tuple[ast.expr, bool]


def name_of(callee: ast.expr) -> str | None:
    return callee.id if isinstance(callee, ast.Name) else getattr(callee, "attr", None)


def awaited_arguments(call: ast.Call) -> Iterator[Target]:
    name = name_of(call.func)
    if name == "gather":
        for argument in call.args:
            yield argument, isinstance(argument, ast.List | ast.ListComp | ast.GeneratorExp)
        if len(call.args) == 1 and isinstance(call.args[0], ast.Name):
            yield call.args[0], True
    elif call.args and (name in TAKE_ONE or name in TAKE_MANY or (name == "parallel" and len(call.args) == 1)):
        yield call.args[0], name not in TAKE_ONE


class Deferring:
    def __init__(self, script: Script, sites: Sites) -> None:
        self.script, self.sites = script, sites

    def scope_of(self, node: ast.AST, name: str) -> Function | None:
        owners = {self.script.function_of(binding) for binding in self.script.bindings.get(name, [])}
        function = self.script.function_of(node)
        while function is not None and function not in owners:
            function = self.script.function_of(function)
        return function

    def arguments_for(self, parameter: ast.arg, many: bool) -> Iterator[Target]:
        signature = self.script.parents[parameter]
        names = [each.arg for each in signature.posonlyargs + signature.args]
        for use in self.script.uses.get(getattr(self.script.parents[signature], "name", ""), []):
            call = self.script.parents[use]
            if not isinstance(call, ast.Call) or call.func is not use:
                continue
            if parameter is signature.vararg:
                yield from ((argument, False) for argument in call.args[len(names) :])
            given = dict(zip(names, call.args, strict=False)) | {each.arg: each.value for each in call.keywords}
            if parameter.arg in given:
                yield given[parameter.arg], many

    def bound_values(self, target: Any, many: bool) -> Iterator[Target]:
        parent = self.script.parents[target]
        if isinstance(target, ast.arg):
            yield from self.arguments_for(target, many)
        elif isinstance(parent, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.NamedExpr) and parent.value:
            yield parent.value, many
        elif isinstance(parent, ast.For | ast.comprehension) and not many:
            yield parent.iter, True
        elif isinstance(parent, ast.Tuple):
            whole, place = self.script.parents[parent], parent.elts.index(target)
            source = getattr(whole, "value", None) or getattr(whole, "iter", None)
            if isinstance(source, ast.Tuple) and isinstance(whole, ast.Assign):
                yield from ((item, many) for item in source.elts[place : place + 1])
            elif isinstance(source, ast.Call) and not many:
                if name_of(source.func) == "zip":
                    yield from ((argument, True) for argument in source.args[place : place + 1])
                elif place == 1 and name_of(source.func) == "enumerate":
                    yield from ((argument, True) for argument in source.args[:1])
                elif place == 1 and isinstance(source.func, ast.Attribute) and source.func.attr == "items":
                    yield source.func.value, True

    def added_values(self, use: ast.Name) -> Iterator[Target]:
        parent = self.script.parents[use]
        outer = self.script.parents.get(parent)
        if isinstance(parent, ast.Attribute) and isinstance(outer, ast.Call) and outer.args:
            if parent.attr in ("append", "add", "insert", "extend"):
                yield outer.args[-1], parent.attr == "extend"
        elif isinstance(parent, ast.Subscript) and isinstance(outer, ast.Assign) and parent in outer.targets:
            yield outer.value, False

    def from_variable(self, variable: ast.Name, many: bool) -> Iterator[Target]:
        name, scope = variable.id, self.scope_of(variable, variable.id)
        for binding in self.script.bindings.get(name, []):
            if self.script.function_of(binding) is scope:
                yield from self.bound_values(binding, many)
        for use in self.script.uses[name] if many else ():
            if self.scope_of(use, name) is scope:
                yield from self.added_values(use)

    def from_collecting_call(self, call: ast.Call) -> Iterator[Target]:
        name = name_of(call.func)
        definition = self.script.only_binding(name or "")
        if isinstance(definition, ast.FunctionDef):
            returns = (node for node in self.script.all(ast.Return) if self.script.function_of(node) is definition)
            yield from ((node.value, True) for node in returns if node.value is not None)
        elif name in SAME_ITEMS:
            yield from ((argument, True) for argument in call.args)
        elif name == "values" and isinstance(call.func, ast.Attribute):
            yield call.func.value, True
        elif name == "map" and call.args:
            self.defer(call.args[0])

    def sources(self, node: ast.expr, many: bool) -> Iterator[Target]:
        match node:
            case ast.Starred():
                yield node.value, True
            case ast.Name():
                yield from self.from_variable(node, many)
            case ast.IfExp():
                yield from ((node.body, many), (node.orelse, many))
            case ast.Subscript():
                yield node.value, True
            case ast.Call() if many:
                yield from self.from_collecting_call(node)
            case ast.Call():
                self.defer(node.func)
            case ast.List() | ast.Tuple() | ast.Set() if many:
                yield from ((item, False) for item in node.elts)
            case ast.Dict() if many:
                yield from ((item, False) for item in node.values)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() if many:
                yield node.elt, False
            case ast.DictComp() if many:
                yield node.value, False
            case ast.BinOp() if many:
                yield from ((node.left, True), (node.right, True))

    def makes_calls(self, definition: object, seen: frozenset[object] = frozenset()) -> bool:
        """True for a plain function that calls a tool and starts no task, so that it can as well be called later."""
        if not isinstance(definition, ast.FunctionDef) or definition in seen:
            return False
        calls = [node for node in ast.walk(definition) if isinstance(node, ast.Call)]
        if any(name_of(call.func) == "submit" or next(awaited_arguments(call), None) for call in calls):
            return False
        callees = (self.script.only_binding(call.func.id) for call in calls if isinstance(call.func, ast.Name))
        return any(call in self.sites for call in calls) or any(
            self.makes_calls(callee, seen | {definition}) for callee in callees
        )

    def defer(self, callee: ast.expr) -> None:
        self.deferred[callee] = isinstance(callee, ast.Name) and self.makes_calls(self.script.only_binding(callee.id))

    def apply(self, targets: list[Target]) -> None:
        self.deferred: dict[ast.expr, bool] = {}
        seen = set(targets)
        for target in targets:
            for source in self.sources(*target):
                if source not in seen:
                    seen.add(source)
                    targets.append(source)
        for callee, makes_calls in self.deferred.items():
            self.script.wrap(callee, "__defer__", at(callee, ast.Constant(makes_calls)))


def defer_calls(script: Script, sites: Sites) -> None:
    # A tool may be named `create_task` or `wait`.
    targets = [target for call in script.all(ast.Call) if call not in sites for target in awaited_arguments(call)]
    targets += [(node.value, False) for node in script.all(ast.Await) if not isinstance(node.value, ast.Call)]
    if targets:
        Deferring(script, sites).apply(targets)


def is_in_coroutine(script: Script, node: ast.AST) -> bool:
    for parent, child in script.ancestors(node):
        if isinstance(parent, ast.GeneratorExp):
            # An `await` would make it asynchronous, which `sum` and `any` cannot take. Only `async for` can.
            reader = script.parents[parent]
            return isinstance(reader, ast.AsyncFor) or bool(getattr(reader, "is_async", False))
        if isinstance(parent, Function | ast.ClassDef):
            return isinstance(parent, ast.AsyncFunctionDef) and child in parent.body
    return False


def rewrite_awaits(script: Script) -> None:
    for node in script.all(ast.Await):
        if is_in_coroutine(script, node):
            script.wrap(node.value, "__awaitable__")
        else:
            script.replace(node, script.wrap(node.value, "__wait__"))
    for definition in script.all(ast.AsyncFunctionDef):
        for use in script.uses.get(definition.name, []) if script.only_binding(definition.name) else ():
            call = script.parents[use]
            if isinstance(call, ast.Call) and call.func is use and is_used_at_once(script, call):
                if script.repair("missing_await", call.lineno):
                    script.wrap(call, "__wait__")
    for statement in script.all(ast.Expr):
        call = statement.value
        if isinstance(call, ast.Call) and getattr(getattr(call.func, "value", None), "id", None) == "asyncio":
            if name_of(call.func) in ("sleep", "gather") and script.repair("missing_await", call.lineno):
                script.wrap(call, "__wait__")


def is_used_at_once(script: Script, call: ast.Call) -> bool:
    """True where a coroutine can only be a mistake: as a statement, indexed, or looped over."""
    parent = script.parents[call]
    is_looped_over = type(parent) in (ast.For, ast.comprehension) and not getattr(parent, "is_async", False)
    return isinstance(parent, ast.Expr | ast.Subscript) or (is_looped_over and parent.iter is call)
