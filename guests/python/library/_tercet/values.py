"""What crosses the ABI. `c/encode.c` sends the plain types itself, and asks `to_plain` about the rest."""

import datetime
import enum
import json
import sys
from collections.abc import Iterable, Mapping, Set
from typing import Any

import _guest

from . import awaiting, output


class Blob:
    """A handle on bytes that the host keeps."""

    __slots__ = ("id", "mediaType", "size")
    __module__ = "builtins"

    def __init__(self, id: str, media_type: str, size: int) -> None:
        self.id, self.mediaType, self.size = id, media_type, size

    def _fields(self) -> tuple[str, str, int]:
        return self.id, self.mediaType, self.size

    def __getitem__(self, key: str) -> Any:
        if key not in self.__slots__:
            raise KeyError(key)
        return getattr(self, key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blob) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"[blob {self.id} {self.mediaType} {self.size} bytes]"


class ToolError(Exception):
    """A failed call. Each of its `fields` is also an attribute: `code`, `message`, `hint`, and the tool's own."""

    __module__ = "builtins"
    code = "runtime"
    hint: str | None = None

    def __init__(self, message: object = "", /, **fields: Any) -> None:
        super().__init__(message)
        self.message = str(message)
        self.fields = {"code": self.code, "message": self.message, **fields}
        vars(self).update({key: value for key, value in fields.items() if key != "fields"})


def tool_error(fields: dict[str, Any], line: int) -> ToolError:
    error = ToolError(fields["message"], **fields)
    vars(error)["__line__"] = line
    return error


def is_a(value: object, module: str, name: str) -> bool:
    """`isinstance`, for a class whose module may not have been imported."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def plain_key(key: object) -> str:
    if isinstance(key, str):
        return key
    plain = key if key is None or isinstance(key, int | float | tuple | bytes) else to_plain(key)
    if (plain is None or isinstance(plain, str | int | float)) and output.repair("key_as_string"):
        return plain if isinstance(plain, str) else json.dumps(plain)
    raise TypeError(f"a key that leaves the script must be a string, not {key!r}")


def plain_map(mapping: Mapping[Any, Any]) -> dict[str, Any]:
    plain = {plain_key(key): value for key, value in mapping.items()}
    if len(plain) < len(mapping):
        raise ValueError("two keys of a dict are the same as strings, so it cannot leave the script")
    return plain


def plain_set(items: Set[Any]) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return list(items)


def to_plain(value: Any) -> object:
    """A value that is one step nearer to those of the ABI."""
    if isinstance(value, Mapping):
        return plain_map(value)
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, bytearray | memoryview):
        return bytes(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if is_a(value, "decimal", "Decimal") or is_a(value, "fractions", "Fraction"):
        # A number if it reads back the same, and otherwise all its digits.
        return float(value) if abs(value) < 2**53 and type(value)(repr(float(value))) == value else str(value)
    if isinstance(value, datetime.timedelta) or is_a(value, "uuid", "UUID") or is_a(value, "pathlib", "PurePath"):
        return str(value)
    if isinstance(value, ToolError):
        return value.fields
    if isinstance(value, BaseException):
        return {"code": "runtime", "message": f"{type(value).__name__}: {value}"}
    if hasattr(type(value), "__dataclass_fields__"):
        return {field.name: getattr(value, field.name) for field in sys.modules["dataclasses"].fields(value)}
    if is_a(value, "types", "SimpleNamespace"):
        return vars(value)
    if awaiting.is_awaitable(value) and output.repair("missing_await"):
        return awaiting.wait(value)
    if isinstance(value, Iterable) and not awaiting.is_awaitable(value) and output.repair("collections"):
        return plain_set(value) if isinstance(value, set | frozenset) else list(value)
    what = (
        f"{value!r}, which was never called,"
        if isinstance(value, _guest.Path)
        else f"a value of type {type(value).__name__}"
    )
    raise TypeError(f"{what} cannot leave the script: use dicts, lists, strings and numbers")
