"""Stands in for `_thread`, so that `threading`, `queue` and `concurrent.futures` run on fibers."""

from collections.abc import Callable
from typing import Any

import _guest

from .fibers import Signal, spawn

error = RuntimeError
TIMEOUT_MAX = 2.0**31
MAIN = 1

# Tasks and the branches of `parallel` belong to the main thread, as they would in an event loop.
idents: dict[_guest.Fiber, int] = {}
unjoined: list["_ThreadHandle"] = []


class LockType:
    def __init__(self) -> None:
        self._held = False
        self._released = Signal()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self._held and not (
            blocking and self._released.wait(lambda: not self._held, None if timeout < 0 else timeout)
        ):
            return False
        self._held = True
        return True

    def release(self) -> None:
        if not self._held:
            raise RuntimeError("release unlocked lock")
        self._held = False
        self._released.wake_first()

    def locked(self) -> bool:
        return self._held

    __enter__ = acquire

    def __exit__(self, *error: object) -> None:
        self.release()


allocate_lock = LockType


class _local:
    """Each thread has its own `__dict__`, which is put in place when that thread looks."""

    __slots__ = ("__dict__", "__weakref__", "_local__state")

    def __new__(cls, /, *args: object, **named: object) -> "_local":
        self = object.__new__(cls)
        object.__setattr__(self, "_local__state", ({get_ident(): {}}, args, named))
        return self

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(with_own_dict(self), name)

    def __setattr__(self, name: str, value: object) -> None:
        object.__setattr__(with_own_dict(self), name, value)

    def __delattr__(self, name: str) -> None:
        object.__delattr__(with_own_dict(self), name)


def with_own_dict(local: _local) -> _local:
    dicts, args, named = object.__getattribute__(local, "_local__state")
    is_new = get_ident() not in dicts
    object.__setattr__(local, "__dict__", dicts.setdefault(get_ident(), {}))
    if is_new:
        type(local).__init__(local, *args, **named)
    return local


class _ThreadHandle:
    def __init__(self, ident: int = 0) -> None:
        self.ident = ident
        self._done = False
        self._ended = Signal()

    def is_done(self) -> bool:
        return self._done

    def _set_done(self) -> None:
        self._done = True
        self._ended.wake_all()

    def join(self, timeout: float | None = None) -> None:
        self._ended.wait(self.is_done, timeout)


_make_thread_handle = _ThreadHandle


def start_joinable_thread(function: Callable[[], object], handle: _ThreadHandle, daemon: bool) -> _ThreadHandle:
    def run() -> None:
        try:
            function()
        finally:
            handle._set_done()

    handle.ident = idents[spawn(run)] = MAIN + 1 + len(idents)
    if not daemon:
        unjoined.append(handle)
    return handle


def _shutdown() -> None:
    for handle in unjoined:
        handle.join()


def get_ident() -> int:
    return idents.get(_guest.current(), MAIN)


def _get_main_thread_ident() -> int:
    return MAIN


def daemon_threads_allowed() -> bool:
    return True


def _is_main_interpreter() -> bool:
    return True


def stack_size(size: int = 0) -> int:
    return 0
