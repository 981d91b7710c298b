"""The numeric parts of Python arguments, which a golden matches within rounding and a search varies."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from pyport.conversion.arguments import stack_numbers
from pyport.model.values import Array, is_numeric, is_sparse, map_items

type Visitor = Callable[[Any, Array], Any]


def list_numbers(arguments: Sequence[Any]) -> list[tuple[Any, Array]]:
    """Each number, list of numbers, array and sparse array in the arguments, with its values as an array."""
    parts = []

    def collect_part(part: Any, array: Array) -> Any:
        parts.append((part, array))
        return part

    _visit_numbers(tuple(arguments), collect_part, is_root=True)
    return parts


def replace_numbers(arguments: Sequence[Any], arrays: Iterable[Array]) -> tuple[Any, ...]:
    """The arguments with other values, in the order of `list_numbers`. Each part keeps its Python type."""
    iterator = iter(arrays)
    return tuple(_visit_numbers(tuple(arguments), lambda part, _: _restore_type(part, next(iterator)), is_root=True))


def has_only_integers(part: Any) -> bool:
    """Whether the part is a Python int, or a list of them."""
    return all(map(has_only_integers, part)) if isinstance(part, list | tuple) else type(part) is int


def _visit_numbers(value: Any, visit: Visitor, is_root: bool = False) -> Any:
    if is_sparse(value):
        return visit(value, value.tocoo().data)
    if type(value) is np.ndarray:
        return visit(value, value) if is_numeric(value) else map_items(value, lambda v, _: _visit_numbers(v, visit))
    if type(value) is dict:
        return {key: _visit_numbers(item, visit) for key, item in value.items()}
    is_sequence = type(value) in (list, tuple)
    is_number = isinstance(value, int | float | complex | np.number | np.bool_)
    if not is_root and (is_sequence or is_number) and (array := stack_numbers(value)) is not None:
        return visit(value, array)
    return type(value)(_visit_numbers(item, visit) for item in value) if is_sequence else value


def _restore_type(part: Any, array: Array) -> Any:
    if is_sparse(part):
        matrix = part.tocoo(copy=True)
        matrix.data = array
        return matrix.asformat(part.format)
    if isinstance(part, np.ndarray | np.generic):
        return array if isinstance(part, np.ndarray) else array[()]
    if has_only_integers(part) and array.dtype.kind == "f" and (np.abs(array) < 2**53).all() and not (array % 1).any():
        array = array.astype(np.int64)
    return tuple(array.tolist()) if isinstance(part, tuple) else array.tolist()
