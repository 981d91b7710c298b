"""Rearrangements under which a port's array may hold the same values as the reference's."""

from collections.abc import Iterator

import numpy as np

from pyport.model.blocks import find_max_magnitude
from pyport.model.values import Array, align_shapes, is_vector

_SAMPLE_SIZE = 1000


def list_layouts(expected: Array, actual: Array) -> Iterator[tuple[str, Array]]:
    """The name of each layout that `actual` may have, with `actual` converted from it to the shape of `expected`."""
    if min(expected.size, actual.size) < 2:
        return
    shape = expected.shape
    expected, actual = align_shapes(expected, actual)
    if expected.size != actual.size:
        if expected.ndim == 2 and actual.shape == (min(expected.shape),):
            matrix = np.zeros(expected.shape, actual.dtype)
            np.fill_diagonal(matrix, actual)
            yield "diagonal", matrix.reshape(shape)
        elif actual.shape == (expected.size,) * 2 and np.count_nonzero(actual) == np.count_nonzero(actual.diagonal()):
            yield "diagonal", actual.diagonal().reshape(shape)
        return
    if actual.ndim > 1 and actual.T.shape == expected.shape:
        yield "transposed", actual.T.reshape(shape)
    if actual.ndim == 3 and (pages_last := np.moveaxis(actual, 0, 2)).shape == expected.shape:
        yield "pages-first", pages_last.reshape(shape)
    if actual.shape == expected.shape:
        for axis in range(actual.ndim):
            yield "reversed" if axis == 0 else f"reversed-axis-{axis}", np.flip(actual, axis).reshape(shape)
    else:
        yield "reshaped", actual.reshape(shape, order="F")
        yield "row-major", actual.reshape(shape)
    if not is_vector(expected.shape) and not is_vector(actual.shape):
        yield "row-major", actual.ravel().reshape(shape, order="F")


def may_be_equal(expected: Array, actual: Array) -> bool:
    """Whether a sample of `actual` is near that of `expected`, which has its shape. It saves a full comparison."""
    if expected.size <= _SAMPLE_SIZE:
        return True
    indices = np.unravel_index(np.arange(0, expected.size, expected.size // _SAMPLE_SIZE), expected.shape)
    sample, port_sample = expected[indices] * 1.0, actual[indices] * 1.0
    return np.allclose(sample, port_sample, rtol=0, atol=1e-2 * find_max_magnitude(sample) + 1e-9, equal_nan=True)


def align_signs(expected: Array, actual: Array) -> Iterator[Array]:
    """`actual` with each column, and then with each row, multiplied by the sign that brings it nearest `expected`.

    A vector has one sign as a whole. For complex vectors the sign is a phase.
    """
    expected_view, actual_view = align_shapes(expected, actual)
    if expected_view.shape != actual_view.shape or expected_view.ndim > 2:
        return
    for axis in range(expected_view.ndim):
        signs = np.sign(np.nansum(expected_view * np.conj(actual_view), axis=axis, keepdims=True))
        yield (actual_view * np.where(signs == 0, 1, signs)).reshape(actual.shape)
