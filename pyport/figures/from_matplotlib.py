"""Read a matplotlib figure as data."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import matplotlib
import numpy as np
from matplotlib.category import StrCategoryFormatter
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_hex
from matplotlib.container import BarContainer
from matplotlib.contour import ContourSet
from matplotlib.image import AxesImage
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnchoredText
from matplotlib.patches import Polygon, StepPatch
from matplotlib.text import Annotation, Text
from matplotlib.ticker import FixedFormatter, FuncFormatter

from pyport.figures.colors import compute_color_checksum
from pyport.figures.labels import build_text_series
from pyport.figures.layout import arrange_panels
from pyport.figures.matplotlib_calls import Call, convert_to_floats
from pyport.model.figure import Figure, Panel, Series, describe_scale
from pyport.model.values import Array


def read_figure(figure: Any) -> Figure:
    all_axes = [axes for axes in figure.axes if axes.get_visible() and not hasattr(axes, "_colorbar")]
    legends = [item for parent in (figure, *all_axes) for item in parent.get_children() if isinstance(item, Legend)]
    legend_labels = {
        id(handle): str(label)
        for legend in legends
        if legend.get_visible()
        for handle, label in vars(legend)["pyport_entries"]
    }
    panels = arrange_panels(
        (axes.get_position(original=True).bounds, _read_panel(axes, legend_labels)) for axes in all_axes
    )
    texts = [text for text in figure.texts if text is not figure._suptitle and _is_drawn(text)]
    if panels and texts:
        panels = (replace(panels[0], series=(*panels[0].series, *map(_read_text, texts))), *panels[1:])
    return Figure(figure.pyport_number, panels, figure.get_suptitle())


def _read_panel(axes: Any, legend_labels: dict[int, str]) -> Panel:
    labels = {"title": " ".join(filter(None, map(axes.get_title, ("left", "center", "right"))))}
    scales, tick_labels, tick_positions = {}, {}, {}
    limits: dict[str, Array] = {}
    automatic_limits: dict[str, Array] = {}
    axis_names = "xyz" if axes.name == "3d" else "xy"
    for name in axis_names:
        axis = getattr(axes, f"{name}axis")
        labels[f"{name} label"] = axis.get_label_text()
        if scale := describe_scale(axis.get_scale(), axis.get_inverted()):
            scales[name] = scale
        formatter = axis.get_major_formatter()
        if isinstance(formatter, FixedFormatter | FuncFormatter | StrCategoryFormatter):
            tick_labels[name] = ", ".join(map(str, formatter.format_ticks(axis.get_majorticklocs())))
            tick_positions[name] = convert_to_floats(axis.get_majorticklocs())
        ends = np.sort(convert_to_floats(getattr(axes, f"get_{name}lim")()))
        if getattr(axes, f"get_autoscale{name}_on")():
            automatic_limits[name] = ends
        else:
            limits[name] = ends
    for artist in (*axes.collections, *axes.images):
        if artist.get_array() is not None and artist.norm.scaled() and not isinstance(artist, ContourSet):
            automatic_limits["c"] = convert_to_floats(artist.get_clim())
    entries = list(_read_artists(axes))
    all_series = [replace(item, label=legend_labels.get(id(handle), "")) for item, handle in entries if item]
    if axes.name == "polar":
        all_series = [item if item.kind == "text" else replace(item, kind=f"polar {item.kind}") for item in all_series]
    return Panel(
        series=tuple(all_series),
        labels={key: label for key, label in labels.items() if label},
        scales=scales,
        tick_labels=tick_labels,
        tick_positions=tick_positions,
        unreadable_kinds=tuple(type(artist).__name__ for item, artist in entries if not item),
        limits=limits,
        automatic_limits=automatic_limits,
    )


def _read_artists(axes: Any) -> Iterator[tuple[Series | None, Any]]:
    """Each series in drawing order, or None if it is unreadable, with the object that a legend would point to."""
    bars = [_read_bars(container) for container in axes.containers if isinstance(container, BarContainer)]
    # A histogram's call comes after its bars, and so overrides them.
    calls = {id(artist): call for call in (*bars, *vars(axes).get("pyport_calls", ())) for artist in call.artists}
    visited_calls = set()
    content = {*axes.lines, *axes.collections, *axes.patches, *axes.images, *axes.texts, *axes.child_axes}
    for artist in axes.get_children():
        if isinstance(artist, AnchoredText) and artist.get_visible():
            yield build_text_series(artist.txt.get_text(), np.empty(0), "figure"), artist
        if artist not in content or not _is_drawn(artist):
            continue
        if call := calls.get(id(artist)):
            if id(call) not in visited_calls:
                visited_calls.add(id(call))
                yield from zip(call.series, call.handles, strict=True)
        elif type(artist) is LineCollection:  # as hlines and vlines draw
            for index, segment in enumerate(artist.get_segments()):
                x, y = convert_to_floats(segment).reshape(-1, 2).T
                yield Series("line", {"x": x, "y": y}), None if index else artist
        else:
            yield _read_series(artist), artist


def _is_drawn(artist: Any) -> bool:
    return bool(artist.get_visible() and (not isinstance(artist, Text) or artist.get_text().strip()))


def _read_text(text: Any) -> Series:
    position = getattr(text, "get_position_3d", text.get_position)()
    if isinstance(text, Annotation):
        # With an offset in points or pixels, the annotated point is the only position in known units.
        has_offset = str(text.anncoords).startswith("offset")
        position, coordinates = (text.xy, text.xycoords) if has_offset else (text.xyann, text.anncoords)
    else:
        coordinates = text.get_transform()
    axes = text.axes
    if axes and (coordinates == "data" or coordinates is axes.transData):
        position = (axes.convert_xunits(position[0]), axes.convert_yunits(position[1]), *position[2:])
        return build_text_series(text.get_text(), convert_to_floats([np.ravel(value)[0] for value in position]), "data")
    if axes and (coordinates == "axes fraction" or coordinates is axes.transAxes):
        return build_text_series(text.get_text(), convert_to_floats(position), "axes")
    return build_text_series(text.get_text(), np.empty(0), "figure")


def _read_bars(container: Any) -> Call:
    left, bottom, width, height = (
        convert_to_floats([(*bar.get_xy(), bar.get_width(), bar.get_height()) for bar in container]).reshape(-1, 4).T
    )
    if container.orientation == "horizontal":
        series = Series("barh", {"x": bottom + height / 2, "y": width, "base": left})
    else:
        series = Series("bar", {"x": left + width / 2, "y": height, "base": bottom})
    return Call([series], list(container), [container])


def _read_series(artist: Any) -> Series | None:
    if isinstance(artist, Text):
        return _read_text(artist)
    if isinstance(artist, Line2D):
        return _read_line(artist)
    if isinstance(artist, PathCollection):
        return _read_scatter(artist)
    if isinstance(artist, AxesImage):
        return _read_image(artist)
    if isinstance(artist, StepPatch):
        values, edges, _ = artist.get_data()
        return Series("stairs", {"x": convert_to_floats(edges), "y": convert_to_floats(np.append(values, values[-1:]))})
    if isinstance(artist, Polygon):
        x, y = convert_to_floats(artist.get_xy()).T
        return Series("polygon", {"x": x, "y": y})
    return None


def _read_line(line: Any) -> Series:
    points = map(convert_to_floats, line.get_data_3d()) if hasattr(line, "get_data_3d") else _get_xy_arrays(line)
    kind = {"default": "line", "steps-post": "stairs"}.get(line.get_drawstyle(), f"{line.get_drawstyle()} line")
    style = {}
    defaults = matplotlib.rcParams
    if to_hex(line.get_color()) not in map(to_hex, defaults["axes.prop_cycle"].by_key().get("color", ())):
        style["color"] = to_hex(line.get_color())
    if line.get_linewidth() != defaults["lines.linewidth"]:
        style["width"] = f"{line.get_linewidth():g}"
    if line.get_linestyle() != "-":
        style["dash"] = line.get_linestyle().lower()
    if str(line.get_marker()) not in ("None", "none", "", " "):
        style["marker"] = str(line.get_marker())
    return Series(kind, dict(zip("xyz", points, strict=False)), style=style)


def _get_xy_arrays(line: Any) -> Iterator[Any]:
    """The line's own arrays where they are plain doubles, since a long history takes time to copy."""
    for original, converted in zip(line.get_data(), line.get_xydata().T, strict=True):
        is_plain = type(original) is np.ndarray and original.dtype == float and original.shape == converted.shape
        yield original if is_plain else converted


def _read_scatter(points: Any) -> Series:
    coordinates = getattr(points, "_offsets3d", None) or points.get_offsets().T
    data = {key: convert_to_floats(values) for key, values in zip("xyz", coordinates, strict=False)}
    if points.get_array() is not None:
        data["c"] = convert_to_floats(points.get_array())
    if len(points.get_sizes()) > 1:
        data["size"] = convert_to_floats(points.get_sizes())
    # A 3-D scatter reports its colours in the order of depth.
    if "c" not in data and len(colors := PathCollection.get_facecolor(points)) > 1:
        return Series("scatter", data, options={"rgb": compute_color_checksum(np.asarray(colors))})
    return Series("scatter", data)


def _read_image(image: Any) -> Series:
    pixels = convert_to_floats(image.get_array())
    left, right, bottom, top = image.get_extent()
    first, last = (top, bottom) if image.origin == "upper" else (bottom, top)

    def compute_centers(start: float, end: float, count: int) -> Any:
        half = (end - start) / count / 2
        return convert_to_floats([start + half, end - half])

    rows, columns = pixels.shape[:2]
    return Series(
        "image", {"c": pixels, "x": compute_centers(left, right, columns), "y": compute_centers(first, last, rows)}
    )
