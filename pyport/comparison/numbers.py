"""Decide which elements of two numeric arrays of one shape differ."""

from dataclasses import dataclass

import numpy as np

from pyport.comparison.tolerance import DOUBLE_RTOL, MAX_NOISE_RTOL, SINGLE_RTOL, Tolerance
from pyport.model.blocks import find_max_magnitude, is_integer_valued, iterate_blocks
from pyport.model.snapshot import SIGMA_FACTOR
from pyport.model.values import Array, is_single

_NEGLIGIBLE_LEVEL = 1e-8  # of the array's largest magnitude


@dataclass(frozen=True)
class Agreement:
    is_identical: bool = False
    mismatch_mask: Array | None = None  # None if every element agrees
    noise_count: int = 0  # elements that agree only within K·σ
    suspect_rtol: float = 0.0  # the largest relative difference among them that is too large to pass as noise


def compare_numbers(expected: Array, actual: Array, tolerance: Tolerance, sigma: Array | None = None) -> Agreement:
    """How `actual` agrees with `expected`. `sigma` is the measured rounding sensitivity, and broadcasts to them."""
    if all(_have_same_bits(*pair) for pair in iterate_blocks(expected, actual)):
        return Agreement(is_identical=True)
    expected, actual = np.atleast_1d(expected, actual)
    # Above 2^24, every single is a whole number.
    integer_limit = 2.0**24 if is_single(expected) else 1e14
    is_exact = expected.dtype.kind in "biu" or all(is_integer_valued(a, integer_limit) for a in (expected, actual))
    class_rtol = SINGLE_RTOL if is_single(expected) else DOUBLE_RTOL
    default_rtol = 0.0 if is_exact else class_rtol
    rtol = default_rtol if tolerance.rtol is None else tolerance.rtol
    mask = np.zeros(expected.shape, dtype=bool, order="F" if expected.flags.fnc else "C")
    has_mismatch, noise_count, suspect_rtol = False, 0, 0.0
    sigmas = [] if sigma is None else [np.broadcast_to(sigma, expected.shape)]
    negligible = _NEGLIGIBLE_LEVEL * find_max_magnitude(expected) if sigmas else 0.0
    with np.errstate(all="ignore"):
        for expected_block, actual_block, mask_block, *sigma_blocks in iterate_blocks(expected, actual, mask, *sigmas):
            outside = _find_outside(expected_block, actual_block, rtol, tolerance.atol)
            if sigma_blocks and rtol and outside.any():
                allowance = SIGMA_FACTOR * sigma_blocks[0]
                if rtol < default_rtol:  # a tightened check excuses only elements that are entirely noise
                    allowance = np.where(np.abs(expected_block) <= allowance, allowance, 0)
                is_noise = outside
                outside = _find_outside(expected_block, actual_block, rtol, tolerance.atol + allowance)
                is_noise &= ~outside
                noise_count += int(np.count_nonzero(is_noise))
                is_significant = np.abs(expected_block) > np.maximum(allowance, negligible)
                errors = np.abs(actual_block / expected_block - 1)[is_noise & is_significant]
                suspect_rtol = max(suspect_rtol, float(errors[errors > MAX_NOISE_RTOL].max(initial=0)))
            if outside.any():
                mask_block[...], has_mismatch = outside, True
    return Agreement(mismatch_mask=mask if has_mismatch else None, noise_count=noise_count, suspect_rtol=suspect_rtol)


def are_within_tolerance(expected: Array, actual: Array, tolerance: Tolerance, sigma: Array | None = None) -> bool:
    """Whether `actual` has the shape of `expected`, and every element agrees."""
    return expected.shape == actual.shape and compare_numbers(expected, actual, tolerance, sigma).mismatch_mask is None


def _have_same_bits(expected: Array, actual: Array) -> bool:
    """Whether `actual` equals `expected` in value and in the sign of zero, with any NaN equal to any NaN."""
    if expected.dtype == actual.dtype == np.float64 and (expected.view(np.int64) == actual.view(np.int64)).all():
        return True
    if "c" in (expected.dtype.kind, actual.dtype.kind):
        return _have_same_bits(expected.real, actual.real) and _have_same_bits(expected.imag, actual.imag)
    equal = _find_equal(expected, actual)
    return bool(equal.all() and ((np.signbit(expected) == np.signbit(actual)) | (expected != 0)).all())


def _find_equal(expected: Array, actual: Array) -> Array:
    if "c" in (expected.dtype.kind, actual.dtype.kind):
        return _find_equal(expected.real, actual.real) & _find_equal(expected.imag, actual.imag)
    equal: Array = (expected == actual) | ((expected != expected) & (actual != actual))
    for integers, floats in ((expected, actual), (actual, expected)):
        # NumPy compares a 64-bit integer with a float as two floats, which loses its last digits.
        if integers.dtype.kind in "iu" and integers.dtype.itemsize == 8 and floats.dtype.kind == "f":
            with np.errstate(invalid="ignore"):
                equal = equal & (integers == floats.astype(integers.dtype))
    return equal


def _find_outside(expected: Array, actual: Array, rtol: float, atol: float | Array) -> Array:
    if not rtol and not np.any(atol):
        return ~_find_equal(expected, actual)
    dtype = np.result_type(expected, actual, np.float64)
    error = np.abs(np.subtract(expected, actual, dtype=dtype))
    if expected.dtype.kind in "iu" and actual.dtype == expected.dtype:
        distance = np.maximum(expected, actual) - np.minimum(expected, actual)
        error = distance.astype(f"u{expected.dtype.itemsize}").astype(float)
    allowed = np.abs(expected.astype(dtype, copy=False))
    allowed *= rtol
    allowed += atol
    # As a difference, so that an infinite error is never within an infinite tolerance.
    error -= allowed
    inside: Array = error <= 0
    if dtype.kind != "c" and (inside.all() or np.isfinite(error).all()):
        return ~inside
    return ~((inside & np.isfinite(expected)) | _find_equal(expected, actual))
