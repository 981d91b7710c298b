"""Compare the points of two series."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from pyport.comparison.figures.checker import Checker
from pyport.comparison.figures.function_plots import check_function_plot
from pyport.comparison.tolerance import Tolerance
from pyport.figures.histogram import compute_bars
from pyport.model.blocks import compute_magnitude
from pyport.model.figure import Panel, Series, build_band_outline
from pyport.model.values import Array

Data = dict[str, Array]

# Kinds that draw the same thing from the same points.
_FAMILIES = {"scatter": "line", "polar scatter": "polar line", "histogram": "bar"}
# The port may have these where the reference left them to the plotting library.
_OPTIONAL_KEYS = {"levels", "samples", "edges", "limits", "c", "size", "base"}
_POSITION_RTOL = 1e-9  # of the spacing between bars or edges


def list_series(panels: Iterable[Panel]) -> list[Series]:
    return [series for panel in panels for series in panel.series]


def get_family(series: Series) -> str:
    return _FAMILIES.get(series.kind, series.kind)


def compute_checksum(series: Series) -> float:
    """A number that `series` shares with every equal series. The square root keeps the sum from overflowing."""
    return float(sum(np.sqrt(compute_magnitude(series.data[key])).sum() for key in "yz" if key in series.data))


def summarize_series(all_series: list[Series]) -> str:
    """A checksum of the points in `all_series`, with few enough digits to be the same on another machine."""
    return f"{len(all_series)} {sum(map(compute_checksum, all_series)):.6g}"


def check_series(series: Series, port_series: Series, path: str, checker: Checker) -> None:
    """Add the first difference between the points of `series` and `port_series`."""
    expected_series, actual_series = _convert_to_common_kind(series, port_series)
    if series.y_axis != port_series.y_axis:
        problem = f"it is on the {series.y_axis} y axis, and the port's is on the {port_series.y_axis}"
        return checker.add_series_difference(path, problem, port_series)
    if series.kind == "function" and port_series.kind in ("function", "line", "scatter"):
        return check_function_plot(series, port_series, path, checker)
    family = get_family(expected_series)
    if family != get_family(actual_series):
        problem = f"the reference draws a {series.kind}, and the port a {port_series.kind}"
        return checker.add_series_difference(path, problem, port_series)
    expected, actual = dict(expected_series.data), dict(actual_series.data)
    if series.kind == "histogram" and (bin_problem := _align_bins(series, port_series, expected, actual)):
        return checker.add_series_difference(path, bin_problem, port_series)
    if family in ("bar", "barh"):
        _align_bars(series, expected, actual)
    elif family in ("surface", "contour", "pcolor"):
        expected, actual = _expand_grid(expected), _expand_grid(actual)
    elif family == "polygon":
        expected, actual = _align_outlines(expected, actual)
    return _check_data(series, expected, actual, path, checker)


def _check_data(series: Series, expected: Data, actual: Data, path: str, checker: Checker) -> None:
    """`expected` is the data of `series`, after its alignment with `actual`."""
    for key in expected | actual:
        if key not in expected and key in _OPTIONAL_KEYS:
            continue
        if key not in expected or key not in actual:
            checker.add_difference(path, f"only the {'reference' if key in expected else 'port'} has `{key}` data")
            return
        original = series.data.get(key, expected[key])
        if series.kind == "image" and key != "c":
            tolerance = _get_pixel_tolerance(expected, actual, key)
        else:
            tolerance = checker.find_tolerance(original)
        sigma = checker.get_sigma(series, key) if expected[key] is original else checker.get_max_sigma([series], key)
        if not checker.check_array(path, key, expected[key], actual[key], tolerance, sigma):
            return


def _convert_to_common_kind(expected: Series, actual: Series) -> tuple[Series, Series]:
    if {expected.kind, actual.kind} == {"area", "polygon"}:
        return _convert_to_polygon(expected), _convert_to_polygon(actual)
    if expected.options.get("drawn as") == actual.kind and actual.data["x"].size == 2:
        # Both span their own automatic limits.
        (key,) = expected.data
        if np.ptp(actual.data[key]) == 0:
            return expected, replace(actual, kind=expected.kind, data={key: actual.data[key][:1]})
    return expected, actual


def _convert_to_polygon(series: Series) -> Series:
    if series.kind == "polygon":
        return series
    x, y = series.data["x"], series.data["y"]
    return replace(series, kind="polygon", data=build_band_outline(x, y, np.zeros_like(y)))


def _align_bins(series: Series, port_series: Series, expected: Data, actual: Data) -> str | None:
    """Reduce both histograms to what the script determines. Returns the problem, if the port's bins do not fit."""
    limits = expected.pop("limits", None)
    if "samples" in expected and "samples" in actual:
        # A port may select the samples within the limits itself.
        bounds = expected.get("edges", limits)
        for data in (expected, actual):
            samples = data["samples"][~np.isnan(data["samples"])]
            if bounds is not None:
                samples = samples[(samples >= bounds[0]) & (samples <= bounds[-1])]
            data["samples"] = np.sort(samples)
    else:
        expected.pop("samples", None)
    if "edges" in expected and "edges" in actual:
        _align_edges(expected, actual, trims_port=series.options.get("edges") == "from width")
    else:
        expected.pop("edges", None)
    bins = series.options.get("bins")
    # A golden that is compared with its own script has the same provisional edges.
    if bins in (None, port_series.options.get("bins")):
        return None
    if "edges" not in actual:
        return "MATLAB chooses this histogram's edges, so the port must draw it with `hist`"
    if bins not in ("any", str(actual["y"].size)):
        return f"the reference has {bins} bins, and the port {actual['y'].size}"
    edges, samples = actual["edges"], actual["samples"][np.isfinite(actual["samples"])]
    if limits is not None and not np.allclose(edges[[0, -1]], limits, rtol=0, atol=_POSITION_RTOL * np.ptp(limits)):
        return f"the reference's bins span {limits[0]:g} to {limits[1]:g}, and the port's {edges[0]:g} to {edges[-1]:g}"
    if ((samples < edges[0]) | (samples > edges[-1])).any():
        return "the port's bins omit some of the samples"
    if expected["samples"].shape == actual["samples"].shape:
        # The heights must still be those of the samples in the port's bins.
        omitted = np.full(series.data["samples"].size - actual["samples"].size, np.nan)
        expected |= compute_bars(np.append(actual["samples"], omitted), edges, series.options["normalization"])
    else:
        del expected["x"], expected["y"]
    return None


def _align_edges(expected: Data, actual: Data, trims_port: bool) -> None:
    edges = expected["edges"]
    atol = _POSITION_RTOL * np.diff(edges).min()
    if trims_port:  # it may have further bins beyond the samples
        start = int(np.searchsorted(actual["edges"], edges[0] - atol))
        if np.allclose(actual["edges"][start : start + 1], edges[0], rtol=0, atol=atol):
            end = start + edges.size - 1
            if not actual["y"][:start].any() and not actual["y"][end:].any():
                actual |= {
                    "edges": actual["edges"][start : end + 1],
                    "x": actual["x"][start:end],
                    "y": actual["y"][start:end],
                }
    if actual["edges"].shape == edges.shape and np.allclose(actual["edges"], edges, rtol=0, atol=atol):
        actual["edges"] = edges


def _align_bars(series: Series, expected: Data, actual: Data) -> None:
    """Give `actual` the positions of `expected`, if it is only offset within a group. matplotlib has no groups."""
    actual.setdefault("base", np.zeros_like(actual["y"]))
    if "y" in expected:
        expected.setdefault("base", np.zeros_like(expected["y"]))
    if "x" not in expected or expected["x"].shape != actual["x"].shape or not expected["x"].size:
        return
    spacing = np.abs(np.diff(expected["x"])).min() if expected["x"].size > 1 else 1.0
    offsets = actual["x"] - expected["x"]
    max_offset = (0.9 if series.is_grouped else _POSITION_RTOL) * spacing
    if np.ptp(offsets) <= _POSITION_RTOL * spacing and abs(offsets[0]) <= max_offset:
        actual["x"] = expected["x"]


def _expand_grid(data: Data) -> Data:
    """`data` with its x and y as matrices, whether they were given so or as vectors."""
    shape = data["z"].shape
    x, y = (data[key] if data[key].shape == shape else data[key].ravel() for key in "xy")
    if len(shape) == 2 and x.shape == shape[1:] and y.shape == shape[:1]:
        x, y = np.meshgrid(x, y, copy=False)
    return {"z": data["z"]} | data | {"x": x, "y": y}


def _align_outlines(expected: Data, actual: Data) -> tuple[Data, Data]:
    """The vertices of both outlines, with those of `actual` in the rotation and direction nearest to `expected`."""
    vertices, port_vertices = (np.stack([data["x"], data["y"]])[:, :-1] for data in (expected, actual))
    if vertices.shape != port_vertices.shape:
        vertices, port_vertices = (v[:, (v != np.roll(v, 1, axis=1)).any(axis=0)] for v in (vertices, port_vertices))
    if vertices.shape != port_vertices.shape or not vertices.size:
        return expected, actual
    scale = compute_magnitude(vertices).max(axis=1, keepdims=True) + np.finfo(float).tiny
    starts = np.argsort((np.abs(port_vertices - vertices[:, :1]) / scale).sum(axis=0), kind="stable")[:4]
    steps = np.arange(vertices.shape[1])
    orders = [port_vertices[:, (start + sign * steps) % steps.size] for start in (0, *starts) for sign in (1, -1)]
    nearest = min(orders, key=lambda order: np.nansum(np.abs(order - vertices) / scale))
    return dict(zip("xy", vertices, strict=True)), dict(zip("xy", nearest, strict=True))


def _get_pixel_tolerance(image: Data, port_image: Data, key: str) -> Tolerance:
    """One pixel of `image` along `key`. MATLAB positions an image by its pixels' centres, and matplotlib by edges."""
    pixel_count = image["c"].shape[0 if key == "y" else 1]
    if np.diff(image[key]) * np.diff(port_image[key]) < 0:  # two pixels that are swapped are each one pixel away
        return Tolerance(0)
    span = abs(float(image[key][1] - image[key][0]))
    return Tolerance(0, 1.001 * (span / (pixel_count - 1) if pixel_count > 1 else 1))
