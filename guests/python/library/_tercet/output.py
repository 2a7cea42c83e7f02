"""Everything that a script emits: text, media, the store, warnings and repairs."""

import io
import json
from typing import Any

import _guest

TEXT, SHOW, STORE, DELETE, WARNING, REPAIR = range(6)

repairs_off: list[str] = []
recorded: set[tuple[str, int]] = set()
stored: dict[str, Any] = {}


def repair(name: str) -> bool:
    """Whether a repair is on. If it is, it is recorded."""
    if name in repairs_off or "*" in repairs_off:
        return False
    line = _guest.line()
    if (name, line) not in recorded:
        recorded.add((name, line))
        _guest.emit([REPAIR, name, line])
    return True


def allows_dot_access() -> bool:
    return repair("dict_attribute")


def warn(code: str, message: str, line: int, hint: str) -> None:
    _guest.emit([WARNING, {"code": code, "message": message, "hint": hint} | ({"line": line} if line else {})])


class Stdout(io.TextIOBase):
    """Emits a block each time the text ends a line, so one `print` is one block."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.parts: list[str] = []

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if text:
            self.parts.append(text)
        if text.endswith("\n"):
            self.end_block()
        return len(text)

    def end_block(self) -> None:
        if self.parts:
            block = "".join(self.parts).removesuffix("\n")
            self.parts.clear()
            _guest.emit([TEXT, block])


stdout = Stdout()


def copy_of(value: object) -> Any:
    return _guest.decode(_guest.encode(value))


def as_text(value: object) -> str:
    plain = copy_of(value)
    if isinstance(plain, str):
        return plain
    if plain is not None and not isinstance(plain, int | float | list | dict):
        return repr(plain)
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":"), default=repr)


def text(*values: object) -> None:
    block = " ".join(map(as_text, values))
    stdout.end_block()
    _guest.emit([TEXT, block])


def show(kind: str, value: object) -> None:
    stdout.end_block()
    _guest.emit([SHOW, kind, value, _guest.line()])


def store(key: str, value: object = None) -> None:
    if not isinstance(key, str):
        raise TypeError(f"the key of store() must be a string, not {type(key).__name__}")
    if value is None:
        stored.pop(key, None)
        _guest.emit([DELETE, key])
    else:
        stored[key] = copy_of(value)
        _guest.emit([STORE, key, stored[key]])


def load(key: str, default: object = None) -> Any:
    return copy_of(stored[key]) if key in stored else default
