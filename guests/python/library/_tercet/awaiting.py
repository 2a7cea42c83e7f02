"""Calls that are awaited or overlapped.

A call always stops its own fiber until the host answers, so `await` has little to do: it drives a coroutine, and gives
any other value as it is. Overlap comes from having several fibers.
"""

from collections.abc import Callable, Generator, Iterable
from functools import partial
from types import CoroutineType, GeneratorType
from typing import Any

import _guest

from . import output
from .fibers import Signal, sleep, spawn

MAX_BRANCHES = 1024
ITERABLE_COROUTINE = 0x100


def is_awaitable(value: object) -> bool:
    if isinstance(value, GeneratorType):
        return bool(value.gi_code.co_flags & ITERABLE_COROUTINE)
    return hasattr(type(value), "__await__")


def wait(value: Any) -> Any:
    """`await value`, in any kind of function."""
    if not is_awaitable(value):
        return value
    advance = (
        partial(value.send, None) if isinstance(value, CoroutineType | GeneratorType) else value.__await__().__next__
    )
    try:
        while True:
            advance()
            sleep(0)
    except StopIteration as stop:
        return stop.value


class Ready:
    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value

    def __await__(self) -> Generator[None, None, object]:
        return self.value
        yield


def awaitable(value: object) -> object:
    return value if is_awaitable(value) else Ready(value)


class Deferred:
    """A call that is made when it is awaited, as a coroutine's is."""

    unmade: dict["Deferred", None] = {}

    def __init__(self, function: Callable[..., object], /, *args: object, **named: object) -> None:
        if isinstance(function, _guest.Path):
            args, named = output.copy_of(args), output.copy_of(named)
        self.call = partial(function, *args, **named)
        self.line = _guest.line()
        self.unmade[self] = None

    def make(self) -> object:
        if self.unmade.pop(self, True):
            raise RuntimeError(f"{self!r} has been awaited already: keep its result")
        return wait(self.call())

    def close(self) -> None:
        self.unmade.pop(self, None)

    def __await__(self) -> Generator[None, None, object]:
        return self.make()
        yield

    def __repr__(self) -> str:
        return f"<call of {getattr(self.call.func, '__qualname__', self.call.func)}>"


def defer(function: Any, makes_calls: bool = False) -> Any:
    """Stands for the callee where a call's value goes on to be awaited, as in `asyncio.gather(tools.a())`."""
    return partial(Deferred, function) if makes_calls or isinstance(function, _guest.Path) else function


def warn_never_awaited(call: "CoroutineType[Any, Any, Any] | Deferred") -> None:
    name, line = (repr(call), call.line) if isinstance(call, Deferred) else (f"{call.__qualname__}()", _guest.line())
    output.warn("never_awaited", f"{name} was never awaited, so it did not run", line, "put await before it")


def call_or_wait(item: Any) -> object:
    return item() if callable(item) else item


def parallel(function: Any, items: Iterable[Any] | None = None, /, *more: Iterable[Any]) -> list[Any]:
    """`list(map(function, items))`, with the calls overlapped.

    After a failure the branches under way finish, no new one starts, and the first error in order is raised.
    """
    if items is None:
        if callable(function) or not output.repair("parallel_list"):
            raise TypeError("parallel() takes a function and the items to give it")
        return parallel(call_or_wait, function)
    jobs: list[tuple[Any, ...]] = list(zip(items, *more, strict=True))
    results: list[Any] = [None] * len(jobs)
    errors: dict[int, BaseException] = {}
    queue = enumerate(jobs)
    running = min(len(jobs), MAX_BRANCHES)
    finished = Signal()

    def branch() -> None:
        nonlocal running
        for index, arguments in queue:
            if errors:
                break
            try:
                result = function(*arguments)
                results[index] = wait(result) if hasattr(type(result), "__await__") else result
            except BaseException as error:
                errors[index] = error
        running -= 1
        if running == 0:
            finished.wake_all()

    for _ in range(running):
        spawn(branch)
    try:
        finished.wait(lambda: running == 0)
    except BaseException as error:
        errors[-1] = error
    if errors:
        raise errors[min(errors)]
    return results
