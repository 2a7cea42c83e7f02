"""The module that `c/calls.c` defines."""

from collections.abc import Callable
from typing import Any, NoReturn

archive: memoryview

class Path:
    """A host path. Calling it stops the current fiber until the host answers."""

    def __init__(self, root: str, /) -> None: ...
    def __getattr__(self, name: str) -> Path: ...
    def __call__(self, *args: object, **named: object) -> Any: ...

class Fiber:
    """Queues a call of `function`, which must not raise. Fibers take turns: one runs until it blocks or ends."""

    line: int
    """The line of the script to report while none of its own frames is on this fiber."""
    sleeping: bool
    def __init__(self, function: Callable[[], object], /) -> None: ...
    def wake(self) -> None:
        """Makes `block` return. It does nothing to a fiber that waits for a call."""
    def interrupt(self, error: BaseException, /) -> None:
        """Raises `error` where the fiber waits. The outcome of a call that it waits for is dropped."""

def configure(
    script_name: str,
    handle: Callable[[list[Any]], object],
    blob_type: type,
    to_plain: Callable[[Any], object],
    tool_error: Callable[[dict[str, Any], int], BaseException],
    dot_access: Callable[[], bool],
    /,
) -> None: ...
def begin(seed: int, time_ms: int, /) -> None: ...
def encode(value: object, wrappers: int = 0, /) -> bytes:
    """`wrappers` is the number of outer levels that do not count towards the limit on nesting."""

def decode(message: bytes, /) -> Any: ...
def emit(message: list[object], /) -> None: ...
def reply(payload: bytes, state: int = ..., /) -> NoReturn:
    """Ends the guest's work with this reply, or with a step in this `state`."""

def block() -> None: ...
def drain() -> None:
    """Blocks until no other fiber can go on, and no call but a sleep is unsettled."""

def current() -> Fiber: ...
def line() -> int: ...
def searched() -> dict[Any, Any] | None:
    """The dict that last lacked a key that the script asked for."""
