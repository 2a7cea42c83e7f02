"""Names that the script uses and never defines."""

import ast
import builtins
from typing import Any

from .. import outside
from .script import Script, statements

CONSTANTS = {"true": True, "false": False, "null": None}

MODULES = set(
    """asyncio base64 bisect calendar collections copy csv dataclasses datetime decimal difflib fractions functools
    hashlib heapq html io itertools json math operator os random re statistics string sys textwrap time typing uuid
    zoneinfo""".split()
)
HOMES = {
    name: module
    for module, names in {
        "collections": "Counter OrderedDict defaultdict deque namedtuple",
        "dataclasses": "asdict dataclass",
        "datetime": "date datetime timedelta timezone",
        "decimal": "Decimal",
        "enum": "Enum",
        "fractions": "Fraction",
        "functools": "lru_cache partial reduce",
        "operator": "attrgetter itemgetter",
        "typing": "Any Callable Dict Iterable List Literal NamedTuple Optional Set Tuple TypedDict Union",
        "zoneinfo": "ZoneInfo",
    }.items()
    for name in names.split()
}
# With one of these, a script can define names that are not written in it.
DYNAMIC = ("exec", "globals", "locals", "vars")


def import_for(script: Script, name: str) -> str | None:
    parents = [script.parents[use] for use in script.uses[name]]
    if name in MODULES and all(isinstance(parent, ast.Attribute) for parent in parents):
        # Otherwise it may be a namespace of tools, as in `calendar.list_events()`.
        module = __import__(name)
        if all(hasattr(module, parent.attr) for parent in parents):
            return f"import {name}"
    return f"from {HOMES[name]} import {name}" if name in HOMES else None


def repair_names(script: Script) -> None:
    free = [name for name in script.uses if script.is_free(name)]
    added: list[ast.stmt] = []
    for name in free:
        first = script.uses[name][0]
        if name in CONSTANTS:
            line = script.repair("json_constants", first.lineno) and f"{name} = {CONSTANTS[name]}"
        else:
            line = script.allows("missing_import") and import_for(script, name) or ""
            if line:
                script.repair("missing_import", first.lineno)
        if line:
            # The host may give the script a global of this name, which wins.
            added += statements(f"try: {name}\nexcept NameError: {line}", first)
    if added:
        body = script.tree.body
        futures = [at + 1 for at, node in enumerate(body) if getattr(node, "module", None) == "__future__"]
        start = max(futures, default=0)
        body[start:start] = added
        script.index(script.tree)


def is_in_annotation(script: Script, node: ast.AST) -> bool:
    return any(
        child is getattr(parent, "annotation", None) or child is getattr(parent, "returns", None)
        for parent, child in script.ancestors(node)
    )


def has_unknown_annotations(script: Script) -> bool:
    """True if annotations are to stay unevaluated, because one names a type that only the stubs define."""
    if not (
        script.all(ast.arg)
        or script.all(ast.AnnAssign)
        or script.all(ast.FunctionDef)
        or script.all(ast.AsyncFunctionDef)
    ):
        return False
    unknown = next((use for use in script.free_names() if is_in_annotation(script, use)), None)
    return unknown is not None and script.repair("type_hints", unknown.lineno)


def hint_for(script: Script, name: str) -> str | None:
    from ..faults import nearest

    if name in outside.INSTEAD:
        return outside.INSTEAD[name]
    if outside.exists(name):
        return f"import {name} first"
    return nearest(name, [*script.bindings, *vars(builtins)])


def unknown_names(script: Script) -> list[list[Any]]:
    """The facts by which the host refuses each free name that it does not define."""
    if any(script.builtin_uses(name) for name in DYNAMIC) or "*" in script.bindings:
        return []
    facts = []
    for name, uses in script.uses.items():
        if name == "tools" or not script.is_free(name):
            continue
        use = next((use for use in uses if not is_in_annotation(script, use) and not script.guard_of(use)), None)
        if use is not None:
            facts.append(["name", name, use.lineno, f"name {name!r} is not defined", hint_for(script, name)])
    return facts
