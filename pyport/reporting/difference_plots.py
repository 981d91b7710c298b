"""The plot of a differing array: an overlay with its error by step, or a heat map.

A large array is pooled by its extremes and never sampled, so that one mismatch among a million still shows.
"""

import math
from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator

from pyport.figures.draw import encode_png, mask_extreme_values, use_drawing_settings
from pyport.model.comparison import Difference
from pyport.model.values import Array

_MAX_BUCKET_COUNT = 1000
_MAX_CELLS_PER_AXIS = 100
MISMATCH_COLOUR = "#d7191c"
# Inside the axes, a legend could cover the one mismatch.
_LEGEND_ABOVE = {"loc": "lower left", "bbox_to_anchor": (0, 1), "ncols": 2, "frameon": False}


def render_difference_png(difference: Difference) -> bytes | None:
    with use_drawing_settings():
        canvas = draw_difference(difference)
        return encode_png(canvas) if canvas else None


def draw_difference(difference: Difference) -> Canvas | None:
    """Return the plot of the two arrays in `difference`, or None if they are scalars or matrices of two shapes."""
    ref, port, mask = difference.expected, difference.actual, difference.mismatch_mask
    if ref is None or port is None or min(ref.size, port.size) < 2:
        return None
    canvas = Canvas(figsize=(9, 3.2), layout="constrained")
    if ref.ndim == port.ndim == 1:
        _draw_overlay(canvas, ref, port, mask)
    elif mask is not None:
        _draw_heat_map(canvas, *(array.reshape(len(array), -1, order="F") for array in (ref, port, mask)))
    else:
        return None
    return canvas


def _convert_to_real(values: Array) -> Array:
    return mask_extreme_values(np.abs(values) if values.dtype.kind == "c" else values.astype(float))


def _list_bucket_starts(length: int, max_count: int) -> Array:
    """Return the start indices of at most `max_count` equal buckets that cover `length` elements."""
    return np.arange(0, length, math.ceil(length / max_count))


def _compute_envelope(values: Array) -> tuple[Array, Array]:
    """Return the x and y of a line through the minimum and maximum of each bucket of `values`. x counts from 1."""
    starts = _list_bucket_starts(values.size, _MAX_BUCKET_COUNT)
    extremes = np.column_stack([np.fmin.reduceat(values, starts), np.fmax.reduceat(values, starts)])
    return np.repeat(starts + 1, 2), extremes.ravel()


def _draw_overlay(canvas: Canvas, ref: Array, port: Array, mask: Array | None) -> None:
    value_axes = canvas.add_subplot(1, 1 if mask is None else 2, 1)
    value_axes.plot(*_compute_envelope(_convert_to_real(ref)), color="0.7", linewidth=3.5, label="reference")
    value_axes.plot(*_compute_envelope(_convert_to_real(port)), color="#1f4e9c", linewidth=1, label="port")
    value_axes.set(xlabel="element, from 1", ylabel="magnitude" if ref.dtype.kind == "c" else "value")
    value_axes.legend(**_LEGEND_ABOVE)
    if mask is not None:
        _draw_errors(canvas.add_subplot(1, 2, 2), _convert_to_real(np.abs(ref * 1.0 - port)), mask)
    for axes in canvas.axes:
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))


def _draw_errors(axes: Any, error: Array, mask: Array) -> None:
    starts = _list_bucket_starts(error.size, _MAX_BUCKET_COUNT)
    max_errors = np.fmax.reduceat(np.where(error > 0, error, np.nan), starts)
    is_mismatch = np.logical_or.reduceat(mask, starts)
    axes.plot(
        starts[~is_mismatch] + 1, max_errors[~is_mismatch], ".", color="0.6", markersize=3, label="within tolerance"
    )
    axes.plot(starts[is_mismatch] + 1, max_errors[is_mismatch], ".", color=MISMATCH_COLOUR, label="different")
    # An Inf or a NaN has no height, so every mismatching bucket also gets a tick along the top.
    axes.plot(
        starts[is_mismatch] + 1,
        np.full(is_mismatch.sum(), 0.98),
        "|",
        color=MISMATCH_COLOUR,
        transform=axes.get_xaxis_transform(),
    )
    if np.isfinite(max_errors).any():
        axes.set_yscale("log")
    axes.set(
        xlabel="element, from 1",
        ylabel="|reference − port|",
        xlim=(-0.02 * error.size, 1.02 * error.size + 1),
    )
    axes.margins(y=0.12)
    axes.legend(**_LEGEND_ABOVE)


def _pool_values(values: Array, reduce: np.ufunc) -> Array:
    """Return the matrix `values` in at most `_MAX_CELLS_PER_AXIS` rows and columns, each block combined by `reduce`."""
    for axis in (0, 1):
        values = reduce.reduceat(values, _list_bucket_starts(values.shape[axis], _MAX_CELLS_PER_AXIS), axis=axis)
    return values


def _draw_heat_map(canvas: Canvas, ref: Array, port: Array, mask: Array) -> None:
    rows, columns = ref.shape
    style = {"extent": (0.5, columns + 0.5, rows + 0.5, 0.5), "aspect": "auto", "interpolation": "nearest"}
    images = [_pool_values(_convert_to_real(array), np.fmax) for array in (ref, port)]
    panels = canvas.subplots(1, 3, sharey=True)
    for axes, title, values in zip(panels, ("reference", "port"), images, strict=False):
        image = axes.imshow(values, vmin=np.nanmin(images), vmax=np.nanmax(images), **style)
        axes.set_title(title)
    canvas.colorbar(image, ax=panels[:2])
    panels[2].imshow(
        _pool_values(mask, np.logical_or), cmap=ListedColormap(["0.95", MISMATCH_COLOUR]), vmin=0, vmax=1, **style
    )
    panels[2].set_title("where they differ")
    panels[2].spines[:].set_visible(False)  # a frame would cover a mismatching cell on the edge
    panels[0].set_ylabel("row")
    for axes in panels:
        axes.set_xlabel("column")
        axes.locator_params(integer=True, nbins=5)
