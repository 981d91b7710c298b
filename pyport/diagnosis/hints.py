"""The usual porting mistakes. One is named only if it accounts for the whole difference and the line can cause it."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pyport.comparison.numbers import are_within_tolerance
from pyport.comparison.tolerance import Tolerance
from pyport.model.blocks import compute_magnitude, find_max_magnitude, is_integer_valued
from pyport.model.comparison import Hint
from pyport.model.values import Array, is_single

_MAX_ELEMENT_COUNT = 10**6  # each rule makes several passes over the arrays


@dataclass(frozen=True)
class Mismatch:
    """Two arrays that differ. Vectors are 1-D, unless one is a row and the other a column."""

    expected: Array
    actual: Array
    code: str | None = None  # the port's statement; None for saved values, and '' to accept any statement
    lengths: frozenset[int] = frozenset()  # of the arrays in the reference's workspace
    is_in_loop: bool = False

    @cached_property
    def factor(self) -> float:
        """The ratio of `actual` to `expected` at the largest element of `expected`."""
        index = np.argmax(compute_magnitude(self.expected))
        return float(np.divide(self.actual.flat[index], self.expected.flat[index]).real)

    @cached_property
    def distinct_count(self) -> int:
        return np.unique(np.abs(self.expected.flat[:1000] * 1.0)).size

    def has_factor(self, *factors: float) -> bool:
        """Whether `factor` is one of `factors` or its reciprocal."""
        return any(math.isclose(self.factor, item**power, rel_tol=1e-11) for item in factors for power in (1, -1))

    def is_beyond_chance(self, count: int) -> bool:
        """Whether chance is excluded, by `count` differing elements or by a statement that can make the mistake."""
        return self.code is not None or int(np.count_nonzero(self.expected != self.actual)) >= count


@dataclass(frozen=True)
class HintRule:
    """The mistake accounts for a Mismatch that passes `guard`, if `transform` makes its two arrays equal."""

    kind: str
    cause: str  # a format string of `mismatch`
    advice: str
    transform: Callable[[Array, Array], tuple[Any, Any]]
    guard: Callable[[Mismatch], object] = lambda _: True
    producer: str | None = ""  # a regular expression for a statement that can make the mistake; None matches none
    is_from_loop: bool = False  # any statement in a loop can make it too

    def fits_code(self, mismatch: Mismatch) -> bool:
        """Whether the statement of `mismatch` can make the mistake, or is not known."""
        if not mismatch.code or (self.is_from_loop and mismatch.is_in_loop):
            return True
        return self.producer is not None and bool(re.search(self.producer, mismatch.code))


def _is_match(expected: Any, actual: Any, tolerance: Tolerance = Tolerance()) -> bool:  # noqa: B008
    expected, actual = np.atleast_1d(expected, actual)
    return bool(expected.size) and are_within_tolerance(expected, actual, tolerance)


def _fits_single(values: Array) -> Array:
    return np.asarray(values.astype(np.complex64) == values)


def _is_rounded_to_single(mismatch: Mismatch) -> bool:
    expected, actual = mismatch.expected, mismatch.actual
    if is_single(expected) or expected.dtype.kind not in "fc":
        return False
    # A double that fits a single shows nothing if it is a short fraction, or if the reference's fits one too.
    if not is_single(actual) and (is_integer_valued(actual * 1024.0) or _fits_single(expected).all()):
        return False
    level = 1e-4 if is_single(actual) else 1e-6
    return _is_match(expected, actual, Tolerance(0, level * find_max_magnitude(expected)))


def _restore_column_order(expected: Array, actual: Array) -> tuple[Array, Array]:
    """`expected` and `actual`, flattened row by row. The second element of `actual` gives a lost row count."""
    by_columns, by_rows = expected.ravel(order="F"), actual.ravel()
    for row_count in np.flatnonzero(np.isclose(by_columns, by_rows[1], 1e-5, 0))[:8]:
        if row_count > 1 and not expected.size % row_count:
            return by_columns.reshape(-1, row_count).T.ravel(), by_rows
    return (by_columns, by_rows) if expected.shape == actual.shape else (expected, actual)


def _undo_wrap(expected: Array, actual: Array) -> tuple[Array, Array]:
    limits = np.iinfo(expected.dtype)
    has_wrapped = (expected == limits.max) | ((expected == limits.min) & (actual > limits.max / 2))
    return expected, np.where(has_wrapped, expected, actual)


def _undo_truncation(expected: Array, actual: Array) -> tuple[Array, Array]:
    if expected.dtype.kind in "iu":  # rounded there, and cut off here
        return expected, np.where(expected * 1.0 - actual == np.sign(expected), expected, actual)
    return expected, np.where((actual == np.trunc(expected)) | (actual == np.floor(expected)), expected, actual)


def _fill_ends(expected: Array, actual: Array) -> tuple[Array, Array]:
    first, last = np.flatnonzero(actual)[[0, -1]]
    return expected[first : last + 1], actual[first : last + 1]


def _has_growing_error(mismatch: Mismatch) -> bool:
    """Whether the error of `mismatch` starts in the last bits and grows gradually. A mistake appears in one step."""
    axis = int(np.argmax(mismatch.expected.shape))
    expected, actual = (
        np.moveaxis(a * 1.0, axis, 0).reshape(a.shape[axis], -1) for a in (mismatch.expected, mismatch.actual)
    )
    errors = np.maximum.accumulate(np.nan_to_num(np.abs(expected - actual).max(axis=1) / np.abs(expected).max(axis=1)))
    errors = errors[errors > 0]
    errors = errors[: np.searchsorted(errors, 1e-9) + 1]
    is_gradual = errors.size >= 5 and errors[0] <= 1e-14 and (errors[1:] / errors[:-1]).max() <= 1e3
    return bool(is_gradual and errors[-1] >= 1e-9)


def _apply_factor(expected: Array, actual: Array) -> tuple[Array, Array]:
    return expected * Mismatch(expected, actual).factor, actual


def _has_count_factor(mismatch: Mismatch) -> bool:
    ratios = [((n - 1) / n) ** power for n in mismatch.lengths if n > 1 for power in (1, 0.5)]
    are_counts = is_integer_valued(mismatch.expected) and is_integer_valued(mismatch.actual)
    return mismatch.has_factor(*ratios) and not are_counts


_LENGTH, _SHIFT, _FACTOR = "one element short or long", "shifted by one step", "constant factor"
_RANGE_CODE = r"range|linspace|colon|diff|append|r_\[|concatenate|roll|convolve|:"
_FACTOR_CAUSE = "the port is {mismatch.factor:.6g} times the reference"
_SIGN_ADVICE = (
    "if it comes from eig, svd or qr, either sign is correct: pass --up-to-sign. Otherwise check a subtraction."
)

# The first that matches is named, so the more specific come first. Each is tried along the first and the last axis.
# fmt: off
HINT_RULES = (
    HintRule("float32", "the port holds float32 where MATLAB holds doubles.",
             "drop `dtype=np.float32` and `.astype(np.float32)`.",
             lambda _, a: (_fits_single(a), np.ones(a.shape, bool)), _is_rounded_to_single),
    HintRule("transposed", "the port's array is the transpose of the reference.",
             'build it as in MATLAB: `np.column_stack([a, b])` for [a, b], `order="F"` in a reshape.',
             lambda e, a: (e, a.T)),
    HintRule("row-major", "the same values, laid out row by row. MATLAB reshapes, flattens and fills column by column.",
             '`x.reshape(m, n, order="F")`, `x.ravel(order="F")`; for random draws, `pyport.matlab.rand(m, n)`.',
             _restore_column_order, lambda m: m.distinct_count > 3, r"reshape|ravel|flat|rand|resize|nonzero|\["),
    HintRule("broadcast", "NumPy broadcast a column and a 1-D array to a square.",
             "make both operands 1-D first, as in `a - b.ravel()`.",
             lambda e, a: (e.ravel(), a.diagonal()), lambda m: m.actual.shape == (m.expected.size,) * 2 != (1, 1)),
    HintRule(_LENGTH, "the port lacks the last element. `range`, `np.arange` and slices stop before their end.",
             "`range(a, b + 1)`, `x[a - 1 : b]`, or `pyport.matlab.colon(a, step, b)` for a:step:b.",
             lambda e, a: (e[:-1], a), producer=_RANGE_CODE, is_from_loop=True),
    HintRule(_LENGTH, "the port lacks the first element.",
             "start at index 0, or record the start: `history = [start]`.",
             lambda e, a: (e[1:], a), producer=_RANGE_CODE, is_from_loop=True),
    HintRule(_LENGTH, "the port has one more element at the end.", "`range(n)` or `range(1, n + 1)` for 1:n.",
             lambda e, a: (e, a[:-1]), producer=_RANGE_CODE, is_from_loop=True),
    HintRule(_LENGTH, "the port has one more element at the start.", "`range(1, n + 1)` for 1:n.",
             lambda e, a: (e, a[1:]), producer=_RANGE_CODE, is_from_loop=True),
    HintRule("appended repeatedly",
             "every step holds the last value: one array was appended again and again, then changed.",
             "`history.append(w.copy())`, or `w = w - step` in place of `w -= step`.",
             lambda e, a: (np.broadcast_to(e[-1], e.shape), a), lambda m: m.expected.ndim > 1, None, is_from_loop=True),
    HintRule("integer wrap", "MATLAB's {mismatch.expected.dtype} stops at its limits, where NumPy's wraps around.",
             "compute in floats, then `pyport.matlab.saturate(x, np.{mismatch.expected.dtype})`.", _undo_wrap),
    HintRule("ties to even", "MATLAB rounds halves away from zero; `round` and `np.round` go to the even neighbour.",
             "`pyport.matlab.round_half_away(x)`.",
             lambda e, a: (e, np.where((e * 1.0 - a == np.sign(e)) & (a % 2 == 0), e, a)),
             lambda m: m.is_beyond_chance(3) and is_integer_valued(m.expected), "round|rint"),
    HintRule("0-based", "every value is one lower, as if counted from 0 where MATLAB counts from 1.",
             "add 1 to an index (`np.argmax(x) + 1`), and give plots their x: `np.arange(1, n + 1)`.",
             lambda e, a: (np.where(e >= 1, e - 1.0, np.nan), a),
             lambda m: m.is_beyond_chance(3) and m.expected.dtype != bool and is_integer_valued(m.actual),
             r"arg(max|min|sort)|nonzero|where|searchsorted|index|range|enumerate|unique|plot|stem|semilog"),
    HintRule("truncation", "the fractions were cut off, by an integer array, by `astype` or by `//`.",
             "compute in floats and divide with `/`. For MATLAB's integer casts, use `pyport.matlab.saturate`.",
             _undo_truncation,
             lambda m: m.actual.any() if m.expected.size > 2 else m.is_beyond_chance(3) and m.actual.dtype.kind in "iu",
             r"//|int|floor|trunc|dtype|\] *[-+*/]?=|zeros_like"),
    HintRule("conjugated", "the port is the complex conjugate. MATLAB's ' and dot conjugate; `.T` and `np.dot` do not.",
             "`x.conj().T` for x', `np.vdot(a, b)` for dot(a, b).", lambda e, a: (e, a.conj())),
    HintRule("sign", "the sign is flipped.", _SIGN_ADVICE, lambda e, a: (e, -1.0 * a)),
    HintRule("sign", "some columns or rows have the opposite sign.", _SIGN_ADVICE,
             lambda e, a: (e, np.sign((e * a.conj()).sum(axis=0).real) * a),
             lambda m: m.expected.ndim == 2 and 1 not in m.expected.shape),
    HintRule(_SHIFT, "the port is one step behind.", "start one later, or record after the update.",
             lambda e, a: (e[:-1], a[1:]), lambda m: m.distinct_count > 3, _RANGE_CODE, is_from_loop=True),
    HintRule(_SHIFT, "the port is one step ahead.",
             "start one earlier, or record before the update; x(k) is `x[k - 1]`.",
             lambda e, a: (e[1:], a[:-1]), lambda m: m.distinct_count > 3, _RANGE_CODE, is_from_loop=True),
    HintRule("reordered", "the same values in another order.",
             "check the direction of a sort or a flip; sort eigenvalues and roots on both sides.",
             lambda e, a: (np.sort(e, axis=None), np.sort(a, axis=None)),
             lambda m: m.expected.dtype != bool and m.expected.shape == m.actual.shape,
             r"sort|flip|::|eig|roots|unique|roll|shift|\["),
    HintRule(_FACTOR, f"{_FACTOR_CAUSE}, which is n against n − 1.",
             "divide by the same count. MATLAB's std and var are `np.std(x, ddof=1)` and `np.var(x, ddof=1)`.",
             _apply_factor, _has_count_factor),
    HintRule(_FACTOR, f"{_FACTOR_CAUSE}, which is degrees against radians.",
             "convert with `np.radians(x)` or `np.degrees(x)`.", _apply_factor, lambda m: m.has_factor(180 / math.pi)),
    HintRule(_FACTOR, f"{_FACTOR_CAUSE}, which is a factor of 2π, as between hertz and radians a second.",
             "`omega = 2 * np.pi * f`.", _apply_factor, lambda m: m.has_factor(2 * math.pi)),
    HintRule(_FACTOR, f"{_FACTOR_CAUSE}, which is one logarithm against another.",
             "`np.log` for log, and `np.log10` for log10.", _apply_factor, lambda m: m.has_factor(math.log(10))),
    HintRule(_FACTOR, f"{_FACTOR_CAUSE} throughout.", "look for a missing constant or another unit.",
             _apply_factor, lambda m: m.distinct_count > 2 and m.factor),  # any two numbers differ by some factor
    HintRule("unfilled", "the port leaves zeros at one end.",
             "check the loop's range, its `break`, and any `if` around the assignment.",
             _fill_ends, lambda m: m.expected.ndim == 1 and m.expected.size == m.actual.size > 3,
             None, is_from_loop=True),
    HintRule("growing rounding", "the two start within rounding and drift apart: the computation amplifies it.",
             "do the arithmetic in the .m file's order. If the system is chaotic, compare a shorter run with `--set`.",
             lambda e, a: (e[0], a[0]), _has_growing_error, None, is_from_loop=True),
)
# fmt: on


def find_hint(mismatch: Mismatch) -> Hint | None:
    """The first mistake of HINT_RULES that accounts for `mismatch`."""
    if not 0 < mismatch.expected.size <= _MAX_ELEMENT_COUNT or not mismatch.actual.size:
        return None
    for rule in HINT_RULES:
        if rule.fits_code(mismatch) and _accounts_for(rule, mismatch):
            return Hint(rule.kind, rule.cause.format(mismatch=mismatch), rule.advice.format(mismatch=mismatch))
    return None


def _accounts_for(rule: HintRule, mismatch: Mismatch) -> bool:
    expected, actual = mismatch.expected, mismatch.actual
    try:
        with np.errstate(all="ignore"):
            if not rule.guard(mismatch):
                return False
            if _is_match(*rule.transform(expected, actual)):
                return True
            return expected.ndim > 1 and _is_match(*rule.transform(expected.T, actual.T))
    except ValueError, IndexError, TypeError:  # the rule does not apply to these shapes or types
        return False
