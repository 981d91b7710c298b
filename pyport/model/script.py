"""A source file's text, and how its path and lines appear in messages."""

import re
from dataclasses import dataclass
from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).resolve().parents[1]
MATLAB_SUFFIXES = (".m", ".mlx")
PYTHON_SUFFIXES = (".py", ".ipynb")
# Globals that a compiled port shares with the process that runs it.
MAIN_LOCALS_NAME = "__main_locals__"
DISPLAY_RESULT_NAME = "__display_result__"

_BLOCK_COMMENT = re.compile(r"^[ \t]*[%#]\{[ \t]*$.*?^[ \t]*[%#]\}[ \t]*$", re.MULTILINE | re.DOTALL)
_FIRST_CODE = re.compile(r"^[ \t]*([^%#\s].*)", re.MULTILINE)


@dataclass(frozen=True)
class Script:
    path: Path
    text: str
    cell_starts: tuple[tuple[int, int], ...] = ()  # for a notebook, each code cell's first line and its number

    @property
    def is_matlab(self) -> bool:
        return self.path.suffix.lower() in MATLAB_SUFFIXES

    def format_location(self, line: int) -> str:
        for first_line, number in reversed(self.cell_starts):
            if line >= first_line:
                return f"{format_path(self.path)}, cell {number}, line {line - first_line + 1}"
        return f"{format_path(self.path)}:{line}"

    def quote_line(self, line: int) -> str:
        """`file:line`, with the code of that line below it."""
        lines = self.text.split("\n")
        code = lines[line - 1].strip()[:200] if 0 < line <= len(lines) else ""
        return self.format_location(line) + (f"\n    {code}" if code else "")


def format_path(path: Path) -> str:
    """A path as the user would type it in the working directory, or a bundled example's from the package."""
    base_directory = PACKAGE_DIRECTORY.parent if path.is_relative_to(PACKAGE_DIRECTORY) else Path.cwd()
    try:
        return str(path.relative_to(base_directory))
    except ValueError:
        return str(path)


def is_function_code(text: str) -> bool:
    """Whether MATLAB code starts with `function` or `classdef`, and so is no script."""
    code = _FIRST_CODE.search(_BLOCK_COMMENT.sub("", text.lstrip("\ufeff")))
    return bool(code and re.match(r"(?:function|classdef)\b", code[1]))
