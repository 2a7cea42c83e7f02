"""What a script cannot reach, and what to use instead."""

import sys

import _importer

FILES = "there is no file system: read and write files with a tool, and keep text in io.StringIO"
NETWORK = "there is no network: call the tool that gives this data, or one that fetches a URL"
PROGRAMS = "a script cannot start programs: call a tool that runs commands, if there is one"

INSTEAD = {
    name: hint
    for names, hint in [
        ("requests httpx aiohttp urllib3 urllib.request urllib.error http.client http.server socket ssl", NETWORK),
        ("smtplib imaplib poplib ftplib webbrowser selectors select socketserver xmlrpc", NETWORK),
        ("tempfile fileinput filecmp shelve dbm mmap tarfile", FILES),
        ("subprocess ctypes signal platform", PROGRAMS),
        ("sqlite3", "there is no database here: query one with a tool, or use lists and dicts"),
        ("multiprocessing concurrent.futures.process", "overlap calls with parallel(fn, items) or asyncio.gather"),
        ("numpy pandas scipy polars", "use lists and dicts, with statistics, math, collections and csv"),
        ("pytz dateutil pendulum arrow", "use datetime and zoneinfo"),
        ("bs4 lxml", "use html.parser or xml.etree.ElementTree"),
        ("pydantic attr attrs", "use dataclasses"),
    ]
    for name in names.split()
}


def exists(module: str) -> bool:
    return module in _importer.modules or module in sys.modules or module in sys.builtin_module_names


def instead_of(module: str) -> str:
    default = (
        "only Python's standard library is here, without files or network; tools are at tools.NAME, with no import"
    )
    return INSTEAD.get(module) or INSTEAD.get(module.partition(".")[0], default)
