"""Compare the axis limits that a script sets."""

from dataclasses import replace

import numpy as np

from pyport.comparison.figures.checker import Checker
from pyport.comparison.numbers import are_within_tolerance
from pyport.comparison.tolerance import DOUBLE_RTOL
from pyport.model.blocks import find_max_magnitude
from pyport.model.comparison import DifferenceKind
from pyport.model.figure import Panel
from pyport.model.values import Array

_LIMIT_KINDS = {
    "x": DifferenceKind.X_LIMITS,
    "y": DifferenceKind.Y_LIMITS,
    "z": DifferenceKind.Z_LIMITS,
    "c": DifferenceKind.COLOR_LIMITS,
}


def are_coordinates_equal(expected: Array, actual: Array, axis: str, panel: Panel, checker: Checker) -> bool:
    """Whether `actual` equals `expected` within the tolerance of the data on `axis`, from which they often derive."""
    name = axis[-1]
    all_series = [series for series in panel.series if name in series.data]
    tolerance = checker.find_tolerance(*(series.data[name] for series in all_series))
    tolerance = replace(tolerance, atol=tolerance.atol + DOUBLE_RTOL * 1e-3 * find_max_magnitude(expected))
    sigma = checker.get_max_sigma(all_series, name)
    return are_within_tolerance(expected, actual, tolerance, sigma)


def format_coordinates(values: Array) -> str:
    return ", ".join(f"{value:.6g}" for value in values)


def check_limits(expected: Panel, actual: Panel, path: str, checker: Checker) -> None:
    if expected.limits is None or actual.limits is None:
        return
    _check_nothing_is_cropped(expected, actual.limits, path, checker)
    port_limits = actual.automatic_limits | actual.limits
    for axis, limits in expected.limits.items():
        if np.isnan(limits).any():
            checker.not_compared.append(f"{path}: the {axis} limits, which derive from automatic limits")
        # Both libraries replace a limit that a logarithmic axis cannot show.
        is_fixed = np.isfinite(limits) & ((limits > 0) | ("log" not in expected.scales.get(axis, "")))
        if not is_fixed.any():
            continue
        kind = _LIMIT_KINDS[axis[-1]]
        if axis in port_limits:
            if not are_coordinates_equal(limits[is_fixed], port_limits[axis][is_fixed], axis, expected, checker):
                ends, port_ends = format_coordinates(limits), format_coordinates(port_limits[axis])
                problem = f"the {axis} limits are {ends} in the reference, and {port_ends} in the port"
                is_explicit = axis in actual.limits or axis == "c"
                checker.add_review_item(kind, path, problem, port_ends if is_explicit else None)
        elif axis in ("x", "y"):
            checker.add_review_item(kind, path, f"only the reference sets the {axis} limits")
        elif axis == "c" and any(series.kind in ("contour", "surface") for series in expected.series):
            checker.not_compared.append(f"{path}: the colour limits")


def _check_nothing_is_cropped(expected: Panel, port_limits: dict[str, Array], path: str, checker: Checker) -> None:
    """On an axis whose limits the reference leaves automatic, `port_limits` must show every point that it shows."""
    for axis in "xy":
        if axis not in port_limits or axis in (expected.limits or {}):
            continue
        lower, upper = port_limits[axis]
        margin = 0.01 * (upper - lower)
        values = _list_shown_values(expected, axis)
        if ((values < lower - margin) | (values > upper + margin)).any():
            problem = f"the port's {axis} limits, {lower:g} to {upper:g}, hide points that the reference shows"
            checker.add_review_item(_LIMIT_KINDS[axis], path, problem, problem)


def _list_shown_values(panel: Panel, axis: str) -> Array:
    """The coordinates on `axis` of the points of `panel` that are within its limits on the other axis."""
    other_axis = "y" if axis == "x" else "x"
    lower, upper = (panel.limits or {}).get(other_axis, (-np.inf, np.inf))
    arrays = [np.empty(0)]
    for series in panel.series:
        if series.kind in ("line", "scatter", "stem", "stairs", "errorbar") and series.y_axis == "left":
            values, others = series.data[axis], series.data[other_axis]
            if values.shape == others.shape:  # otherwise nothing is drawn
                arrays.append(values[(others >= lower) & (others <= upper)])
    values = np.concatenate(arrays)
    return values[np.isfinite(values) & ((values > 0) | ("log" not in panel.scales.get(axis, "")))]
