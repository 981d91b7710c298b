"""The few types that a variable can have in a Snapshot.

| MATLAB                        | here                                |
| numbers, logicals             | ndarray, or a SciPy sparse array    |
| char row; char matrix         | str; 1-D ndarray of its rows        |
| struct, containers.Map        | dict                                |
| classdef object               | Instance, a dict of its properties  |
| table                         | Table, a dict of its columns        |
| datetime; duration            | ISO 8601 text; seconds              |
| struct array                  | ndarray with object fields          |
| cell                          | object ndarray, or a list           |
| tf, zpk, ss                   | Instance with SYSTEM_FIELD          |
| anything else                 | Opaque                              |
"""

import dataclasses
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeGuard

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]

SYSTEM_FIELD = "pyport_sample_time"  # marks an Instance as a linear system; 0 for continuous time
BYTES_FIELD = "pyport_bytes"  # the only field of a written file of unknown type
# Goldens store only the description of an Opaque.
_UNREAD_DESCRIPTION = re.compile(
    r"an object of class (?!tf$|ss$|zpk$)|an? (MATLAB object|Python|NumPy array|damaged|encoded|file (outside|of more))"
)


@dataclasses.dataclass(frozen=True)
class Opaque:
    """A value that cannot be compared. `description` reads as 'a function handle'."""

    description: str

    @property
    def is_unread(self) -> bool:
        """Whether it may hold a result. A handle, a timing and what only an older pyport left unread do not."""
        return bool(_UNREAD_DESCRIPTION.match(self.description))


# Unlike Octave's wording of an error, the numbers in such a message are results.
USER_EXCEPTION = Opaque("an exception that the code raises")


class Instance(dict[str, Any]):
    """The properties of an object. Unlike a struct's, its port may have further attributes."""


class Table(dict[str, Any]):
    """The columns of a MATLAB table or a pandas DataFrame, by name."""


class Members(list[Any]):
    """The items of a Python set, sorted."""


def is_numeric(value: Any) -> TypeGuard[Array]:
    return isinstance(value, np.ndarray) and value.dtype.kind in "biufc"


def is_single(values: Array) -> bool:
    return values.dtype.char in "efF"


def is_sparse(value: Any) -> bool:
    # Not scipy.sparse.issparse: most ports never import SciPy, and should not pay for it.
    return type(value).__module__.startswith("scipy.sparse") and hasattr(value, "tocsc")


def make_cell(items: list[Any], shape: tuple[int, ...], order: Any = "C") -> Array:
    return np.fromiter(items, dtype=object, count=len(items)).reshape(shape, order=order)


def format_times(times: Array) -> Any:
    """Durations as seconds, and dates as ISO 8601 text in milliseconds, which is what a MAT file stores."""
    if times.dtype.kind == "m":
        return np.asarray(times / np.timedelta64(1, "s"))
    texts = np.datetime_as_string((times + np.timedelta64(500, "us")).astype("datetime64[ms]")).ravel().tolist()
    return texts[0] if len(texts) == 1 else make_cell(texts, times.shape)


def describe_value(value: Any) -> str:
    """Return the size and class of `value`, as '3×2 double', '5-element double' or 'struct'."""
    if isinstance(value, Opaque):
        return value.description
    if isinstance(value, str | dict | list):
        kinds = {str: "text", dict: "struct", Instance: "object", Table: "table", Members: f"set of {len(value)}"}
        return kinds.get(type(value), f"list of {len(value)}")
    size = "×".join(map(str, value.shape))
    if value.ndim == 1 and value.dtype.kind != "U":
        size += "-element"
    words = [size, "sparse" if is_sparse(value) else "", _describe_dtype(value.dtype)]
    return " ".join(filter(None, words))


@lru_cache(maxsize=64)
def _describe_dtype(dtype: np.dtype[Any]) -> str:
    names = {"float64": "double", "float32": "single", "bool": "logical", "object": "cell"}
    names |= {"complex128": "complex double", "complex64": "complex single"}
    return {"V": "struct array", "U": "rows of text"}.get(dtype.kind) or names.get(str(dtype), str(dtype))


def format_key(key: Any) -> str:
    """A dict's or a Map's key as text, with 1 and 1.0 spelt alike."""
    is_integer = isinstance(key, float | np.floating) and float(key).is_integer()
    return str(int(key) if is_integer else key)


def _trim_shape(shape: tuple[int, ...]) -> tuple[int, ...]:
    while len(shape) > 1 and shape[-1] == 1:
        shape = shape[:-1]
    return shape or (1,)


def is_vector(shape: tuple[int, ...]) -> bool:
    trimmed = _trim_shape(shape)
    return len(trimmed) == 1 or (len(trimmed) == 2 and trimmed[0] == 1)


def align_shapes(expected: Array, actual: Array) -> tuple[Array, Array]:
    """Views that have one shape if the shapes match. Nothing is ever broadcast."""
    ndim = min(expected.ndim, actual.ndim)
    if not expected.size and not actual.size and (ndim == 1 or actual.shape == (0, 0)):
        return expected.ravel(), actual.ravel()
    are_vectors = is_vector(expected.shape) and is_vector(actual.shape)
    if are_vectors and ndim > 1 and (expected.shape[0] == 1) != (actual.shape[0] == 1):
        return expected.reshape(expected.shape[:2]), actual.reshape(actual.shape[:2])  # a row against a column
    expected, actual = (a.reshape(-1 if is_vector(a.shape) else _trim_shape(a.shape)) for a in (expected, actual))
    return expected, actual


def format_number(value: Any) -> str:
    """A NumPy scalar with all its digits, spelt the same for both languages."""
    text = str(value.item()).lower().strip("()").removesuffix(".0")
    return text.replace("nan", "NaN").replace("inf", "Inf").replace("j", "i")


def map_items(value: Any, convert: Callable[[Any, str], Any]) -> Any:
    """A struct, cell or struct array with `convert(item, field name or '')` applied to each item. Others unchanged."""
    if isinstance(value, dict):
        return type(value)({name: convert(item, name) for name, item in value.items()})
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "OV":
        return value
    if not value.dtype.names:
        return make_cell([convert(item, "") for item in value.flat], value.shape)
    records = np.empty(value.shape, dtype=[(name, object) for name in value.dtype.names])
    for name in value.dtype.names:
        records[name] = make_cell([convert(item, name) for item in value[name].flat], value.shape)
    return records


def iterate_arrays(value: Any) -> Iterator[Array]:
    """The dense numeric arrays in a value, at any depth."""
    return (leaf for leaf in iterate_leaves(value) if is_numeric(leaf))


def iterate_leaves(value: Any) -> Iterator[Any]:
    """The numeric arrays, texts and Opaques in a value, at any depth."""
    if isinstance(value, np.ndarray) and not is_numeric(value):
        value = value.ravel().tolist()
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from iterate_leaves(item)
    else:
        yield value
