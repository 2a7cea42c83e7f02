from asyncio.exceptions import CancelledError, InvalidStateError
from collections.abc import Callable, Generator
from functools import partial
from types import GenericAlias
from typing import Any

import _guest
from _tercet import output
from _tercet.fibers import Signal, spawn

__all__ = ("Future", "isfuture")

# The future that each fiber waits for. Cancelling a task cancels that.
awaited: dict[_guest.Fiber, "Future"] = {}
# Those whose exception nobody has asked for.
unseen: dict["Future", None] = {}


def warn_unhandled(error: BaseException) -> None:
    from _tercet.faults import fault_of

    fault = fault_of(error)
    message = f"a task failed, and nothing looked at its error: {fault['message']}"
    output.warn("unhandled_error", message, fault.get("line", 0), "await the task")


def call_reporting(callback: Callable[..., object], *args: object) -> None:
    try:
        callback(*args)
    except BaseException as error:
        warn_unhandled(error)


class Future:
    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]
    _done = False
    _result: Any = None
    _error: BaseException | None = None

    def __init__(self, *, loop: object = None) -> None:
        self._ended = Signal()
        self._callbacks: list[Callable[[Future], object]] = []
        # Ours, which do not block and so need no fiber.
        self._listeners: list[Callable[[Future], object]] = []

    def _end(self, result: object, error: BaseException | None) -> None:
        if self._done:
            raise InvalidStateError("the future is done already")
        self._done, self._result, self._error = True, result, error
        if error is not None and not self.cancelled():
            unseen[self] = None
        for callback in self._callbacks:
            spawn(partial(call_reporting, callback, self))
        for listener in self._listeners:
            listener(self)
        self._ended.wake_all()

    def _listen(self, listener: Callable[["Future"], object]) -> None:
        if self._done:
            listener(self)
        else:
            self._listeners.append(listener)

    def set_result(self, result: object) -> None:
        self._end(result, None)

    def set_exception(self, error: BaseException | type[BaseException]) -> None:
        self._end(None, error() if isinstance(error, type) else error)

    def cancel(self, msg: object = None) -> bool:
        if self._done:
            return False
        self._end(None, CancelledError() if msg is None else CancelledError(msg))
        return True

    def done(self) -> bool:
        return self._done

    def cancelled(self) -> bool:
        return isinstance(self._error, CancelledError)

    def exception(self) -> BaseException | None:
        if not self._done:
            raise InvalidStateError("the result is not ready: await it first")
        if isinstance(self._error, CancelledError):
            raise self._error
        unseen.pop(self, None)
        return self._error

    def result(self) -> Any:
        error = self.exception()
        if error is not None:
            raise error
        return self._result

    def add_done_callback(self, callback: Callable[["Future"], object], *, context: object = None) -> None:
        if self._done:
            spawn(partial(call_reporting, callback, self))
        else:
            self._callbacks.append(callback)

    def remove_done_callback(self, callback: Callable[["Future"], object]) -> int:
        count = len(self._callbacks)
        self._callbacks = [each for each in self._callbacks if each != callback]
        return count - len(self._callbacks)

    def __await__(self) -> Generator[None, None, Any]:
        fiber = _guest.current()
        awaited[fiber] = self
        try:
            self._ended.wait(self.done)
        finally:
            del awaited[fiber]
        return self.result()
        yield

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {'cancelled' if self.cancelled() else 'finished' if self._done else 'pending'}>"


def isfuture(value: object) -> bool:
    return isinstance(value, Future)
