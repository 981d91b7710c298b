"""Record the data of the plotting calls whose artists do not keep it."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from mpl_toolkits.mplot3d import Axes3D

from pyport.model.figure import Series, build_band_outline
from pyport.model.values import Array


@dataclass(frozen=True)
class Call:
    """The series that one call drew, and the artists that represent them."""

    series: list[Series]
    artists: list[Any]
    handles: list[Any]  # what a legend would point to, for each series


Reader = Callable[[tuple[Any, ...], dict[str, Any], Any], list[tuple[Series, Any]]]


def convert_to_floats(values: Any) -> Array:
    """A copy of `values` in doubles, with NaN where it is masked."""
    return np.asarray(np.ma.filled(np.ma.asarray(values).real.astype(float), np.nan))


def _build_grid_series(kind: str, x: Any, y: Any, z: Any) -> Series:
    return Series(kind, {"x": convert_to_floats(x), "y": convert_to_floats(y), "z": convert_to_floats(z)})


def _read_contour(args: tuple[Any, ...], arguments: dict[str, Any], result: Any) -> list[tuple[Series, Any]]:
    if len(args) < 3:
        rows, columns = np.shape(args[0])
        args = (np.arange(columns), np.arange(rows), *args)
    series = _build_grid_series("contour", *args[:3])
    series.data["levels"] = convert_to_floats(result.levels)
    return [(series, result)]


def _read_surface(args: tuple[Any, ...], arguments: dict[str, Any], result: Any) -> list[tuple[Series, Any]]:
    return [(_build_grid_series("surface", arguments["X"], arguments["Y"], arguments["Z"]), result)]


def _read_color_grid(args: tuple[Any, ...], arguments: dict[str, Any], result: Any) -> list[tuple[Series, Any]]:
    rows, columns = np.shape(args[-1])[:2]
    x, y = args[:2] if len(args) == 3 else (np.arange(columns), np.arange(rows))
    return [(_build_grid_series("pcolor", x, y, args[-1]), result)]


def _read_histogram(args: tuple[Any, ...], arguments: dict[str, Any], result: Any) -> list[tuple[Series, Any]]:
    heights, edges, bars = result
    if np.ndim(heights) != 1:
        return []
    data = {"x": (edges[:-1] + edges[1:]) / 2, "y": heights, "samples": np.ravel(arguments["x"])}
    data["edges"] = edges
    return [(Series("histogram", {key: convert_to_floats(value) for key, value in data.items()}), bars[0])]


def _read_errorbar(args: tuple[Any, ...], arguments: dict[str, Any], result: Any) -> list[tuple[Series, Any]]:
    data = {"x": convert_to_floats(arguments["x"]).ravel(), "y": convert_to_floats(arguments["y"]).ravel()}
    for key, keys in (("yerr", ("below", "above")), ("xerr", ("left", "right"))):
        if arguments.get(key) is not None:
            errors = np.broadcast_to(convert_to_floats(arguments[key]), (2, data["x"].size))
            data.update(zip(keys, errors, strict=True))
    return [(Series("errorbar", data), result)]


def _read_stem(args: tuple[Any, ...], arguments: dict[str, Any], result: Any) -> list[tuple[Series, Any]]:
    x, y = convert_to_floats(result.markerline.get_xydata()).T
    return [(Series("stem", {"x": x, "y": y}), result)]


def _read_area(args: tuple[Any, ...], arguments: dict[str, Any], result: Any) -> list[tuple[Series, Any]]:
    if arguments.get("where") is not None:
        return []
    x, y, base = np.broadcast_arrays(*(convert_to_floats(arguments.get(key, 0)) for key in ("x", "y1", "y2")))
    series = Series("polygon", build_band_outline(x, y, base)) if base.any() else Series("area", {"x": x, "y": y})
    return [(series, result)]


def _read_quiver(args: tuple[Any, ...], arguments: dict[str, Any], result: Any) -> list[tuple[Series, Any]]:
    data = {"x": result.X, "y": result.Y, "u": result.U, "v": result.V}
    return [(Series("quiver", {key: convert_to_floats(value) for key, value in data.items()}), result)]


def _read_pie(args: tuple[Any, ...], arguments: dict[str, Any], result: Any) -> list[tuple[Series, Any]]:
    # MATLAB omits a slice of size zero.
    fractions = convert_to_floats(result.fracs)
    slices = []
    for position, index in enumerate(np.flatnonzero(fractions), 1):
        options = {
            "text": str(result.wedges[index].get_label()),
            "inner text": result.texts[-1][index].get_text() if arguments.get("autopct") else "",
        }
        data = {"x": convert_to_floats([position]), "y": fractions[[index]]}
        slices.append((Series("pie slice", data, options=options), result.wedges[index]))
    return slices


def _build_constant_line_reader(axis: str) -> Reader:
    return lambda args, arguments, result: [
        (Series(f"{axis}line", {axis: convert_to_floats([arguments.get(axis, 0)])}), result)
    ]


def install_call_recording(patch: Callable[[Any, str, Any], None]) -> None:
    """Wrap the plotting methods, so that each Axes collects its Calls in `pyport_calls`."""
    readers: dict[str, Reader] = {
        **dict.fromkeys(("contour", "contourf"), _read_contour),
        **dict.fromkeys(("pcolor", "pcolormesh"), _read_color_grid),
        "pie": _read_pie,
        "hist": _read_histogram,
        "errorbar": _read_errorbar,
        "stem": _read_stem,
        "fill_between": _read_area,
        "quiver": _read_quiver,
        "axvline": _build_constant_line_reader("x"),
        "axhline": _build_constant_line_reader("y"),
    }
    for name, reader in readers.items():
        patch(Axes, name, _wrap_method(getattr(Axes, name), reader))
    for name in ("plot_surface", "plot_wireframe"):
        patch(Axes3D, name, _wrap_method(getattr(Axes3D, name), _read_surface))
    create_legend = Legend.__init__

    # A legend keeps only copies of the artists that it labels.
    @functools.wraps(create_legend)
    def create_and_record_legend(legend: Any, parent: Any, handles: Any, labels: Any, **kwargs: Any) -> None:
        handles, labels = list(handles), list(labels)
        create_legend(legend, parent, handles, labels, **kwargs)
        legend.pyport_entries = list(zip(handles, labels, strict=False))

    patch(Legend, "__init__", create_and_record_legend)


def _wrap_method(method: Callable[..., Any], reader: Reader) -> Callable[..., Any]:
    @functools.wraps(method)
    def call_and_record(axes: Any, *args: Any, **kwargs: Any) -> Any:
        existing_artists = set(axes.get_children())
        result = method(axes, *args, **kwargs)
        try:
            entries = reader(args, inspect.signature(method).bind(axes, *args, **kwargs).arguments, result)
        except TypeError, ValueError:
            # Dates or names for numbers: the artists are then read one by one, or listed as unreadable.
            return result
        if entries:
            artists = [artist for artist in axes.get_children() if artist not in existing_artists]
            call = Call([series for series, _ in entries], artists, [handle for _, handle in entries])
            vars(axes).setdefault("pyport_calls", []).append(call)
        return result

    return call_and_record
