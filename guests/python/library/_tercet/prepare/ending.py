"""Which value is the script's result."""

import ast

from .script import Script, at, call_of, statements

RESULT = "__result__"
SHOWING = ("print", "text", "image", "audio", "store")

Definition = ast.FunctionDef | ast.AsyncFunctionDef


def keep(value: ast.expr, place: ast.AST) -> ast.stmt:
    return at(place, ast.Assign([at(place, ast.Name(RESULT, ast.Store()))], value))


def last_blocks(block: list[ast.stmt]) -> list[list[ast.stmt]]:
    """The blocks whose last statement may be the last to run, through `if`, `try`, `with` and `match`."""
    match block[-1] if block else None:
        case ast.If() as last:
            inner = [last.body, last.orelse]
        case ast.Try() | ast.TryStar() as last:
            inner = [last.orelse or last.body, *(handler.body for handler in last.handlers)]
        case ast.With() | ast.AsyncWith() as last:
            inner = [last.body]
        case ast.Match() as last:
            inner = [case.body for case in last.cases]
        case _:
            return [block] if block else []
    return [each for part in inner for each in last_blocks(part)]


def rewrite_returns(script: Script) -> bool:
    """`return` outside a function raises `__return__`, which the script's own handlers pass on."""
    outer = [node for node in script.all(ast.Return) if script.function_of(node) is None]
    guards: set[ast.Try] = set()
    for node in outer:
        if script.repair("top_level_return", node.lineno):
            guards.update(parent for parent, _ in script.ancestors(node) if isinstance(parent, ast.Try))
            script.replace(
                node, at(node, ast.Raise(call_of("__return__", node, node.value or at(node, ast.Constant(None)))))
            )
    for guard in guards:
        if guard.handlers:
            passing = statements("try: pass\nexcept __return__: raise", guard.handlers[0])[0]
            guard.handlers[:0] = passing.handlers  # type: ignore[attr-defined]
    return bool(outer)


def takes_no_arguments(function: Definition) -> bool:
    signature = function.args
    return len(signature.posonlyargs + signature.args) == len(signature.defaults) and all(signature.kw_defaults)


def call_wrapper(script: Script) -> bool:
    """Calls a `main` that nothing calls, or the last function of a script that only defines things."""
    body = script.tree.body
    unused = [node for node in body if isinstance(node, Definition) and node.name not in script.uses]
    unused = [node for node in unused if not node.decorator_list]
    if not unused:
        return False
    only_defines = not any(
        isinstance(node, ast.Call)
        and not any(isinstance(above, Definition | ast.ClassDef) for above, _ in script.ancestors(node))
        for node in script.all(ast.Call)
    )
    ends_with_definition = body[-1] is unused[-1]
    wrapper = next((node for node in unused if node.name == "main"), None)
    if wrapper is None and only_defines and ends_with_definition and len(unused) == 1:
        wrapper = unused[0]
    is_wanted = wrapper is not None and (only_defines or ends_with_definition) and takes_no_arguments(wrapper)
    if wrapper is not None and is_wanted and script.repair("wrapper", wrapper.lineno):
        body.append(keep(call_of("__wait__", wrapper, call_of(wrapper.name, wrapper)), wrapper))
        return True
    lost = wrapper or (unused[-1] if ends_with_definition else None)
    if lost is not None:
        message = f"the script defines {lost.name}, and never calls it"
        script.warnings.append(("never_called", message, lost.lineno, f"end with a call of {lost.name}"))
    return False


def keep_variable(script: Script, blocks: list[list[ast.stmt]]) -> None:
    """For a script that ends with no expression: its variable `result`, or else the one that it assigned last."""
    body = script.tree.body
    for target in reversed(script.bindings.get("result", [])):
        holders = (type(above) for above, _ in script.ancestors(target))
        is_outermost = all(
            kind in (ast.Assign, ast.AnnAssign, ast.If, ast.Try, ast.ExceptHandler, ast.Module) for kind in holders
        )
        if isinstance(target, ast.Name) and is_outermost and script.repair("result_variable", target.lineno):
            body += statements(f"try: {RESULT} = result\nexcept NameError: pass", body[-1])
            return
    if any(script.builtin_uses(name) for name in SHOWING):
        return
    for block in blocks:
        last = block[-1]
        assigned = (
            last.targets[0]
            if isinstance(last, ast.Assign)
            else isinstance(last, ast.AnnAssign) and last.value and last.target
        )
        if isinstance(assigned, ast.Name) and script.repair("last_assignment", last.lineno):
            block += statements(f"{RESULT} = {assigned.id}", last)


def warn_of_bare_names(script: Script, blocks: list[list[ast.stmt]]) -> None:
    last = [block[-1] for block in blocks]
    for statement in script.all(ast.Expr):
        root = statement.value
        while isinstance(root, ast.Attribute):
            root = root.value
        if isinstance(root, ast.Name) and statement not in last:
            if root.id == "tools" or (root is statement.value and isinstance(script.only_binding(root.id), Definition)):
                name = ast.unparse(statement.value)
                script.warnings.append(
                    ("never_called", f"{name} is named, and not called", root.lineno, f"write {name}(...)")
                )


def keep_result(script: Script) -> int:
    """Gives the line on which to report a result that cannot leave the script."""
    body = script.tree.body
    if not body:
        return 0
    line = body[-1].lineno
    returns = rewrite_returns(script)
    blocks = last_blocks(body)
    warn_of_bare_names(script, blocks)
    if not returns and call_wrapper(script):
        return line
    has_expression = False
    for block in blocks:
        if isinstance(last := block[-1], ast.Expr):
            block[-1] = keep(last.value, last)
            has_expression = True
    if not has_expression and not returns:
        keep_variable(script, blocks)
    return line
