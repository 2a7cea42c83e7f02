"""Time zones come from the guest's archive, since there is no folder to search."""

import io
import marshal
from zoneinfo import _common

import _importer

TZPATH = ()
places: dict[str, int] = marshal.loads(_importer.read(_importer.zones_place))


class InvalidTZPathWarning(RuntimeWarning):
    pass


def reset_tzpath(to: object = None) -> None:
    if to:
        raise ValueError("time zones are built in, and have no search path")


def find_tzfile(key: str) -> None:
    return None


def available_timezones() -> set[str]:
    return set(places)


def load_tzdata(key: str) -> io.BytesIO:
    if key not in places:
        raise _common.ZoneInfoNotFoundError(f"No time zone found with key {key}")
    return io.BytesIO(_importer.read(places[key]))


_common.load_tzdata = load_tzdata
