from .events import AbstractEventLoop, get_running_loop


class _LoopBoundMixin:
    def _get_loop(self) -> AbstractEventLoop:
        return get_running_loop()
