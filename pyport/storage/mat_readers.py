"""Load a MAT file with SciPy, or with the optional mat-io if it holds what SciPy cannot read."""

import importlib
import importlib.util
import sys
import threading
import warnings
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from pyport.model.errors import PyportError
from pyport.model.script import format_path
from pyport.model.values import is_numeric

_HDF5_VERSION = 2
# SciPy's `from numpy import *` would load these, and through them pytest, which takes longer than SciPy itself.
_NUMPY_EXTRAS = ("testing", "f2py", "ma", "polynomial", "ctypeslib")
_import_lock = threading.Lock()
_warnings_lock = threading.Lock()  # all threads share the filters


def load_mat_reader() -> ModuleType:
    """scipy.io, whose import takes as long as a typical run, so that callers load it while the scripts run."""
    with _import_lock:
        for name in _NUMPY_EXTRAS:
            _defer_numpy_module(name)
    return importlib.import_module("scipy.io")


def _defer_numpy_module(name: str) -> None:
    """Have `numpy.name` load at its first use, unless it is loaded already."""
    if f"numpy.{name}" not in sys.modules and (spec := importlib.util.find_spec(f"numpy.{name}")) and spec.loader:
        spec.loader = importlib.util.LazyLoader(spec.loader)
        sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        setattr(np, name, module)


def load_variables(path: Path) -> dict[str, Any]:
    """The variables of the file at `path`, in the reader's types. A damaged file can raise any exception."""
    with path.open("rb") as file:
        version = load_mat_reader().matlab.matfile_version(file)[0]
        file.seek(126)
        byte_order = "be" if file.read(2) == b"MI" else "le"
    if version == _HDF5_VERSION:
        return _load_with_matio(path, "is a version 7.3 file")
    try:
        variables = _load_with_scipy(path, {"uint16_codec": f"utf-16-{byte_order}"} if version else {})
    except TypeError as error:
        if "buffer is too small" not in str(error):
            raise
        return _load_with_matio(path, "holds text outside Unicode's first plane")
    if "__function_workspace__" in variables and any(map(_holds_object, variables.values())):
        return _load_with_matio(path, "holds MATLAB objects, such as strings, tables or maps")
    return variables


def _load_with_scipy(path: Path, options: dict[str, str]) -> dict[str, Any]:
    """A file stores whole numbers in a smaller type. `mat_dtype` restores their class, but drops imaginary parts."""
    load = load_mat_reader().loadmat
    with _warnings_lock, warnings.catch_warnings(action="ignore"):
        variables: dict[str, Any] = load(path, appendmat=False, spmatrix=False, **options)
        if names := [name for name, value in variables.items() if name[:2] != "__" and not _is_inexact(value)]:
            typed = load(path, appendmat=False, spmatrix=False, mat_dtype=True, variable_names=names, **options)
            variables |= {name: _restore_complex(typed[name], variables[name]) for name in names}
    return variables


def _is_inexact(value: Any) -> bool:
    return is_numeric(value) and value.dtype.kind in "fc"


def _restore_complex(typed: Any, stored: Any) -> Any:
    """`typed`, with each array that is complex in `stored` taken from there."""
    if is_numeric(stored):
        return stored.astype(np.result_type(typed, np.complex64), copy=False) if stored.dtype.kind == "c" else typed
    if isinstance(typed, np.ndarray) and typed.dtype.kind in "OV":
        for name in typed.dtype.names or [...]:
            items, stored_items = typed[name], stored[name]
            for index in np.ndindex(items.shape):
                items[index] = _restore_complex(items[index], stored_items[index])
    return typed


def _holds_object(value: Any) -> bool:
    """Whether `value` has an object outside a function handle, whose content is never compared."""
    if type(value).__name__ == "MatlabOpaque":
        return True
    if type(value) is not np.ndarray or value.dtype.kind not in "OV":
        return False
    return any(_holds_object(item) for name in value.dtype.names or [...] for item in value[name].flat)


def _load_with_matio(path: Path, reason: str) -> dict[str, Any]:
    if not importlib.util.find_spec("matio"):
        raise PyportError(
            f"{format_path(path)} {reason}, which needs pyport's `mat` extra. Install it with "
            '`pip install ".[mat]"` in the clone, or save numbers, char arrays, cells and structs with `-v7`.'
        )
    # What mat-io cannot read becomes an error or an Opaque later. Its import sets a deprecated pandas option.
    with _warnings_lock, warnings.catch_warnings(action="ignore"):
        variables: dict[str, Any] = importlib.import_module("matio").load_from_mat(str(path))
    return variables
