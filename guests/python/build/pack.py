"""Compiles the library for `c/modules.c` and `c/abi.c` to embed: `pack.py CPYTHON_LIB TZDATA`.

It writes `importer.bin` and `archive.bin` in the current folder. `library/_importer.py` describes the archive.
"""

import marshal
import sys
import zlib
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

LIBRARY = Path(__file__).parent.parent / "library"

# What needs nothing from outside, and what that imports. A package comes with all its modules.
WANTED = """
    __future__ _collections_abc _colorize _compat_pickle _compression _markupbase _opcode_metadata _py_abc _pylong
    _strptime _weakrefset abc ast asyncio.exceptions asyncio.locks asyncio.queues
    asyncio.taskgroups asyncio.timeouts base64 bisect calendar codecs collections colorsys concurrent configparser
    contextlib contextvars copy copyreg csv dataclasses datetime decimal difflib dis email encodings enum fnmatch
    fractions functools genericpath glob graphlib gzip hashlib heapq hmac html http importlib inspect io
    ipaddress json keyword linecache locale logging mimetypes numbers opcode operator os pathlib pickle posixpath
    ntpath pprint queue quopri random re reprlib secrets shlex stat statistics string stringprep struct textwrap
    threading token tokenize tomllib traceback types typing urllib uuid warnings weakref xml zipfile zoneinfo shutil
""".split()

UNWANTED = """
    *.__main__ concurrent.futures.process encodings.big5* encodings.cp932 encodings.cp949 encodings.cp950
    encodings.euc_* encodings.gb* encodings.hz encodings.iso2022* encodings.johab encodings.shift_jis* encodings.mbcs
    encodings.oem encodings.bz2_codec http.client http.cookiejar http.server importlib._bootstrap* importlib.metadata*
    importlib.abc xml.sax* xml.dom.pulldom
    importlib.readers importlib.resources* importlib.simple json.tool logging.config logging.handlers urllib.request
    urllib.error urllib.response urllib.robotparser zoneinfo._zoneinfo
""".split()


def modules_in(folder: Path) -> Iterator[tuple[str, Path]]:
    for file in folder.rglob("*.py"):
        yield ".".join(file.relative_to(folder).with_suffix("").parts).removesuffix(".__init__"), file


def is_wanted(name: str) -> bool:
    listed = name in WANTED or name.partition(".")[0] in WANTED
    return listed and not any(fnmatch(name, pattern) for pattern in UNWANTED)


def compiled(name: str, file: Path) -> bytes:
    return marshal.dumps(compile(file.read_bytes(), f"<{name}>", "exec", optimize=2))


def main(standard: Path, tzdata: Path) -> None:
    files = {name: file for name, file in modules_in(standard) if is_wanted(name)}
    files |= {name: file for name, file in modules_in(LIBRARY) if name.startswith("_tercet")}
    files |= modules_in(LIBRARY / "overlay")

    archive = bytearray()
    places: dict[bytes, int] = {}

    def add(content: bytes) -> int:
        if content not in places:
            places[content] = len(archive)
            packed = zlib.compress(content, 9)
            archive.extend(len(packed).to_bytes(4) + packed)
        return places[content]

    zones = {
        key: add((tzdata / "zoneinfo" / key).read_bytes()) for key in sorted((tzdata / "zones").read_text().split())
    }
    modules = {name: (add(compiled(name, file)), file.stem == "__init__") for name, file in sorted(files.items())}
    index = add(marshal.dumps((modules, add(marshal.dumps(zones)))))
    Path("archive.bin").write_bytes(archive + index.to_bytes(4))
    Path("importer.bin").write_bytes(compiled("_importer", LIBRARY / "_importer.py"))


main(Path(sys.argv[1]), Path(sys.argv[2]))
