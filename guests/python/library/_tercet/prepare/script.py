import ast
import builtins
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

SCRIPT_NAME = sys.intern("script.py")

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

# The nodes that bind a name, other than `Name` and `alias`, with the field that holds it.
BINDERS: dict[type, str] = {
    ast.arg: "arg",
    ast.MatchMapping: "rest",
    **dict.fromkeys([ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.ExceptHandler], "name"),
    **dict.fromkeys([ast.MatchAs, ast.MatchStar, ast.TypeVar, ast.ParamSpec, ast.TypeVarTuple], "name"),
}
# Fields that never hold a node of any interest.
LEAVES = {"ctx", "op", "ops", "id", "attr", "arg", "kind", "type_comment", "type_ignores", "conversion", "is_async"}
CHILD_FIELDS = {
    kind: tuple(field for field in reversed(kind._fields) if field not in LEAVES and kind is not ast.Constant)
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
}
PREDEFINED = {"__name__", "__doc__", "__class__", "__annotations__", "__builtins__", "__qualname__", "__module__"}


def bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def at[Node: ast.AST](place: ast.AST, node: Node) -> Node:
    """Gives a new node the place of an old one in the source."""
    return ast.copy_location(node, place)


def call_of(name: str, place: ast.AST, *args: ast.expr) -> ast.Call:
    return at(place, ast.Call(at(place, ast.Name(name, ast.Load())), list(args), []))


def statements(source: str, place: ast.AST) -> list[ast.stmt]:
    """Parses our own code, and gives all of it one place."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        at(place, node)
    return tree.body


class Script:
    """A name counts as bound if any scope binds it. That can only make the check find less."""

    def __init__(self, off: list[str]) -> None:
        self.off = off
        self.faults: list[dict[str, Any]] = []
        self.repairs: list[dict[str, Any]] = []
        self.warnings: list[tuple[str, str, int, str]] = []

    def index(self, tree: ast.Module) -> None:
        """Lists are in the order of the source, but for the parts of one expression."""
        self.tree = tree
        self.parents: dict[ast.AST, Any] = {}
        self.nodes: defaultdict[type, list[Any]] = defaultdict(list)
        self.bindings: dict[str, list[Any]] = {}
        self.uses: dict[str, list[ast.Name]] = {}
        parents, nodes = self.parents, self.nodes
        stack: list[Any] = [tree]
        while stack:
            node = stack.pop()
            kind = type(node)
            nodes[kind].append(node)
            if kind is ast.Name:
                (self.uses if type(node.ctx) is ast.Load else self.bindings).setdefault(node.id, []).append(node)
                continue
            if kind is ast.alias:
                self.bindings.setdefault(bound_by(node), []).append(node)
            elif kind in BINDERS:
                self.bindings.setdefault(getattr(node, BINDERS[kind]), []).append(node)
            for field in CHILD_FIELDS[kind]:
                value = getattr(node, field)
                for child in reversed(value) if type(value) is list else (value,):
                    if type(child) in CHILD_FIELDS:
                        parents[child] = node
                        stack.append(child)

    def all[Node](self, kind: type[Node]) -> list[Node]:
        return self.nodes[kind]

    def allows(self, name: str) -> bool:
        return name not in self.off and "*" not in self.off

    def repair(self, name: str, line: int) -> bool:
        """Whether a repair is on. If it is, it is recorded."""
        if self.allows(name) and {"name": name, "line": line} not in self.repairs[-8:]:
            self.repairs.append({"name": name, "line": line})
        return self.allows(name)

    def refuse(self, message: str, line: int, hint: str) -> None:
        self.faults.append({"code": "syntax", "message": message, "line": line, "hint": hint})

    def is_free(self, name: str) -> bool:
        return name not in self.bindings and name not in vars(builtins) and name not in PREDEFINED

    def free_names(self) -> list[ast.Name]:
        return [use for name, uses in self.uses.items() if self.is_free(name) for use in uses]

    def builtin_uses(self, name: str) -> list[ast.Name]:
        return [] if name in self.bindings else self.uses.get(name, [])

    def only_binding(self, name: str) -> Any:
        bindings = self.bindings.get(name, ())
        return bindings[0] if len(bindings) == 1 else None

    def ancestors(self, node: ast.AST) -> Iterator[tuple[Any, Any]]:
        """Each node above this one, with its child on the way down."""
        while node in self.parents:
            yield self.parents[node], node
            node = self.parents[node]

    def function_of(self, node: ast.AST) -> Function | None:
        return next((parent for parent, _ in self.ancestors(node) if isinstance(parent, Function)), None)

    def guard_of(self, node: ast.AST) -> ast.AST | None:
        """The nearest `try` with a handler, or `with suppress(...)`, whose body holds the node."""
        for parent, child in self.ancestors(node):
            if isinstance(parent, ast.Try | ast.TryStar) and parent.handlers and child in parent.body:
                return parent
            if isinstance(parent, ast.With) and child in parent.body and "suppress" in ast.unparse(parent.items[0]):
                return parent
        return None

    def replace(self, old: ast.AST, *new: ast.AST) -> None:
        """Only a statement can be replaced by several."""
        parent = self.parents[old]
        for field in CHILD_FIELDS[type(parent)]:
            value = getattr(parent, field)
            if value is old:
                setattr(parent, field, new[0])
            elif type(value) is list and old in value:
                place = value.index(old)
                value[place : place + 1] = new
        self.parents.update(dict.fromkeys(new, parent))

    def wrap(self, node: ast.expr, name: str, *more: ast.expr) -> ast.Call:
        """Replaces `node` by `name(node, ...)`."""
        call = call_of(name, node, node, *more)
        self.replace(node, call)
        self.parents[node] = call
        return call
