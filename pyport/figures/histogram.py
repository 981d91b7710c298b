"""Bin the samples of a MATLAB `histogram` call, which Octave lacks."""

import math

import numpy as np

from pyport.model.figure import Series
from pyport.model.values import Array

_MAX_BIN_COUNT = 65_536  # MATLAB widens the bins beyond this


def build_histogram_series(
    samples: Array,
    edges: Array,
    counts: Array,
    limits: Array,
    bin_count: int | None,
    bin_width: float | None,
    has_integer_bins: bool,
    normalization: str,
) -> Series:
    """The histogram of `samples` or `counts`. An empty array or None stands for an option that the script omits.

    If MATLAB chooses the edges, the option `bins` is set, and the edges here serve only to draw the figure.
    """
    options = {"normalization": normalization}
    if counts.size:
        return Series("histogram", _normalize_counts(counts, edges, counts.sum(), normalization), options=options)
    finite = samples[np.isfinite(samples)]
    sample_range = (finite.min(), finite.max()) if finite.size else (0.0, 1.0)
    lower, upper = limits if limits.size else sample_range
    if not edges.size and (upper - lower) / (bin_width or 1) < _MAX_BIN_COUNT:
        if has_integer_bins:
            edges = _compute_integer_edges(lower, upper, has_limits=bool(limits.size))
        elif bin_width:
            edges = _compute_fixed_width_edges(lower, upper, bin_width, has_limits=bool(limits.size))
        if edges.size and not limits.size:
            options["edges"] = "from width"
    if not edges.size and bin_count and limits.size:
        edges = np.linspace(lower, upper, bin_count + 1)
    if edges.size:
        data = {"edges": edges}
    else:
        edges = np.histogram_bin_edges(finite, bin_count or "sturges", (lower, upper))
        options["bins"] = str(bin_count or "any")
        data = {"limits": limits} if limits.size else {}
    return Series(
        "histogram", compute_bars(samples, edges, normalization) | {"samples": samples} | data, options=options
    )


def _compute_fixed_width_edges(lower: float, upper: float, width: float, has_limits: bool) -> Array:
    """Multiples of `width` that cover the samples. With limits, the last bin may be narrower."""
    start = lower if has_limits else width * math.floor(lower / width)
    edges = start + width * np.arange(max(1, math.ceil((upper - start) / width - 1e-12)) + 1)
    return np.append(edges[:-1], upper if has_limits else max(upper, edges[-1]))


def _compute_integer_edges(lower: float, upper: float, has_limits: bool) -> Array:
    if has_limits:
        return np.r_[lower, np.arange(math.ceil(lower), math.floor(upper)) + 0.5, upper]
    return np.arange(math.floor(lower + 0.5), math.floor(upper + 0.5) + 2) - 0.5


def compute_bars(samples: Array, edges: Array, normalization: str) -> dict[str, Array]:
    """The centres and heights of the bars of `samples` between `edges`.

    Both MATLAB and NumPy close each bin on the left, and the last on both sides.
    """
    counts = np.histogram(samples[~np.isnan(samples)], edges)[0].astype(float)
    return _normalize_counts(counts, edges, samples.size, normalization)


def _normalize_counts(counts: Array, edges: Array, sample_count: float, normalization: str) -> dict[str, Array]:
    fractions = counts / (sample_count or 1)
    heights = {
        "count": counts,
        "countdensity": counts / np.diff(edges),
        "cumcount": counts.cumsum(),
        "probability": fractions,
        "percentage": 100 * fractions,
        "pdf": fractions / np.diff(edges),
        "cdf": fractions.cumsum(),
    }
    return {"x": (edges[:-1] + edges[1:]) / 2, "y": heights[normalization]}
