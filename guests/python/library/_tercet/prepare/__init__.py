"""The ABI's prepare: parses a script, repairs and checks it, and compiles it.

- `script`: the tree with an index of its nodes and names, and the findings so far
- `parse`: text to a tree, with the repairs that come before parsing
- `imports`, `names`: modules that are missing or unavailable, and names that nothing defines
- `sites`, `flow`, `terms`: what the host checks against the tools' schemas
- `awaits`: `await` anywhere, and calls that are to be made later
- `ending`: which value is the script's result

Every edit is made to the tree, so the lines stay those that the model wrote. The code for start is the source, and then
the bytecode in a comment.
"""

import __future__

import ast
import marshal
from binascii import b2a_base64
from typing import Any

from .awaits import defer_calls, rewrite_awaits
from .ending import RESULT, keep_result
from .flow import facts_of
from .imports import check_imports
from .names import has_unknown_annotations, repair_names, unknown_names
from .parse import parse, syntax_fault
from .script import SCRIPT_NAME, Script
from .sites import loads_of, sites_of

__all__ = ["RESULT", "SCRIPT_NAME", "prepare"]


def prepare(source: str, off: list[str]) -> dict[str, Any]:
    script = Script(off)
    prepared: dict[str, Any] = {"code": "", "lines": None, "sites": [], "names": [], "loads": []}
    try:
        script.index(parse(source, script))
        check_imports(script)
        repair_names(script)
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        if has_unknown_annotations(script):
            flags |= __future__.annotations.compiler_flag
        sites = sites_of(script)
        prepared.update(
            sites=list(sites.values()),
            names=list(dict.fromkeys(name.id for name in script.free_names())),
            loads=loads_of(script),
            flow=facts_of(script, sites) + unknown_names(script),
        )

        defer_calls(script, sites)
        rewrite_awaits(script)
        last_line = keep_result(script)
        code = compile(script.tree, SCRIPT_NAME, "exec", flags, dont_inherit=True)
        packed = b2a_base64(marshal.dumps((code, off, script.warnings, last_line)), newline=False)
        prepared["code"] = f"{source}\n#{packed.decode()}"
    except SyntaxError as error:
        script.faults.insert(0, syntax_fault(error, source))
    except (MemoryError, RecursionError):
        # These are how CPython's parser and compiler say that the source nests too deeply.
        script.faults.append({"code": "stack_overflow", "message": "the script nests too deeply to compile"})
    return prepared | {"faults": script.faults, "repairs": script.repairs}
