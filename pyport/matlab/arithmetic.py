"""The colon range, rounding and integer casts, where NumPy's closest equivalent gives a different result."""

import math
import sys
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray


def colon(start: float, step_or_stop: float, stop: float | None = None) -> NDArray[np.float64]:
    """Return `start:stop` for two arguments, or `start:step:stop` for three. The range includes `stop`."""
    start, step, stop = map(float, (start, 1, step_or_stop) if stop is None else (start, step_or_stop, stop))
    if not all(map(math.isfinite, (start, step, stop))):
        raise ValueError(f"colon: expected finite numbers, not {start}:{step}:{stop}")
    if step == 0 or (stop - start) / step < 0:
        return np.empty(0)
    step_count = round((stop - start) / step)
    # The end counts as reached when only rounding overshoots it, as in 0:0.1:0.3.
    overshoot = (start + step_count * step - stop) * math.copysign(1, step)
    if overshoot > 3 * sys.float_info.epsilon * max(abs(start), abs(stop)):
        step_count -= 1
    points: NDArray[np.float64] = start + np.arange(step_count + 1.0) * step
    return np.minimum(points, stop) if step > 0 else np.maximum(points, stop)


def round_half_away(x: ArrayLike) -> Any:
    """Return `x` rounded as MATLAB's `round` does, with ties away from zero. `np.round` rounds ties to even."""
    values = np.asarray(x)
    if values.dtype.kind in "biu":
        return values[()]
    # floor(x + 0.5) would round 0.49999999999999994 up.
    fraction, integer_part = np.modf(values)
    return integer_part + np.copysign(np.abs(fraction) >= 0.5, values)


def saturate(x: ArrayLike, dtype: DTypeLike) -> Any:
    """Return `x` as the integer `dtype`, as MATLAB's `uint8(x)` does: rounded, clamped, and with 0 for NaN."""
    limits = np.iinfo(np.dtype(dtype).name)
    values = np.asarray(round_half_away(x))
    if values.dtype.kind == "f":
        values = np.nan_to_num(values.astype(np.float64))
    # Compared before the cast, since the largest 64-bit integers are not doubles.
    is_above, is_below = values >= limits.max, values <= limits.min
    result = np.where(is_above | is_below, 0, values).astype(dtype)
    result[is_above], result[is_below] = limits.max, limits.min
    return result[()]
