"""Imports of tools, which need none, and the modules and builtins that the sandbox lacks."""

import ast

from .. import outside
from .script import Script, at, bound_by, statements

ROOTS = {"tools", "codemode", "models", "blobs", "memory"}
UNUSABLE_BUILTINS = {
    "open": ("a script cannot open files", outside.FILES),
    "input": ("a script cannot ask the user", "input is the run's data, not a function; take values from the task"),
}


def assignment_for(module: str, alias: ast.alias, is_from: bool) -> str:
    """`from tools import crm` as `crm = tools.crm`."""
    if not is_from:
        return f"{alias.asname} = {module}" if alias.asname else "pass"
    is_global = module in ROOTS and (alias.name in ROOTS or alias.name in ("ToolError", "parallel"))
    value = alias.name if is_global else f"{module}.{alias.name}"
    return "pass" if alias.name == "*" or value == bound_by(alias) else f"{bound_by(alias)} = {value}"


def missing_module(node: ast.Import | ast.ImportFrom, alias: ast.alias) -> str | None:
    if isinstance(node, ast.Import):
        return None if outside.exists(alias.name) or alias.name == "os.path" else alias.name
    module = "." * node.level + (node.module or "")
    if f"{module}.{alias.name}" in outside.INSTEAD:
        return f"{module}.{alias.name}"
    return None if outside.exists(module) or module == "os.path" else module


def check_import(script: Script, node: ast.Import | ast.ImportFrom) -> bool:
    """Gives whether the statement was changed."""
    kept: list[ast.alias] = []
    added: list[ast.stmt] = []
    for alias in node.names:
        module = missing_module(node, alias)
        if module is None:
            kept.append(alias)
        elif module.partition(".")[0] in ROOTS and script.repair("tools_import", node.lineno):
            added += statements(assignment_for(module, alias, isinstance(node, ast.ImportFrom)), node)
        elif script.guard_of(node) is not None:
            kept.append(alias)
        elif alias.name == "*" or bound_by(alias) in script.uses or not script.repair("unused_import", node.lineno):
            script.refuse(f"there is no module {module}", node.lineno, outside.instead_of(module))
            kept.append(alias)
    if len(kept) == len(node.names):
        return False
    node.names = kept
    script.replace(node, node if kept else at(node, ast.Pass()), *added)
    return True


def check_imports(script: Script) -> None:
    if any([check_import(script, node) for node in (*script.all(ast.Import), *script.all(ast.ImportFrom))]):
        script.index(script.tree)
    for name, (message, hint) in UNUSABLE_BUILTINS.items():
        for use in script.builtin_uses(name):
            call = script.parents[use]
            if isinstance(call, ast.Call) and call.func is use and script.guard_of(call) is None:
                script.refuse(message, use.lineno, hint)
