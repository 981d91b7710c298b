"""Draw a captured figure with matplotlib, whichever engine it came from."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure as Canvas
from matplotlib.lines import Line2D

from pyport.figures.fonts import list_font_families
from pyport.figures.labels import strip_markup
from pyport.model.figure import Figure, Panel, Series
from pyport.model.values import Array

_MAX_BAR_COUNT = 500
_MAX_GRID_LENGTH = 150
_MAX_MAGNITUDE = 1e300  # matplotlib's own arithmetic overflows on the last steps before Inf


@contextmanager
def use_drawing_settings(text: str = "") -> Iterator[None]:
    """Settings for drawing users' data, in a font that covers the characters of `text`."""
    settings: Any = {"font.family": list_font_families(text), "agg.path.chunksize": 20_000}
    with matplotlib.rc_context(settings), warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


def encode_png(canvas: Canvas, dpi: int = 100) -> bytes:
    file = io.BytesIO()
    canvas.savefig(file, format="png", dpi=dpi, metadata={"Software": None})
    return file.getvalue()


def render_png(figure: Figure, dpi: int = 100) -> bytes:
    labels = [label for panel in figure.panels for label in panel.labels.values()]
    labels += [series.label + series.options.get("text", "") for panel in figure.panels for series in panel.series]
    with use_drawing_settings(figure.title + "".join(labels)):
        return encode_png(draw_figure(figure), dpi)


def mask_extreme_values(values: Array) -> Array:
    return np.where(np.abs(values) < _MAX_MAGNITUDE, values, np.nan)


def draw_figure(figure: Figure) -> Canvas:
    """`figure` drawn with matplotlib's defaults, so that a correct port's own figure has the same pixels."""
    rows, columns = (1 + max(getattr(panel, key) for panel in figure.panels) for key in ("row", "column"))
    has_twin_axes = any(series.y_axis == "right" for series in figure.panels[0].series)
    canvas = Canvas(layout="constrained" if rows * columns > 1 or has_twin_axes else None)
    for panel in figure.panels:
        kinds = {series.kind for series in panel.series}
        is_3d = "surface" in kinds or any("z" in s.data and s.kind in ("line", "scatter") for s in panel.series)
        projection = "polar" if kinds & {"polar line", "polar scatter"} else None
        axes = canvas.add_subplot(
            rows, columns, panel.row * columns + panel.column + 1, projection="3d" if is_3d else projection
        )
        _draw_panel(axes, panel)
    if figure.title:
        canvas.suptitle(strip_markup(figure.title), parse_math=False)
    return canvas


def _draw_panel(left: Any, panel: Panel) -> None:
    right = left.twinx() if any(series.y_axis == "right" for series in panel.series) else left
    slices = [series for series in panel.series if series.kind == "pie slice"]
    if slices:
        names = [strip_markup(series.options["text"] or series.label) for series in slices]
        fractions = [series.data["y"][0] for series in slices]
        left.pie(fractions, labels=names, normalize=sum(fractions) > 1, startangle=90, textprops={"parse_math": False})
    for series in panel.series:
        if series.kind == "text":
            _draw_text(right if series.y_axis == "right" else left, series)
    legend_entries = _draw_series(left, right, panel)
    _format_axes(left, right, panel)
    if legend_entries:
        # Finding the best location takes seconds among a million points.
        has_many_points = sum(series.data.get("x", np.empty(0)).size for series in panel.series) > 200_000
        legend = right.legend(*zip(*legend_entries, strict=True), loc="upper right" if has_many_points else "best")
        for text in legend.get_texts():
            text.set_parse_math(False)


def _draw_series(left: Any, right: Any, panel: Panel) -> list[tuple[Any, str]]:
    """Draw the series of `panel` other than pie slices and texts, and return each labelled artist with its label."""
    grouped = [series for series in panel.series if series.is_grouped]
    labelled = []
    all_series = [series for series in panel.series if series.kind not in ("pie slice", "text")]
    for index, series in enumerate(all_series):
        data = {key: mask_extreme_values(values) for key, values in series.data.items()}
        style = _build_style(series, index, has_twin_axes=right is not left)
        if series.kind in ("bar", "barh", "histogram"):
            slot = next((i for i, other in enumerate(grouped) if other is series), 0)
            style |= {"slot": slot, "slots": max(len(grouped), 1)}
        renderer = _RENDERERS.get(series.kind.removeprefix("polar "), _draw_line)
        try:
            artist = renderer(right if series.y_axis == "right" else left, series.kind, data, style)
        except ValueError, TypeError:
            # A wrong port may hold shapes that cannot be drawn, and its report must still be written.
            left.annotate(f"({series.kind} not drawn)", (0.02, 0.02), xycoords="axes fraction")
            continue
        if series.label and artist is not None:
            labelled.append((artist, strip_markup(series.label)))
    return labelled


def _format_axes(left: Any, right: Any, panel: Panel) -> None:
    for key, text in panel.labels.items():
        name = key.removeprefix("right ").replace(" ", "")
        if setter := getattr(right if key.startswith("right") else left, f"set_{name}", None):
            setter(strip_markup(text), parse_math=False)
    for key, scale in panel.scales.items():
        axes = right if key.startswith("right") else left
        if hasattr(axes, f"{key[-1]}axis"):
            if "log" in scale:
                getattr(axes, f"set_{key[-1]}scale")("log")
            getattr(axes, f"{key[-1]}axis").set_inverted("reversed" in scale)
    for key, limits in (panel.limits or {}).items():
        _apply_limits(right if key.startswith("right") else left, key[-1], limits)


def _draw_text(axes: Any, series: Series) -> None:
    units = series.options["units"]
    position = (series.data["x"][0], series.data["y"][0]) if units in ("data", "axes") else (0.02, 0.95)
    coordinates = "data" if units == "data" else "axes fraction"
    axes.annotate(strip_markup(series.options["text"]), position, xycoords=coordinates, parse_math=False)


def _apply_limits(axes: Any, name: str, limits: Array) -> None:
    if hasattr(axes, f"{name}axis") and np.isfinite(mask_extreme_values(limits)).any():
        ends = [None if np.isnan(end) else end for end in mask_extreme_values(limits)]
        getattr(axes, f"set_{name}lim")(*(ends[::-1] if getattr(axes, f"{name}axis").get_inverted() else ends))


def _build_style(series: Series, index: int, has_twin_axes: bool) -> dict[str, Any]:
    names = {"color": "color", "width": "linewidth", "dash": "linestyle", "marker": "marker"}
    style: dict[str, Any] = {names[key]: value for key, value in series.style.items()}
    if style.get("marker", "o") not in Line2D.markers:
        style["marker"] = "*"
    return ({"color": f"C{index}"} if has_twin_axes else {}) | style


def _get_coordinates(data: dict[str, Array]) -> list[Array]:
    return [data[key] for key in "xyz" if key in data]


def _draw_line(axes: Any, kind: str, data: dict[str, Array], style: dict[str, Any]) -> Any:
    steps = "steps-post" if kind == "stairs" else "default"
    if kind.startswith("steps"):
        steps = kind.split()[0]
    return axes.plot(*_get_coordinates(data), drawstyle=steps, **style)[0]


def _draw_bars(axes: Any, kind: str, data: dict[str, Array], style: dict[str, Any]) -> Any:
    x, y, base = data["x"], data["y"], data.get("base", 0)
    if x.size > _MAX_BAR_COUNT:
        return (axes.hlines if kind == "barh" else axes.vlines)(x, base, base + y)
    slot, slots = style.pop("slot"), style.pop("slots")
    width = (np.abs(np.diff(x)).min() if x.size > 1 else 1) * (1 if kind == "histogram" else 0.8) / slots
    return (axes.barh if kind == "barh" else axes.bar)(x + (slot - (slots - 1) / 2) * width, y, width, base, **style)


def _draw_errorbar(axes: Any, kind: str, data: dict[str, Array], style: dict[str, Any]) -> Any:
    keys = {"yerr": ("below", "above"), "xerr": ("left", "right")}
    errors = {name: np.abs([data[low], data[high]]) for name, (low, high) in keys.items() if low in data}
    return axes.errorbar(data["x"], data["y"], capsize=3, **errors, **style)


def _draw_grid(axes: Any, kind: str, data: dict[str, Array], style: dict[str, Any]) -> None:
    x, y, z = (data[key] if min(data[key].shape) > 1 else data[key].ravel() for key in "xyz")
    if x.ndim == 1:
        x, y = np.meshgrid(x, y)
    if x.shape == z.shape:
        subsample = tuple(slice(None, None, 1 + length // _MAX_GRID_LENGTH) for length in z.shape)
        x, y, z = x[subsample], y[subsample], z[subsample]
    if kind == "surface":
        axes.plot_surface(x, y, z, cmap="viridis")
    elif kind == "contour":
        axes.contour(x, y, z, levels=data.get("levels"))
    else:
        axes.pcolormesh(x, y, z)


def _draw_image(axes: Any, kind: str, data: dict[str, Array], style: dict[str, Any]) -> None:
    pixels, edges = data["c"], []
    for (first, last), count in ((data["x"], pixels.shape[1]), (data["y"], pixels.shape[0])):
        half = (last - first) / (count - 1) / 2 if count > 1 else 0.5
        edges += [first - half, last + half]
    if pixels.ndim == 3 and pixels.max() > 1:
        pixels = pixels / 255
    axes.imshow(pixels, extent=edges, origin="lower", aspect="auto")


_RENDERERS: dict[str, Callable[[Any, str, dict[str, Array], dict[str, Any]], Any]] = {
    **dict.fromkeys(("bar", "barh", "histogram"), _draw_bars),
    **dict.fromkeys(("surface", "contour", "pcolor"), _draw_grid),
    "errorbar": _draw_errorbar,
    "image": _draw_image,
    "scatter": lambda axes, _, data, style: axes.scatter(
        *_get_coordinates(data), c=data.get("c"), s=data.get("size", 20)
    ),
    "stem": lambda axes, _, data, style: axes.stem(data["x"], data["y"]),
    "area": lambda axes, _, data, style: axes.fill_between(data["x"], data["y"], alpha=0.5),
    "polygon": lambda axes, _, data, style: axes.fill(data["x"], data["y"], alpha=0.5)[0],
    "quiver": lambda axes, _, data, style: axes.quiver(*(data[key] for key in "xyuv")) and None,
    "xline": lambda axes, _, data, style: axes.axvline(data["x"][0], color="0.3"),
    "yline": lambda axes, _, data, style: axes.axhline(data["y"][0], color="0.3"),
}
