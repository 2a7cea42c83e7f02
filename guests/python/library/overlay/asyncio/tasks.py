from asyncio.exceptions import CancelledError
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Iterator
from contextvars import Context
from itertools import count
from types import CoroutineType
from typing import Any

import _guest
from _tercet import awaiting, fibers, output
from _tercet.awaiting import Deferred

from .futures import Future, awaited, unseen, warn_unhandled

__all__ = (
    "ALL_COMPLETED",
    "FIRST_COMPLETED",
    "FIRST_EXCEPTION",
    "Task",
    "all_tasks",
    "as_completed",
    "create_task",
    "current_task",
    "ensure_future",
    "gather",
    "iscoroutine",
    "iscoroutinefunction",
    "shield",
    "sleep",
    "to_thread",
    "wait",
    "wait_for",
)

ALL_COMPLETED, FIRST_COMPLETED, FIRST_EXCEPTION = "ALL_COMPLETED", "FIRST_COMPLETED", "FIRST_EXCEPTION"

running: dict[_guest.Fiber, "Task"] = {}
numbers = count(1)


class Task(Future):
    _cancels = 0
    _started = False
    _early_cancel: CancelledError | None = None

    def __init__(self, work: Any, *, loop: object = None, name: object = None, context: Context | None = None) -> None:
        """`work` is anything to await, or the fiber that the task is to stand for."""
        super().__init__()
        self._work = work
        self._name = next(numbers) if name is None else str(name)
        self._started = isinstance(work, _guest.Fiber)
        self._fiber = work if self._started else fibers.spawn(self._run, context)
        if isinstance(work, Deferred):
            self._fiber.line = work.line
        running[self._fiber] = self

    def _run(self) -> None:
        self._started = True
        result, failure = None, None
        try:
            if self._early_cancel is not None:
                if isinstance(self._work, CoroutineType | Deferred):
                    self._work.close()
                raise self._early_cancel
            result = self._work.make() if type(self._work) is Deferred else awaiting.wait(self._work)
        except BaseException as error:
            failure = error
        del running[self._fiber]
        self._end(result, failure)

    def cancel(self, msg: object = None) -> bool:
        if self._done:
            return False
        self._cancels += 1
        error = CancelledError() if msg is None else CancelledError(msg)
        if not self._started:
            self._early_cancel = error
        elif self._fiber not in awaited or not awaited[self._fiber].cancel(msg):
            self._fiber.interrupt(error)
        return True

    def cancelling(self) -> int:
        return self._cancels

    def uncancel(self) -> int:
        self._cancels = max(0, self._cancels - 1)
        return self._cancels

    def get_name(self) -> str:
        return self._name if isinstance(self._name, str) else f"Task-{self._name}"

    def set_name(self, name: object) -> None:
        self._name = str(name)

    def get_coro(self) -> Any:
        return self._work


def create_task(work: object, *, name: object = None, context: Context | None = None) -> Task:
    return Task(work, name=name, context=context)


def ensure_future(work: object, *, loop: object = None) -> Future:
    return work if isinstance(work, Future) else Task(work)


def current_task(loop: object = None) -> Task:
    fiber = _guest.current()
    return running.get(fiber) or Task(fiber)


def all_tasks(loop: object = None) -> set[Task]:
    return set(running.values())


def warn_of_lost_tasks() -> None:
    for future in list(unseen):
        warn_unhandled(future._error)  # type: ignore[arg-type]
    for fiber in running:
        if fiber.sleeping:
            output.warn("unfinished_task", "the script ended while a task was asleep", fiber.line, "await the task")


class Gathering(Future):
    _cancel_asked = False

    def __init__(self, works: Iterable[object], return_exceptions: bool) -> None:
        super().__init__()
        self._children = [ensure_future(work) for work in works]
        self._left = len(self._children)
        self._return_exceptions = return_exceptions
        if not self._children:
            self.set_result([])
        for child in self._children:
            child._listen(self._child_ended)

    def _child_ended(self, child: Future) -> None:
        self._left -= 1
        if self._done:
            return
        unseen.pop(child, None)
        if child._error is not None and not self._return_exceptions:
            self._end(None, child._error)
        elif self._left == 0 and self._cancel_asked:
            super().cancel()
        elif self._left == 0:
            self.set_result([each._result if each._error is None else each._error for each in self._children])

    def cancel(self, msg: object = None) -> bool:
        if self._done:
            return False
        self._cancel_asked = True
        return any([child.cancel(msg) for child in self._children])


def gather(*works: Any, return_exceptions: bool = False) -> Future:
    if len(works) == 1 and isinstance(works[0], list | Iterator) and not awaiting.is_awaitable(works[0]):
        items = list(works[0])
        # Otherwise the list is the result of a call that has been made already.
        is_unpacked = all(map(awaiting.is_awaitable, items)) and output.repair("gather_list")
        works = tuple(items) if is_unpacked else (items,)
    return Gathering(works, return_exceptions)


async def wait(
    works: Iterable[object], *, timeout: float | None = None, return_when: str = ALL_COMPLETED
) -> tuple[set[Future], set[Future]]:
    pending = {ensure_future(work) for work in works}
    done: set[Future] = set()
    enough = not pending
    changed = fibers.Signal()

    def note(future: Future) -> None:
        nonlocal enough
        done.add(future)
        failed = future._error is not None and not future.cancelled()
        if len(done) == len(pending) or return_when == FIRST_COMPLETED or (return_when == FIRST_EXCEPTION and failed):
            enough = True
            changed.wake_all()

    for future in pending:
        future._listen(note)
    changed.wait(lambda: enough, timeout)
    return set(done), pending - done


async def wait_for(work: Any, timeout: float | None) -> Any:
    from asyncio import timeouts

    async with timeouts.timeout(timeout):
        return awaiting.wait(work)


class as_completed:
    def __init__(self, works: Iterable[object], *, timeout: float | None = None) -> None:
        futures = dict.fromkeys(map(ensure_future, works))
        self._left = self._count = len(futures)
        self._done: deque[Future] = deque()
        self._changed = fibers.Signal()
        self._timer = None if timeout is None else fibers.Timer(timeout, self._changed.wake_all)
        for future in futures:
            future._listen(self._note)

    def _note(self, future: Future) -> None:
        self._done.append(future)
        self._left -= 1
        if self._left == 0 and self._timer is not None:
            self._timer.cancel()
        self._changed.wake_all()

    def _next(self) -> Future:
        self._changed.wait(lambda: self._done or (self._timer is not None and self._timer.fired))
        if not self._done:
            raise TimeoutError
        return self._done.popleft()

    async def _next_result(self) -> Any:
        return self._next().result()

    def __iter__(self) -> Iterator[Coroutine[Any, Any, Any]]:
        return (self._next_result() for _ in range(self._count))

    async def __aiter__(self) -> AsyncIterator[Future]:
        for _ in range(self._count):
            yield self._next()


def shield(work: object) -> Future:
    outer = Future()

    def pass_on(inner: Future) -> None:
        if not outer.done():
            unseen.pop(inner, None)
            outer._end(inner._result, inner._error)

    ensure_future(work)._listen(pass_on)
    return outer


async def sleep(delay: float, result: object = None) -> Any:
    fibers.sleep(delay)
    return result


async def to_thread(function: Callable[..., object], /, *args: object, **named: object) -> Any:
    return function(*args, **named)


def iscoroutine(value: object) -> bool:
    return isinstance(value, Coroutine | Deferred)


def iscoroutinefunction(function: object) -> bool:
    import inspect

    return inspect.iscoroutinefunction(function)
