"""Text to a tree, with the repairs that have to come before parsing."""

import ast
import keyword
import re
from typing import Any

from .script import SCRIPT_NAME, Script

# Added to a keyword that is used as a name, so that it parses.
MARK = "__keyword__"
KEYWORD_AS_NAME = rf"(?<=\.)(?:{'|'.join(keyword.kwlist)})\b|\b(?:{'|'.join(keyword.kwlist)})(?=\s*=[^=])"
MAX_KEYWORDS = 50

FOREIGN = [
    (r"^\s*(const|let|var)\s+\w", "this is Python: assign with name = value"),
    (r"^\s*//", "a comment starts with #"),
    (r"=>", "write lambda x: ..., or a comprehension"),
    (r"&&|\|\||===|!==", "write and, or, == and !="),
    (r"\?\.|\?\?", 'write d.get("key", default)'),
    (r"^\s*[!%]", "there is no shell here, and nothing can be installed"),
]


def syntax_fault(error: SyntaxError, source: str) -> dict[str, Any]:
    fault: dict[str, Any] = {"code": "syntax", "message": error.msg}
    lines = source.split("\n")
    if error.lineno:
        fault["line"] = min(error.lineno, len(lines))
        hint = next((hint for pattern, hint in FOREIGN if re.search(pattern, lines[fault["line"] - 1])), None)
        if hint is not None:
            fault["hint"] = hint
    return fault


def tree_of(source: str) -> ast.Module:
    try:
        return ast.parse(source, SCRIPT_NAME)
    except UnicodeEncodeError as error:
        line = source.count("\n", 0, error.start) + 1
        raise SyntaxError("the script holds half of a surrogate pair", (SCRIPT_NAME, line, 0, "")) from None


def with_keywords(source: str, script: Script) -> ast.Module:
    """Parses `send(from="a")` and `tools.crm.import(...)`. Only a keyword near the parser's complaint is touched."""
    lines = source.split("\n")
    marked: list[int] = []
    while True:
        try:
            tree = tree_of("\n".join(lines))
            break
        except SyntaxError as error:
            row = (error.lineno or 0) - 1
            if not script.allows("keyword_name") or not 0 <= row < len(lines) or len(marked) == MAX_KEYWORDS:
                raise
            found = re.compile(KEYWORD_AS_NAME).search(lines[row], max(0, (error.offset or 1) - 1))
            if found is None or found.start() > (error.offset or 0):
                raise
            lines[row] = lines[row][: found.end()] + MARK + lines[row][found.end() :]
            marked.append(row + 1)
    for node in ast.walk(tree) if marked else ():
        if isinstance(node, ast.keyword) and node.arg is not None:
            node.arg = node.arg.removesuffix(MARK)
        elif isinstance(node, ast.Attribute):
            node.attr = node.attr.removesuffix(MARK)
        elif (name := getattr(node, "id", None) or getattr(node, "arg", "")).endswith(MARK):
            message = f"{name.removesuffix(MARK)} is a keyword, so it cannot be a variable"
            raise SyntaxError(message, (SCRIPT_NAME, getattr(node, "lineno", 0), 0, ""))
    for line in marked:
        script.repair("keyword_name", line)
    return tree


def parse(source: str, script: Script) -> ast.Module:
    lines = source.split("\n")
    code_rows = (row for row, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#"))
    first = next(code_rows, None)
    if first is None or not lines[first][0].isspace() or not script.repair("indented", first + 1):
        return with_keywords(source, script)
    # The whole script is indented, or only its first line. Under an `if`, strings of several lines stay as they are.
    try:
        tree = with_keywords(f"if 1:\n{source}", script)
        block = tree.body[0]
        if isinstance(block, ast.If) and not block.orelse:
            tree.body[:1] = block.body
            return ast.increment_lineno(tree, -1)
    except SyntaxError:
        pass
    indent = lines[first].removesuffix(lines[first].lstrip())
    is_whole = all(lines[row].startswith(indent) for row in code_rows)
    unindented = [line.removeprefix(indent) if is_whole or row == first else line for row, line in enumerate(lines)]
    return with_keywords("\n".join(unindented), script)
