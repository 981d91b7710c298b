"""Edits to MATLAB source that nest, compose and keep every line's number."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tree_sitter import Node

from pyport.source.matlab.syntax import MatlabSyntax, get_text

# A keyword that an expression can follow without a space, as in `case{'a'}`.
_KEYWORD = re.compile(rb"\b(?:case|switch|if|elseif|while)\Z")


@dataclass(frozen=True)
class Edit:
    """Surrounds a byte range, and replaces it unless `replacement` is None. On one range, earlier edits are outer."""

    start: int
    end: int
    prefix: str = ""
    suffix: str = ""
    replacement: str | None = None
    is_statement: bool = False  # outside any edit of an expression with the same range
    guard: tuple[Node, str] | None = None  # its statement, and a condition under which that needs no edit


@dataclass(frozen=True)
class PassContext:
    """One file, as the rewriting passes see it."""

    syntax: MatlabSyntax
    file_name: str
    user_function_names: frozenset[str]  # of the files in the search directories
    has_unicode_data: bool = False  # in any file of the program
    method_names: frozenset[str] = frozenset()  # of the program's classes
    uses_function_text: bool = False  # whether any file of the program names func2str
    is_main_script: bool = False

    def is_library_function(self, name: str, node: Node) -> bool:
        """Whether `name`, used at `node`, is neither a variable nor a function of the user's."""
        return not (
            name in self.user_function_names
            or (self.syntax.is_variable(name, node) and not self.syntax.precedes_assignment(name, node))
            or name in self.syntax.function_names
        )


def wrap_node(node: Node, prefix: str, suffix: str = ")") -> Edit:
    return Edit(node.start_byte, node.end_byte, prefix, suffix)


def replace_node(node: Node, code: str) -> Edit:
    return Edit(node.start_byte, node.end_byte, replacement=code + " ...\n" * get_text(node).count("\n"))


def replace_range(start: int, end: int, code: str) -> Edit:
    return Edit(start, end, replacement=code)


def wrap_statement(syntax: MatlabSyntax, statement: Node, before: str = "", after: str = "") -> Edit:
    """Run the statements `before` and `after` around a statement, on its lines, and keep its display."""
    terminator = ";" if syntax.is_terminated(statement) else ","
    prefix, suffix = before and f"{before}; ", after and f"{terminator} {after};"
    return Edit(statement.start_byte, statement.end_byte, prefix, suffix, is_statement=True)


def apply_edits(source: bytes, edits: Iterable[Edit], start: int, end: int) -> str:
    """The range of `source` with the edits that lie in it. A replacement supersedes the edits strictly inside it."""
    pieces: list[bytes] = []
    open_edits: list[Edit] = []
    offset = start

    def close_edits_until(limit: int) -> None:
        nonlocal offset
        while open_edits and open_edits[-1].end <= limit:
            edit = open_edits.pop()
            pieces.extend((source[offset : edit.end], edit.suffix.encode()))
            offset = max(offset, edit.end)

    for edit in sorted(edits, key=lambda e: (e.start, -e.end, not e.is_statement, e.replacement is not None)):
        if edit.start < offset or edit.end > end:
            continue
        close_edits_until(edit.start)
        separator = b" " if _KEYWORD.search(source, max(offset, edit.start - 7), edit.start) else b""
        pieces += [source[offset : edit.start], separator, edit.prefix.encode(), (edit.replacement or "").encode()]
        offset = edit.start if edit.replacement is None else edit.end
        open_edits.append(edit)
    close_edits_until(end)
    return b"".join([*pieces, source[offset:end]]).decode()
