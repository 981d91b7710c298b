"""Name the golden of a call after its arguments. The names are part of the golden format."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pyport.conversion.argument_numbers import list_numbers, replace_numbers
from pyport.conversion.arguments import convert_arguments
from pyport.model.blocks import find_max_magnitude
from pyport.model.call import Call
from pyport.model.values import Array, Opaque, is_numeric, is_sparse

_MAX_ELEMENT_ULPS = 4096  # of the element itself,
_MAX_ARRAY_ULPS = 32  # or of the array's largest element, for one that comes from cancellation


def make_call_key(call: Call, kind: str = "") -> tuple[str, str]:
    """A prefix that ignores the values of floating-point numbers, and a name that starts with it."""
    arguments = convert_arguments(call.arguments, call.has_columns)
    arrays = (np.ones_like(array) if array.dtype.kind in "fc" else array for _, array in list_numbers(call.arguments))
    layout = convert_arguments(replace_numbers(call.arguments, arrays), call.has_columns)
    prefix = f"{call.function.name}-{kind}{_hash_values(layout, f'{call.nargout} {call.settings.seed or 0}')}-"
    return prefix, prefix + _hash_values(arguments, "")


def _hash_values(values: list[Any], salt: str) -> str:
    digest = hashlib.sha256(salt.encode())
    for value in values:
        for chunk in _serialize_value(value):
            digest.update(len(chunk).to_bytes(8, "little") + chunk)
    return digest.hexdigest()[:12]


def _serialize_value(value: Any) -> Iterator[bytes]:
    if isinstance(value, str | Opaque):
        text = f"text {value}" if isinstance(value, str) else f"code {value.description}"
        yield text.encode(errors="backslashreplace")
        return
    if isinstance(value, dict):
        header, items = f"struct {len(value)}", [item for pair in value.items() for item in pair]
    elif is_sparse(value):
        header, items = f"sparse {value.shape}", [value.indptr.astype("<i8"), value.indices.astype("<i8"), value.data]
    elif is_numeric(value):
        yield f"{value.dtype.name} {value.shape}".encode()
        canonical = np.where(np.isnan(value), np.nan, value) if value.dtype.kind == "f" else value  # NaN has a sign
        yield canonical.astype(value.dtype.newbyteorder("<")).tobytes()
        return
    else:
        names = value.dtype.names
        header, items = f"cell {value.shape} {names}", [value[name] for name in names] if names else list(value.flat)
    yield header.encode()
    for item in items:
        yield from _serialize_value(item)


def differ_by_rounding(recorded: Sequence[Array], current: Sequence[Array]) -> bool:
    """Whether the numbers differ at most as the same computation does between machines."""
    return len(recorded) == len(current) and all(map(_is_within_rounding, recorded, current, strict=True))


def _is_within_rounding(recorded: Array, current: Array) -> bool:
    if recorded.shape != current.shape or current.dtype.kind not in "fc":
        return bool(np.array_equal(recorded, current))
    epsilon = np.finfo(current.dtype).eps
    element_ulps = _MAX_ELEMENT_ULPS if epsilon < 1e-10 else _MAX_ARRAY_ULPS
    floor = _MAX_ARRAY_ULPS * epsilon * find_max_magnitude(recorded)
    is_close = np.isclose(current, recorded, element_ulps * epsilon, floor, equal_nan=True)
    # Two different whole numbers, or an Inf, are never the same computation's.
    is_edit = (recorded != current) & (recorded == np.round(recorded)) & (current == np.round(current))
    return bool((is_close & ~is_edit).all())
