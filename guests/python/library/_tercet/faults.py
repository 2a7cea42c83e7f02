"""An exception as a fault, for the model that has to repair the script."""

import builtins
import io
import re
from _suggestions import _generate_suggestions  # type: ignore[import-not-found]
from collections.abc import Iterable, Iterator
from typing import Any

import _guest

from . import awaiting, outside
from .prepare import SCRIPT_NAME
from .values import ToolError

KEYS_SHOWN = 20
CALLERS_SHOWN = 3


def script_lines(error: BaseException) -> Iterator[tuple[int, dict[str, Any]]]:
    """The line and the variables of each of the script's frames, outermost first."""
    trace = error.__traceback__
    while trace is not None:
        if trace.tb_frame.f_code.co_filename == SCRIPT_NAME and trace.tb_lineno:
            yield trace.tb_lineno, trace.tb_frame.f_globals
        trace = trace.tb_next


def raised_in(error: BaseException) -> str | None:
    trace = error.__traceback__
    while trace is not None and trace.tb_next is not None:
        trace = trace.tb_next
    return trace.tb_frame.f_code.co_filename if trace else None


def nearest(name: object, names: Iterable[object]) -> str | None:
    found = isinstance(name, str) and _generate_suggestions([each for each in names if type(each) is str], name)
    return f"did you mean {found}?" if found else None


def keys_of(mapping: dict[Any, Any]) -> str:
    if not mapping:
        return "the dict is empty"
    shown = ", ".join(repr(key) for key, _ in zip(mapping, range(KEYS_SHOWN), strict=False))
    return f"its keys are {shown}" + (f" and {len(mapping) - KEYS_SHOWN} more" if len(mapping) > KEYS_SHOWN else "")


def hint_for(error: BaseException, names: dict[str, Any]) -> str | None:
    message = str(error)
    if isinstance(error, KeyError):
        if raised_in(error) == "<os>":
            return "there are no environment variables: tools hold their own keys, and the run's data is in input"
        searched = _guest.searched()
        return keys_of(searched) if searched is not None and error.args and error.args[0] not in searched else None
    if isinstance(error, TypeError | AttributeError) and re.search(r"\b(coroutine|Deferred|Task|Gathering)\b", message):
        return "await it first"
    if isinstance(error, AttributeError):
        if isinstance(error.obj, dict):
            return 'set a key with d["name"] = value' if "setting" in message else keys_of(error.obj)
        if getattr(error.obj, "__name__", None) == "os" and error.name in ("system", "popen", "fork"):
            return outside.PROGRAMS
        return None if awaiting.is_awaitable(error.obj) else nearest(error.name, dir(error.obj))
    if isinstance(error, NameError):
        return nearest(error.name, [*names, *vars(builtins)])
    if isinstance(error, ModuleNotFoundError):
        return outside.instead_of(error.name or "")
    if isinstance(error, OSError) and error.errno is not None and not isinstance(error, io.UnsupportedOperation):
        return outside.FILES
    if isinstance(error, TypeError):
        if "the JSON object must be str" in message:
            return "a tool's result is already a dict or a list, so use it as it is"
        if "string indices must be integers" in message:
            return "this is a string: a loop over a dict gives its keys, and JSON text needs json.loads"
        if "list indices must be integers" in message:
            return "this is a list: loop over it, or take an item by its number"
        if message.startswith("'tool' object"):
            return "call the tool first. A script cannot list the tools"
    return None


def describe(error: BaseException) -> dict[str, Any]:
    # A TaskGroup wraps the failure of its task.
    while isinstance(error, BaseExceptionGroup) and (len(error.exceptions) == 1 or "TaskGroup" in error.message):
        error = error.exceptions[0]
    if isinstance(error, ToolError) and "__line__" in vars(error):
        return {key: error.fields.get(key) for key in ("code", "message", "hint")} | {"line": vars(error)["__line__"]}

    frames = list(script_lines(error))
    line, names = frames[-1] if frames else (_guest.line(), {})
    message = f"{type(error).__name__}: {error}".removesuffix(": ")
    callers = list(dict.fromkeys(caller for caller, _ in reversed(frames) if caller != line))[:CALLERS_SHOWN]
    if callers:
        message += f" (called from line {', from line '.join(map(str, callers))})"
    return {"code": "runtime", "message": message, "line": line, "hint": hint_for(error, names)}


def fault_of(error: BaseException) -> dict[str, Any]:
    try:
        fault = describe(error)
    except Exception:
        # The script's own `__str__` or `__repr__` failed.
        lines = [0, *(line for line, _ in script_lines(error))]
        fault = {"code": "runtime", "message": type(error).__name__, "line": lines[-1]}
    return {key: value for key, value in fault.items() if value or key == "message"}
