"""Runs once, in the build. Whatever is imported here is in every run's memory, and costs a script no time to import."""

import builtins
import functools
import gc
import sys
import warnings
from typing import Any

import _guest

from . import awaiting, fibers, output, run, threads, values
from .prepare import SCRIPT_NAME, prepare

PRELOADED = ["asyncio", "collections", "datetime", "itertools", "json", "math", "re", "time", "typing"]
PREPARE = 0


def handle(message: list[Any]) -> None:
    if message[0] == PREPARE:
        _guest.reply(_guest.encode(prepare(message[1], message[2])))
    run.start(*message[1:])


builtins.__dict__.update(
    Blob=values.Blob,
    ToolError=values.ToolError,
    audio=functools.partial(output.show, "audio"),
    exit=sys.exit,
    image=functools.partial(output.show, "image"),
    load=output.load,
    parallel=awaiting.parallel,
    quit=sys.exit,
    store=output.store,
    text=output.text,
    # What `prepare` writes into a script.
    __awaitable__=awaiting.awaitable,
    __defer__=awaiting.defer,
    __return__=run.Return,
    __wait__=awaiting.wait,
)
sys.stdout = sys.stderr = sys.__stdout__ = sys.__stderr__ = output.stdout  # type: ignore[misc, assignment]
sys.argv, sys.path = [SCRIPT_NAME], []
sys.executable = sys.prefix = sys.exec_prefix = sys.base_prefix = sys.base_exec_prefix = sys.platlibdir = ""
sys.modules["_thread"] = threads
warnings.simplefilter("ignore")
warnings._warn_unawaited_coroutine = awaiting.warn_never_awaited  # type: ignore[attr-defined]
for name in PRELOADED:
    __import__(name)
sys.modules["time"].sleep = fibers.sleep  # type: ignore[attr-defined]
_guest.configure(SCRIPT_NAME, handle, values.Blob, values.to_plain, values.tool_error, output.allows_dot_access)

# CPython specialises code that has run a few times.
for _ in range(20):
    prepare('rows = tools.a.b(c=[1], d={"e": 2})\n[row["f"] for row in rows]', [])

# The collector would otherwise write to every object here, and a waiting run keeps each page that it has changed.
gc.collect()
gc.freeze()
