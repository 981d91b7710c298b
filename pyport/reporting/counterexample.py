"""A failed Report with the arguments that show the failure, and a test that repeats it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np

from pyport.conversion.arguments import Expression
from pyport.model.values import Array, is_sparse
from pyport.reporting.report import Report


@dataclass(frozen=True, eq=False, repr=False)
class Counterexample(Report):
    arguments: tuple[Any, ...]
    test_code: str

    def __str__(self) -> str:
        return f"{super().__str__()}\n\nThis test shows the difference:\n\n{self.test_code}"

    __repr__ = __str__


def format_test(name: str, port_name: str, arguments: tuple[Any, ...], options: Mapping[str, Any]) -> str:
    """Return a pytest test that compares the function `name` with `port_name`, on `arguments` and with `options`."""
    words = [f'"{name}"', port_name if port_name.isidentifier() else "port", *map(format_python, arguments)]
    words += [f"{key}={format_python(value)}" for key, value in options.items()]
    return f"def test_{name.replace('.', '_')}_counterexample(matlab):\n    matlab.assert_parity({', '.join(words)})\n"


def format_python(value: Any) -> str:
    """Return a Python expression that evaluates to `value`. It may use the names `np`, `scipy` and `pyport`."""
    if isinstance(value, Expression):
        return f"pyport.Expression({value.code!r}, {format_python(value.port_value)})"
    if is_sparse(value):
        matrix = value.tocoo()
        content = f"({format_python(matrix.data)}, {tuple(index.tolist() for index in matrix.coords)})"
        return f"scipy.sparse.coo_array({content}, shape={matrix.shape}).asformat({value.format!r})"
    if isinstance(value, np.ndarray):
        return _format_array(value)
    if isinstance(value, np.number | np.bool_):
        return f"np.{value.dtype.name}({format_python(value.item())})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {format_python(item)}" for key, item in value.items()) + "}"
    if type(value) in (list, tuple):
        items = ", ".join(map(format_python, value))
        if isinstance(value, list):
            return f"[{items}]"
        return f"({items},)" if len(value) == 1 else f"({items})"
    if isinstance(value, complex):
        return f"complex({format_python(value.real)}, {format_python(value.imag)})"
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
    if callable(value):
        name = getattr(value, "__name__", "")
        if getattr(np, name, None) is value:
            return f"np.{name}"
        return name if name.isidentifier() else "..."
    return repr(str(value) if isinstance(value, PathLike) else value)


def _format_array(array: Array) -> str:
    needs_dtype = array.dtype.kind in "biufcO" and array.dtype != np.float64
    dtype = f", dtype={array.dtype.name!r}" if needs_dtype else ""
    return f"np.array({format_python(array.tolist())}{dtype})" if array.size else f"np.zeros({array.shape}{dtype})"
