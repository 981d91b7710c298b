"""Classify two traced values. Between its statements a correct port may hold its data in another form."""

import math
from dataclasses import replace
from enum import IntEnum, auto
from typing import Any

import numpy as np

from pyport.comparison.containers import stack_items
from pyport.comparison.names import match_names
from pyport.comparison.numbers import are_within_tolerance
from pyport.comparison.tolerance import Tolerance
from pyport.comparison.values import compare_with_defaults
from pyport.model.blocks import find_max_magnitude, is_integer_valued
from pyport.model.trace import Sample, sample_array
from pyport.model.values import Array, align_shapes, is_numeric, is_single, is_sparse

_MAX_DENSE_SIZE = 10**6


class Agreement(IntEnum):
    """A struct has the highest of its fields' agreements."""

    UNKNOWN = auto()
    EQUAL = auto()
    ROUNDING = auto()  # apart from noise that is tiny beside the operands
    ONE_LOWER = auto()  # as a 0-based index is
    LAYOUT = auto()
    DIFFERENT = auto()


def convert_to_array(value: Any) -> Array | None:
    """`value` as a numeric array, or None if it is none."""
    if isinstance(value, Sample):
        return value.values
    if isinstance(value, int | float | complex | np.generic):
        value = np.asarray(value)
    if is_sparse(value) and np.prod(value.shape) <= _MAX_DENSE_SIZE:
        return np.asarray(value.toarray())
    return value if is_numeric(value) else stack_items(value)


def get_size(value: Any) -> int:
    """The element count of a numeric `value`, or -1."""
    if isinstance(value, Sample):
        return int(np.prod(value.shape))
    array = convert_to_array(value)
    return -1 if array is None else array.size


def are_equal(expected: Any, actual: Any) -> bool:
    return classify_values(expected, actual) in (Agreement.EQUAL, Agreement.ROUNDING)


def classify_values(expected: Any, actual: Any, tolerance: Tolerance = Tolerance(), scale: float = 0.0) -> Agreement:  # noqa: B008
    """How `actual` agrees with `expected`. `scale` is the magnitude of the operands that they were computed from."""
    if expected is None or actual is None:
        return Agreement.UNKNOWN
    if type(expected) is float and isinstance(actual, int | float) and math.isclose(expected, actual, rel_tol=1e-12):
        return Agreement.EQUAL
    if isinstance(expected, dict) and isinstance(actual, dict):  # a struct may be filled in another order
        pairs = ((expected[name], actual[key]) for name, key in match_names(expected, actual).items())
        return max((classify_values(*pair, tolerance, scale) for pair in pairs), default=Agreement.UNKNOWN)
    if isinstance(expected, Sample) or isinstance(actual, Sample):
        if get_size(expected) != get_size(actual):
            return Agreement.DIFFERENT
        expected, actual = _get_sample(expected), _get_sample(actual)
        if [n for n in expected.shape if n != 1] != [n for n in actual.shape if n != 1]:
            return Agreement.LAYOUT
    array, port_array = convert_to_array(expected), convert_to_array(actual)
    if array is not None and port_array is not None:
        agreement = _classify_arrays(array, port_array, tolerance, scale)
        return Agreement.EQUAL if agreement == Agreement.LAYOUT and isinstance(actual, list) else agreement
    return _classify_containers(expected, actual)


def _classify_containers(expected: Any, actual: Any) -> Agreement:
    if not all(isinstance(value, str | np.ndarray | list) for value in (expected, actual)):
        return Agreement.UNKNOWN
    finding = compare_with_defaults(expected, actual)
    if any(difference.ref_value for difference in finding.differences):
        return Agreement.DIFFERENT
    return Agreement.EQUAL if finding.matched else Agreement.UNKNOWN


def _get_sample(value: Any) -> Sample:
    return value if isinstance(value, Sample) else sample_array(np.asarray(convert_to_array(value)))


def _classify_arrays(expected: Array, actual: Array, tolerance: Tolerance, scale: float) -> Agreement:
    if expected.size != actual.size:
        return Agreement.DIFFERENT
    if not expected.size:
        return Agreement.EQUAL
    expected, actual = align_shapes(expected, actual)
    if expected.size in expected.shape and actual.size in actual.shape:  # a row may be a column
        expected, actual = expected.ravel(), actual.ravel()

    def is_match(candidate: Array, tolerance: Tolerance) -> bool:
        return are_within_tolerance(expected, candidate, tolerance)

    if is_match(actual, tolerance):
        return Agreement.EQUAL
    noise = (1e-5 if is_single(expected) else 1e-13) * max(scale, find_max_magnitude(expected))
    tolerance = replace(tolerance, atol=tolerance.atol + noise)
    if is_match(actual, tolerance):
        return Agreement.ROUNDING
    layouts = (actual.T, actual.reshape(expected.shape, order="F"))
    if max(expected.ndim, actual.ndim) > 1 and any(is_match(layout, tolerance) for layout in layouts):
        return Agreement.LAYOUT
    is_index = is_integer_valued(actual) and bool((actual.real >= 0).all())
    return Agreement.ONE_LOWER if is_index and is_match(actual + 1.0, tolerance) else Agreement.DIFFERENT
