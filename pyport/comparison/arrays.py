"""Compare two numeric arrays of any shapes, and locate the first difference."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import scipy

from pyport.comparison.numbers import are_within_tolerance, compare_numbers
from pyport.comparison.tolerance import Tolerance, make_rounding_item
from pyport.model.comparison import Difference, DifferenceKind
from pyport.model.values import Array, align_shapes, describe_value, format_number, is_single, is_vector

_MAX_DENSE_SIZE = 10**6


@dataclass(frozen=True, slots=True)
class ValuePath:
    """The path of a value inside a variable, in each notation."""

    matlab: str
    python: str
    option: str  # without indices, as --ignore and --atol name it

    def select_field(self, name: str) -> ValuePath:
        return ValuePath(f"{self.matlab}.{name}", f"{self.python}[{name!r}]", f"{self.option}.{name}")


@dataclass(frozen=True, slots=True)
class ArrayResult:
    difference: Difference | None = None
    is_identical: bool = False
    noise_count: int = 0

    @property
    def differs(self) -> bool:
        return self.difference is not None and self.difference.option is None


def compare_arrays(
    expected: Array, actual: Array, path: ValuePath, tolerance: Tolerance, sigma: Array | None = None
) -> ArrayResult:
    """The first difference of `actual` from `expected`, if any. `sigma` is one σ, or one for each element."""
    expected_view, actual_view = align_shapes(expected, actual)

    def report_problem(problem: str, **details: Any) -> ArrayResult:
        views: dict[str, Any] = {"expected": expected_view, "actual": actual_view}
        return ArrayResult(Difference(path.matlab, problem, option_name=path.option, **views | details))

    if expected_view.shape != actual_view.shape:
        problem = (
            f"the reference is {'×'.join(map(str, expected.shape or (1, 1)))}, and the port has shape {actual.shape}"
        )
        remark = _describe_common_part(expected_view, actual_view, tolerance)
        return report_problem(problem + remark, kind=DifferenceKind.SHAPE)
    if sigma is not None and np.size(sigma) == expected.size:
        sigma = np.reshape(sigma, expected_view.shape)
    agreement = compare_numbers(expected_view, actual_view, tolerance, sigma)
    mask = agreement.mismatch_mask
    if mask is None:
        if is_single(actual) and not is_single(expected) and expected.dtype.kind in "fc" and tolerance == Tolerance():
            problem = f"the reference is {describe_value(expected)}, and the port is {actual.dtype}"
            return report_problem(problem, kind=DifferenceKind.CLASS)
        item = make_rounding_item(path.matlab, path.option, agreement.suspect_rtol) if agreement.suspect_rtol else None
        return ArrayResult(item, agreement.is_identical, agreement.noise_count)
    count = int(np.count_nonzero(mask))
    # Along the longest axis, which in a history is time.
    axis = mask.ndim - 1 - int(np.argmax(mask.shape[::-1]))
    step = int(np.argmax(mask.any(axis=tuple(other for other in range(mask.ndim) if other != axis))))
    index = _find_first_index(mask)
    port_index = np.unravel_index(np.ravel_multi_index(index, mask.shape), actual.shape or (1,))
    return report_problem(
        f"{count:,} of {mask.size:,} elements differ" if mask.size > 1 else "the values differ",
        mismatch_mask=mask,
        count=count,
        step=step + 1,
        ref_value=format_number(expected_view[index]),
        port_value=format_number(actual_view[index]),
        **_name_element(path, index if mask.size > 1 else (), port_index[: actual.ndim]),
    )


def _find_first_index(mask: Array) -> tuple[int, ...]:
    """The index of the first true element in column-major order, found without a transposed copy."""
    if not mask.ndim:
        return ()
    last = int(np.argmax(mask.any(axis=tuple(range(mask.ndim - 1)))))
    return *_find_first_index(mask[..., last]), last


def _describe_common_part(expected: Array, actual: Array, tolerance: Tolerance) -> str:
    """A clause on whether two arrays of different lengths agree where they overlap, or '' if they do not overlap."""
    if is_vector(expected.shape) and is_vector(actual.shape):
        expected, actual = expected.ravel(), actual.ravel()
    if expected.ndim != actual.ndim or not expected.size or not actual.size:
        return ""
    lengths = np.minimum(expected.shape, actual.shape).tolist()
    count = "×".join(f"{length:,}" for length in lengths)
    parts = {"first": [slice(length) for length in lengths], "last": [slice(-length, None) for length in lengths]}
    for end, part in parts.items():
        if are_within_tolerance(expected[*part], actual[*part], tolerance):
            return f"; their common part, the {end} {count}, is equal"
    return f"; their common part, the first {count}, differs too"


def _name_element(path: ValuePath, index: tuple[int, ...], port_index: tuple[Any, ...]) -> dict[str, Any]:
    return {
        "element": f"{path.matlab}({','.join(str(i + 1) for i in index)})" if index else path.matlab,
        "python_element": f"{path.python}[{', '.join(map(str, port_index))}]" if port_index else path.python,
    }


def compare_sparse(expected: Any, actual: Any, path: ValuePath, tolerance: Tolerance, sigma: Any = None) -> ArrayResult:
    """As `compare_arrays`, when either array is sparse. A large one is never made dense."""
    size = max(math.prod(expected.shape), math.prod(actual.shape))
    if size <= _MAX_DENSE_SIZE or min(expected.ndim, actual.ndim) < 2:
        expected, actual, sigma = (a.toarray() if scipy.sparse.issparse(a) else a for a in (expected, actual, sigma))
        return compare_arrays(expected, actual, path, tolerance, sigma)
    if expected.shape != actual.shape:
        problem = f"the reference is {describe_value(expected)}, and the port has shape {actual.shape}"
        return ArrayResult(Difference(path.matlab, problem, kind=DifferenceKind.SHAPE))
    matrices = [scipy.sparse.coo_array(a, copy=True) for a in (expected, actual, sigma) if a is not None]
    for matrix in matrices:
        matrix.sum_duplicates()
    keys = [matrix.col.astype(np.int64) * expected.shape[0] + matrix.row for matrix in matrices]
    stored_keys = np.unique(np.concatenate(keys))
    vectors = [np.zeros(stored_keys.size, matrix.dtype) for matrix in matrices]
    for vector, matrix, key in zip(vectors, matrices, keys, strict=True):
        vector[np.searchsorted(stored_keys, key)] = matrix.data
    result = compare_arrays(vectors[0], vectors[1], path, tolerance, *vectors[2:])
    if not (difference := result.difference) or not difference.step:
        return result
    index = divmod(int(stored_keys[difference.step - 1]), expected.shape[0])[::-1]
    problem = f"{difference.count:,} of {stored_keys.size:,} stored elements differ"
    return ArrayResult(replace(difference, problem=problem, **_name_element(path, index, index)))
