"""Select the originals to copy when a run needs more than one path."""

import contextlib
import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyport.model import limits
from pyport.model.script import MATLAB_SUFFIXES, PYTHON_SUFFIXES

TEMPORARY_PREFIX = "pyport-run-"  # of pyport's own directories, which can lie inside the project
_TOOL_DIRECTORY_NAMES = frozenset({".git", ".hg", ".svn", ".tox", "__pycache__", "node_modules"})
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
_SMALL_FILE_BYTES = 10**6


def iterate_entries(directory: Path) -> Iterator[Path]:
    with contextlib.suppress(OSError), os.scandir(directory) as entries:
        yield from (directory / entry.name for entry in entries if not entry.name.startswith(TEMPORARY_PREFIX))


def iterate_tree(directory: Path, skips_tools: bool = False) -> Iterator[Path]:
    """The entries below `directory`, nearest first. `skips_tools` omits repositories' data and environments."""
    directories = [directory]
    for current in directories:
        for path in iterate_entries(current):
            yield path
            if path.is_dir() and not _is_cycle(path) and not (skips_tools and _is_tool_directory(path)):
                directories.append(path)


def _is_cycle(directory: Path) -> bool:
    if not directory.is_symlink():
        return False
    return any(parent.resolve().is_relative_to(directory.resolve()) for parent in directory.parents)


def _is_tool_directory(directory: Path) -> bool:
    return directory.name in _TOOL_DIRECTORY_NAMES or any((directory / name).exists() for name in _ENVIRONMENT_MARKERS)


def iterate_matches(directory: Path, pattern: str) -> Iterator[Path]:
    matches = glob.iglob(pattern, root_dir=directory, recursive=True, include_hidden=True)  # noqa: PTH207
    return (directory / match for match in matches if TEMPORARY_PREFIX not in match)


def iterate_small_data(directory: Path) -> Iterator[Path]:
    """The small files in `directory` that are not code."""
    with contextlib.suppress(OSError), os.scandir(directory) as entries:
        for entry in entries:
            is_code = entry.name.lower().endswith((*MATLAB_SUFFIXES, *PYTHON_SUFFIXES))
            if not is_code and entry.is_file() and entry.stat().st_size <= _SMALL_FILE_BYTES:
                yield directory / entry.name


def take_paths(paths: Iterable[Path], max_count: int, max_bytes: int) -> tuple[list[Path], bool]:
    """The leading `paths` that stay within both limits, and whether those are all."""
    taken: list[Path] = []
    byte_count = 0
    for path in paths:
        with contextlib.suppress(OSError):
            byte_count += path.stat().st_size
        if len(taken) >= max_count or byte_count > max_bytes:
            return taken, False
        taken.append(path)
    return taken, True


def take_all_paths(paths: Iterable[Path]) -> list[Path] | None:
    """`paths` as a list, or None if they are more than pyport copies for a run."""
    taken, is_complete = take_paths(paths, limits.COPY_ENTRY_COUNT, limits.COPY_BYTES)
    return taken if is_complete else None
