"""Convert a port's panel that numbers its bars or pixels from 0 to MATLAB's coordinates, which start at 1."""

from dataclasses import replace

import numpy as np

from pyport.model.figure import Panel, Series
from pyport.model.values import Array

# For each kind of series whose positions are indices by default: the axes along which they are.
_INDEX_AXES = {"bar": "x", "barh": "y", "image": "xy"}


def find_zero_based_axes(expected: Panel, actual: Panel) -> set[str]:
    """The axes on which the bars or pixels of `expected` start at 1, and those of `actual` at 0.

    Bars count only under tick labels, since otherwise their positions are what the reader sees.
    """
    axes = set()
    for kind, index_axes in _INDEX_AXES.items():
        if kind != "image" and not actual.tick_labels:
            continue
        for axis in index_axes:
            # The first bar of a group is beside its position.
            if _find_start(expected, kind, axis) == 1 and -1 < _find_start(actual, kind, axis) < 0.5:
                axes.add(axis)
    return axes


def shift_indexed_series(panel: Panel, axes: set[str]) -> Panel:
    """`panel` with 1 added on `axes` to the positions of its bars, pixels and tick labels."""
    all_series = (_shift_series(series, axes) if series.kind in _INDEX_AXES else series for series in panel.series)
    return replace(panel, series=tuple(all_series), tick_positions=_add_one(panel.tick_positions, axes))


def shift_panel(panel: Panel, axes: set[str]) -> Panel:
    """`panel` with 1 added to every coordinate on `axes`."""
    return replace(
        panel,
        series=tuple(_shift_series(series, axes) for series in panel.series),
        tick_positions=_add_one(panel.tick_positions, axes),
        limits=panel.limits and _add_one(panel.limits, axes),
        automatic_limits=_add_one(panel.automatic_limits, axes),
    )


def _get_data_key(kind: str, axis: str) -> str:
    """The key of the array that a series of `kind` draws along `axis`."""
    return {"x": "y", "y": "x"}[axis] if kind == "barh" else axis


def _find_start(panel: Panel, kind: str, axis: str) -> float:
    """The lowest position on `axis` of the series of `kind`, or infinity if `panel` has none."""
    arrays = (series.data[_get_data_key(kind, axis)] for series in panel.series if series.kind == kind)
    return min((float(array.min(initial=np.inf)) for array in arrays), default=np.inf)


def _shift_series(series: Series, axes: set[str]) -> Series:
    if series.kind == "text" and series.options["units"] != "data":
        return series
    keys = {_get_data_key(series.kind, axis) for axis in axes if axis == "x" or series.y_axis == "left"}
    return replace(series, data=_add_one(series.data, keys))


def _add_one(arrays: dict[str, Array], keys: set[str]) -> dict[str, Array]:
    return {key: array + 1 if key in keys else array for key, array in arrays.items()}
