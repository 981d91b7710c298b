"""Tell the user's Python modules from libraries."""

import functools
import inspect
import os
import site
import sysconfig
from pathlib import Path
from types import FunctionType
from typing import Any

from pyport.engines.isolation.paths import PathMap
from pyport.model.script import PACKAGE_DIRECTORY

_LIBRARY_DIRECTORIES = (sysconfig.get_path("stdlib"), *site.getsitepackages(), PACKAGE_DIRECTORY)
_LIBRARY_PREFIXES = tuple(f"{directory}{os.sep}" for directory in _LIBRARY_DIRECTORIES if directory != site.PREFIXES[0])


def is_user_file(name: object) -> bool:
    """Whether `name` is the absolute path of Python source that belongs neither to a library nor to pyport."""
    if not isinstance(name, str) or not name.endswith(".py") or "site-packages" in name:
        return False
    return os.path.isabs(name) and not name.startswith(_LIBRARY_PREFIXES)  # noqa: PTH117


def find_function(target: Any) -> FunctionType | None:
    """The Python function behind a partial, a decorator, a bound method or a callable object."""
    while isinstance(target, functools.partial):
        target = target.func
    target = inspect.unwrap(target)
    candidates = (target, getattr(target, "__func__", None), type(target).__call__)
    return next((candidate for candidate in candidates if isinstance(candidate, FunctionType)), None)


def redirect_module(paths: PathMap, project_directory: Path, original: Path) -> bytes | None:
    """The code of a module with a literal path into the project, as an import or a spawned worker has to see it."""
    if original.suffix != ".py":
        return None
    code = original.read_bytes().decode(errors="surrogateescape")
    redirected = paths.redirect_literals(code, project_directory)
    return None if redirected == code else redirected.encode(errors="surrogateescape")
