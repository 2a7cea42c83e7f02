"""Imports from the archive that is linked into the guest. It runs before any other module can be imported.

An entry is a length in four bytes, then that much zlib data. The last four bytes give the place of the index: for each
module its place and whether it is a package, and the place of the table of time zones.
"""

import marshal
import sys
import zlib
from _frozen_importlib import ModuleSpec

from _guest import archive


def read(place: int) -> bytes:
    start = place + 4
    return zlib.decompress(archive[start : start + int.from_bytes(archive[place:start])])


modules: dict[str, tuple[int, bool]]
zones_place: int
modules, zones_place = marshal.loads(read(int.from_bytes(archive[-4:])))


class ArchiveImporter:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=modules[name][1]) if name in modules else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: object) -> None:
        names = vars(module)
        exec(marshal.loads(read(modules[names["__spec__"].name][0])), names)


sys.meta_path.append(ArchiveImporter())
