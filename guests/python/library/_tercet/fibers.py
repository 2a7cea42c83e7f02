"""Waiting for another fiber, or for time to pass."""

from collections.abc import Callable
from contextvars import Context, copy_context
from functools import partial
from math import ceil

import _guest

TIMER_STEP_SECONDS = 1

host_sleep = _guest.Path("sleep")


def spawn(function: Callable[[], object], context: Context | None = None) -> _guest.Fiber:
    """The fiber starts with its parent's context variables, such as the precision of `decimal`."""
    return _guest.Fiber(partial((copy_context() if context is None else context.copy()).run, function))


def sleep(seconds: float) -> None:
    if seconds > 0:
        host_sleep(ceil(round(seconds * 1000, 6)))
    else:
        _guest.current().wake()
        _guest.block()


class Timer:
    """Calls `action` after some seconds, on a fiber of its own."""

    def __init__(self, seconds: float, action: Callable[[], object]) -> None:
        self.seconds, self.action = seconds, action
        self.fired = self.stopped = False
        self.fiber = spawn(self.run)

    def run(self) -> None:
        try:
            while self.seconds > 0 and not self.stopped:
                # The host cannot be told that a sleep is no longer wanted, and a run does not pause until it is over.
                sleep(min(self.seconds, TIMER_STEP_SECONDS))
                self.seconds -= TIMER_STEP_SECONDS
        except InterruptedError:
            return
        if not self.stopped:
            self.fired = True
            self.action()

    def cancel(self) -> None:
        self.stopped = True
        if self.fiber.sleeping:
            self.fiber.interrupt(InterruptedError())


class Signal:
    """The fibers that wait for one thing, in the order that they came."""

    __slots__ = ("fibers",)

    def __init__(self) -> None:
        self.fibers: dict[_guest.Fiber, None] = {}

    def wait(self, is_ready: Callable[[], object], timeout: float | None = None) -> bool:
        """Gives False if `timeout` seconds passed first."""
        if is_ready():
            return True
        fiber = _guest.current()
        timer = None if timeout is None else Timer(timeout, fiber.wake)
        self.fibers[fiber] = None
        try:
            while not is_ready():
                if timer is not None and timer.fired:
                    return False
                _guest.block()
            return True
        finally:
            del self.fibers[fiber]
            if timer is not None:
                timer.cancel()

    def wake_first(self) -> None:
        for fiber in self.fibers:
            return fiber.wake()

    def wake_all(self) -> None:
        for fiber in self.fibers:
            fiber.wake()
