"""Order the calls of one function, so that the first few are varied and small."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pyport.model.values import is_numeric, is_sparse, iterate_arrays


def order_by_variety(calls: Sequence[Sequence[Any]]) -> Iterator[int]:
    """The indices of `calls`, which are lists of arguments. Each is the one that adds most kinds of argument.

    Among equals the smaller comes first, and then the one farthest from those before it, as a loop's last is.
    """
    features = [{len(call), *_list_features(list(call), "")} for call in calls]
    sizes = [sum(array.size for array in iterate_arrays(list(call))).bit_length() // 4 for call in calls]
    remaining, seen = list(range(len(calls))), set[object]()
    distances = [len(calls)] * len(calls)
    while remaining:
        best = max(remaining, key=lambda index: (len(features[index] - seen), -sizes[index], distances[index]))
        yield best
        remaining.remove(best)
        seen |= features[best]
        distances = [min(distance, abs(index - best)) for index, distance in enumerate(distances)]


def _list_features(value: Any, path: str) -> Iterator[tuple[object, ...]]:
    """The properties of `value` on which code often branches."""
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        for key, item in items:
            yield from _list_features(item, f"{path}.{key}")
    elif isinstance(value, str):
        yield path, value
    elif is_sparse(value):
        yield path, "sparse"
    elif is_numeric(value):
        yield path, value.dtype.name, tuple(min(length, 2) for length in value.shape), len(set(value.shape))
        yield path, (value.real < 0).any(), (value == 0).any(), (value.real > 0).any(), np.isfinite(value).all()
        if value.size == 1 and value.item() in range(6):  # may select a mode
            yield path, value.item()
    else:
        yield from _list_features(value.ravel().tolist()[:8], path)
