"""Convert between the containers that can hold the same items: lists, cells, struct arrays, tables and arrays."""

from typing import Any

import numpy as np

from pyport.model.values import Array, Table, is_numeric, is_vector, make_cell


def stack_items(value: Any) -> Array | None:
    """`value` as one array, if it is a table or a list of numbers or of arrays of one shape; otherwise None."""
    if isinstance(value, Table):
        columns = stack_items(list(value.values()))
        return None if columns is None else columns.T
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.tolist()
    if not isinstance(value, list):
        return None
    try:
        array = np.array(value)
    except ValueError:
        return None
    return array if is_numeric(array) else None


def convert_to_cell(value: Any, shape: tuple[int, ...]) -> Array | None:
    """`value` as an object array that is nested as deeply as `shape`, or None if it is no container."""
    if isinstance(value, Table):
        value = [list(row) for row in zip(*map(_list_items, value.values()), strict=True)]
    if isinstance(value, np.ndarray) and value.dtype.names:
        names = value.dtype.names
        return make_cell([dict(zip(names, record, strict=True)) for record in value.ravel().tolist()], value.shape)
    if isinstance(value, np.ndarray) and (not is_numeric(value) or not value.size):
        return value.astype(object)
    if not isinstance(value, list) and not (is_numeric(value) and value.ndim):
        return None
    items = _list_items(value)
    if not is_vector(shape) and items:
        rows = [convert_to_cell(item, shape[1:] if len(shape) > 2 else (1,)) for item in items]
        if all(row is not None and rows[0] is not None and row.shape == rows[0].shape for row in rows):
            return np.stack(rows)
    return make_cell(items, (len(items),))


def _list_items(value: Any) -> list[Any]:
    return [np.asarray(item) for item in value] if is_numeric(value) else list(value)
