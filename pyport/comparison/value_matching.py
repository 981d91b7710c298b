"""Pair variables or fields that have different names and the same value."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pyport.model.blocks import compute_magnitude, is_integer_valued, iterate_blocks
from pyport.model.values import is_numeric, is_sparse, iterate_leaves

_MAX_SMALL_INTEGER = 100
_MAX_CANDIDATE_COUNT = 8  # comparing every pair of values would cost the square of their number
_MIN_CANDIDATE_COUNT = 2  # a tolerance, σ or an index from 0 may move a checksum by any amount
_MAX_THOROUGH_COUNT = 200  # of the values that get those candidates too


@dataclass(frozen=True)
class ValuePairs:
    """The port's name for each name of the reference."""

    evident: dict[str, str] = field(default_factory=dict)  # the value is distinctive and the match is unique
    plausible: dict[str, str] = field(default_factory=dict)  # equal, but perhaps by chance
    equal_port_names: set[str] = field(default_factory=set)  # all that equal a value of the reference


def pair_by_value(
    expected: Mapping[str, Any], actual: Mapping[str, Any], is_equal: Callable[[str, str], bool]
) -> ValuePairs:
    """`is_equal` compares a name of `expected` with a name of `actual`."""
    pairs = ValuePairs()
    if not expected or not actual:
        return pairs
    port_names = list(actual)
    counts, checksums = np.array([_summarize_value(value) for value in actual.values()]).T
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for position, (name, value) in enumerate(expected.items()):
        min_count = _MIN_CANDIDATE_COUNT if position < _MAX_THOROUGH_COUNT else 0
        count, checksum = _summarize_value(value)
        indices = np.flatnonzero(counts == count)
        distances = np.abs(checksums[indices] - checksum)
        candidate_count = min(max(np.count_nonzero(distances <= 1e-6 * checksum), min_count), _MAX_CANDIDATE_COUNT)
        candidates = sorted(indices[np.argsort(distances, kind="stable")[:candidate_count]]) if candidate_count else []
        groups[tuple(port_names[i] for i in candidates if is_equal(name, port_names[i]))].append(name)
    for equal_names, names in groups.items():
        unclaimed = [port_name for port_name in equal_names if port_name not in pairs.equal_port_names]
        for name, port_name in zip(names, unclaimed, strict=False):
            is_evident = len(equal_names) <= len(names) and _is_distinctive(expected[name])
            (pairs.evident if is_evident else pairs.plausible)[name] = port_name
        pairs.equal_port_names.update(equal_names)
    return pairs


def _summarize_value(value: Any) -> tuple[int, float]:
    """The element count of `value`, and a checksum that does not depend on its layout."""
    count, checksum = 0, 0.0
    for leaf in iterate_leaves(value):
        if is_numeric(leaf) or is_sparse(leaf):
            count += math.prod(leaf.shape)
            blocks = iterate_blocks(leaf.data if is_sparse(leaf) else leaf)
            checksum += sum(float(np.sqrt(compute_magnitude(block)).sum()) for (block,) in blocks)
        else:
            count += 1
            checksum += sum(map(ord, leaf[:100])) if isinstance(leaf, str) else 0
    return count, checksum


def _is_distinctive(value: Any) -> bool:
    """Whether `value` is unlikely to equal another by chance, unlike a logical, a small integer or a constant array."""
    if isinstance(value, str):
        return len(value) > 1
    if is_sparse(value):
        return bool(value.nnz)
    if not is_numeric(value):
        leaves = list(iterate_leaves(value))
        return len(leaves) > 2 or any(_is_distinctive(leaf) for leaf in leaves if leaf is not value)
    if value.dtype == bool or not np.isfinite(value).any():
        return False
    if value.size == 1:
        return not is_integer_valued(value) or abs(value.item()) > _MAX_SMALL_INTEGER
    return bool((value != value.flat[0]).any())
