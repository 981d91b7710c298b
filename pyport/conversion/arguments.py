"""Convert the Python arguments of a call to MATLAB's types, and its outputs back."""

import copy
import os
import types
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyport.conversion.workspace import get_fields
from pyport.model import limits
from pyport.model.errors import PyportError
from pyport.model.values import Array, Instance, Opaque, format_key, is_numeric, is_sparse, make_cell, map_items

_UNSUPPORTED_TYPE_CODES = "egG"  # float16 and the long doubles


class RemoteObject(Instance):
    """The properties of an object that a call returned, with MATLAB code that makes the object again."""

    def __init__(self, properties: dict[str, Any], code: str = "", class_name: str = "") -> None:
        super().__init__(properties)
        self.code, self.class_name = code, class_name

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        # A port gets the properties as attributes, so an unbound method can take them as `self`.
        return types.SimpleNamespace(copy.deepcopy(dict(self), memo))


@dataclass(frozen=True)
class Expression:
    """An argument that Python cannot spell, such as a function handle: its MATLAB code, and the port's value."""

    code: str | RemoteObject
    port_value: Any = None

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        # A port gets a deep copy of each argument, so this substitutes its value at any depth.
        return copy.deepcopy(self.port_value, memo)


def convert_arguments(arguments: Sequence[Any], has_columns: bool = False) -> list[Any]:
    """The arguments in the types of model/values.py. A 1-D array is a row, or with `has_columns` a column."""
    converted = []
    for index, argument in enumerate(arguments):
        try:
            converted.append(_convert_argument(argument, 0, has_columns))
        except (ValueError, OverflowError) as error:
            raise PyportError(f"argument {index + 1} cannot be passed to MATLAB: {error}.") from None
    return converted


def _convert_argument(value: Any, depth: int, has_columns: bool) -> Any:
    if depth > limits.NESTING:
        raise ValueError(f"it is nested deeper than {limits.NESTING} levels, or contains itself")
    if isinstance(value, str | os.PathLike):
        return str(value)
    if isinstance(value, np.ndarray | np.generic):
        return _convert_array(value, depth, has_columns)
    if isinstance(value, Expression | RemoteObject):
        return Opaque(value.code if isinstance(value.code, str) else value.code.code)
    if value is None:
        return np.empty((0, 0))
    if is_sparse(value):
        matrix = (value.reshape(1, -1) if value.ndim == 1 else value).tocsc(copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix if matrix.dtype == bool else matrix.astype(np.result_type(matrix.dtype, float))
    if (fields := get_fields(value)) is not None:
        if not all(isinstance(key, str) for key in fields):
            raise ValueError(f"the keys of a dict must be text, not {', '.join(map(format_key, list(fields)[:3]))}")
        return {key: _convert_argument(item, depth + 1, has_columns) for key, item in fields.items()}
    if (array := stack_numbers(value)) is not None:
        return _convert_array(array if array.shape != (0,) else array.reshape(0, 0), depth, has_columns)
    if isinstance(value, list | tuple | range):
        return make_cell([_convert_argument(item, depth + 1, has_columns) for item in value], (1, len(value)))
    raise ValueError(
        f"it holds a Python {type(value).__name__}. Give both forms, as in pyport.Expression('@(x) x.^2', np.square)"
    )


def stack_numbers(value: Any) -> Array | None:
    """A number, or a rectangular list of numbers, as an array in which Python's ints are doubles."""
    items, depth = [value], 0
    while items and all(isinstance(item, list | tuple | range) for item in items):
        if len(set(map(len, items))) > 1 or (depth := depth + 1) > limits.NESTING // 2:
            return None
        items = [element for item in items for element in item]
    if not all(isinstance(item, int | float | complex | np.number | np.bool_) for item in items):
        return None
    if not any(type(item) is int for item in items):
        return np.array(value)
    for item in items:
        if type(item) is int and float(item) != item:
            raise ValueError(f"a Python int is a double, which cannot hold {item}. Pass an np.int64")
    return np.array(value, complex if any(isinstance(item, complex) for item in items) else float)


def _convert_array(value: Any, depth: int, has_columns: bool) -> Any:
    if type(value) is not np.ndarray and hasattr(value, "mask") and value.mask.any():
        value = np.where(value.mask, np.nan, value.data)
    array = np.asarray(value)
    if array.nbytes > limits.WORKSPACE_BYTES:
        raise ValueError(f"it is larger than pyport's limit of {limits.WORKSPACE_BYTES / 1e9:g} GB")
    if array.dtype.kind in "OUT" and not array.ndim:
        return _convert_argument(array.item(), depth + 1, has_columns)
    if array.ndim < 2:
        array = array.reshape((array.size, 1) if has_columns and is_numeric(array) else (1, array.size))
    if is_numeric(array) and array.dtype.char not in _UNSUPPORTED_TYPE_CODES:
        return array
    if array.dtype.kind not in "OUT" and not array.dtype.names:
        raise ValueError(f"MATLAB has no class for the dtype {array.dtype}")
    items = array if array.dtype.names else array.astype(object)
    return map_items(items, lambda item, _: _convert_argument(item, depth + 1, has_columns))


def convert_output(value: Any, _: str = "") -> Any:
    """The inverse of `convert_arguments`: a 1×1 is a number and a row is 1-D. A column stays a column."""
    if not isinstance(value, np.ndarray):
        return map_items(value, convert_output)
    array = map_items(value, convert_output)
    if array.ndim != 2 or array.shape[0] != 1:
        return array
    return array[0, 0] if array.size == 1 and is_numeric(array) else array[0]
