"""Starts a script, and ends the run with its value or its fault."""

import marshal
import sys
from binascii import a2b_base64
from types import CoroutineType, FunctionType
from typing import Any, NoReturn

import _guest

from . import awaiting, output
from .faults import fault_of
from .prepare import RESULT

ABI_VERSION = 1
DONE, FAILED = 1, 2


class Return(BaseException):
    """What `return` outside a function raises."""


class SourceLoader:
    """Lets the `traceback` module show the script's lines."""

    def __init__(self, source: str) -> None:
        self.source = source

    def get_source(self, name: str) -> str:
        return self.source


def finish(state: int, payload: bytes) -> NoReturn:
    output.stdout.end_block()
    _guest.reply(payload, state)


def evaluate(code: Any, names: dict[str, Any]) -> object:
    try:
        # With `async with` or `async for` at its top level, a script is a coroutine.
        awaiting.wait(eval(code, names))
    except Return as returned:
        return returned.args[0]
    except SystemExit as exit:
        if exit.code not in (None, 0):
            raise
    return names.get(RESULT)


def finish_work(names: dict[str, Any]) -> None:
    """Waits for the threads and tasks that are under way, and warns of work that was lost."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    _guest.drain()
    sys.modules["asyncio.tasks"].warn_of_lost_tasks()
    for call in list(awaiting.Deferred.unmade):
        awaiting.warn_never_awaited(call)
    for value in list(names.values()):
        for item in value[:1] if type(value) is list else [value]:
            if type(item) is CoroutineType and item.cr_frame is not None and not (item.cr_running or item.cr_suspended):
                awaiting.warn_never_awaited(item)


def start(
    version: int, text: str, seed: int, time_ms: int, roots: list[str], given: dict[str, Any], stored: dict[str, Any]
) -> NoReturn:
    try:
        if version != ABI_VERSION:
            raise RuntimeError(f"this guest speaks version {ABI_VERSION} of the ABI, not {version}")
        _guest.begin(seed, time_ms)
        source, _, packed = text.rpartition("\n#")
        code, output.repairs_off, warnings, last_line = marshal.loads(a2b_base64(packed))
        output.stored = stored
        names = vars(sys.modules["__main__"])
        names.update({root: _guest.Path(root) for root in roots}, __loader__=SourceLoader(source))
        names.update(given)
        for warning in warnings:
            output.warn(*warning)

        value = evaluate(code, names)
        _guest.current().line = last_line
        if isinstance(value, FunctionType | _guest.Path):
            name = value.__name__ if isinstance(value, FunctionType) else repr(value)
            output.warn(
                "never_called", f"the script ends with {name}, and never calls it", last_line, f"write {name}(...)"
            )
            value = None
        payload = _guest.encode(value)
        finish_work(names)
    except BaseException as error:
        finish(FAILED, _guest.encode(fault_of(error)))
    finish(DONE, payload)
