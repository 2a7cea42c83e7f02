"""The calls that are written in the source, and the keys that it loads."""

import ast
from typing import Any

from .script import Script

type Literal = dict[str, Any]
# By the call, or by the path that is kept without being called.
type Sites = dict[ast.expr, dict[str, Any]]

UNKNOWN: Literal = {"kind": "unknown"}
MAX_DEPTH = 16


def string_of(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def key_of(node: ast.AST) -> str | None:
    """The name in `x.name` or `x["name"]`."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return string_of(node.slice) if isinstance(node, ast.Subscript) else None


def map_literal(pairs: list[tuple[str | None, ast.expr]], depth: int) -> Literal:
    fields: dict[str, Literal] = {}
    for key, value in pairs:
        if key is None:
            # A spread or a computed key may replace any field before it.
            fields = dict.fromkeys(fields, UNKNOWN)
        else:
            fields[key] = literal_of(value, depth + 1)
    return {"kind": "map", "fields": fields, "open": any(key is None for key, _ in pairs)}


def literal_of(node: ast.expr, depth: int = 0) -> Literal:
    sign = 1
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        sign, node = -1, node.operand
    if isinstance(node, ast.Constant):
        value = node.value
        if type(value) is float or (type(value) is int and value < 2**63):
            return {"kind": "value", "value": sign * value}
        if sign == 1 and (value is None or type(value) in (bool, str)):
            return {"kind": "value", "value": value}
    if sign == 1 and depth < MAX_DEPTH:
        if isinstance(node, ast.List | ast.Tuple) and not any(isinstance(item, ast.Starred) for item in node.elts):
            return {"kind": "list", "items": [literal_of(item, depth + 1) for item in node.elts]}
        if isinstance(node, ast.Dict):
            return map_literal(
                [(string_of(key), value) for key, value in zip(node.keys, node.values, strict=True)], depth
            )
    return UNKNOWN


def site_at(script: Script, node: ast.expr, path: list[str]) -> tuple[ast.expr, dict[str, Any]]:
    """Follows the literal fields after a name, up to the call if there is one."""
    parent = script.parents[node]
    while getattr(parent, "value", None) is node and (key := key_of(parent)) is not None and not key.endswith("__"):
        node, parent, path = parent, script.parents[parent], [*path, key]
    site = {"path": path, "args": None, "named": None, "line": node.lineno, "guarded": False}
    if not isinstance(parent, ast.Call) or parent.func is not node:
        return node, site
    if not any(isinstance(argument, ast.Starred) for argument in parent.args):
        site["args"] = [literal_of(argument) for argument in parent.args]
    if parent.keywords:
        site["named"] = map_literal([(each.arg, each.value) for each in parent.keywords], 0)
    return parent, site


def alias_of(script: Script, node: ast.expr) -> str | None:
    """The `crm` of `crm = tools.crm`, if nothing else binds it."""
    parent = script.parents[node]
    if isinstance(parent, ast.Assign) and parent.value is node and isinstance(target := parent.targets[0], ast.Name):
        return target.id if script.only_binding(target.id) is target else None
    return None


def sites_of(script: Script) -> Sites:
    found = [site_at(script, name, [name.id]) for name in script.free_names()]
    for node, site in found:
        if not isinstance(node, ast.Call) and site["path"][0] == "tools" and (alias := alias_of(script, node)):
            found += [site_at(script, use, site["path"]) for use in script.uses.get(alias, [])]
    found.sort(key=lambda pair: (pair[0].lineno, pair[0].col_offset))
    if script.all(ast.ExceptHandler) or script.all(ast.With):
        guards: set[ast.AST | None] = {None}
        for node, site in found:
            # The script is ready only for the first call under a guard to fail.
            site["guarded"] = (guard := script.guard_of(node)) not in guards
            if isinstance(node, ast.Call):
                guards.add(guard)
    return dict(found)


def loads_of(script: Script) -> list[str] | None:
    if any(script.builtin_uses(name) for name in ("eval", "exec")):
        return None
    keys = []
    for use in script.uses.get("load", []):
        call = script.parents[use]
        key = string_of(call.args[0]) if isinstance(call, ast.Call) and call.func is use and call.args else None
        if key is None:
            return None
        keys.append(key)
    return keys
