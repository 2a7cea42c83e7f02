"""The one event loop, which is always running."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from _tercet.awaiting import Deferred, wait
from _tercet.fibers import Timer

from .futures import Future, call_reporting
from .tasks import Task, create_task

__all__ = ("AbstractEventLoop", "get_event_loop", "get_running_loop", "new_event_loop", "run", "set_event_loop")

TimerHandle = Timer


class AbstractEventLoop:
    create_future = Future
    create_task = staticmethod(create_task)
    run_until_complete = staticmethod(wait)
    time = staticmethod(time.monotonic)

    def call_later(self, delay: float, callback: Callable[..., object], *args: object, context: object = None) -> Timer:
        return Timer(delay, partial(call_reporting, callback, *args))

    def call_at(self, when: float, callback: Callable[..., object], *args: object, context: object = None) -> Timer:
        return self.call_later(when - time.monotonic(), callback, *args)

    def call_soon(self, callback: Callable[..., object], *args: object, context: object = None) -> Timer:
        return self.call_later(0, callback, *args)

    call_soon_threadsafe = call_soon

    def run_in_executor(self, executor: Any, function: Callable[..., object], *args: object) -> Task:
        return Task(
            Deferred(function, *args) if executor is None else Deferred(executor.submit(function, *args).result)
        )

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        raise context["exception"]

    def is_running(self) -> bool:
        """False, so that a script that asks goes on to `run_until_complete`."""
        return False

    def is_closed(self) -> bool:
        return False

    def close(self) -> None:
        pass


loop = AbstractEventLoop()


def get_running_loop() -> AbstractEventLoop:
    return loop


get_event_loop = new_event_loop = get_running_loop


def set_event_loop(loop: object) -> None:
    pass


def run(main: object, *, debug: object = None) -> Any:
    return wait(main)
